#pragma once

#include <shared_mutex>
#include <unordered_map>

#include "formats/assets/record.hpp"
#include "formats/assets/source.hpp"

namespace rc {

/// Decodes one record. Errors name it.
template <class T>
T load(const Source& source, i32 id, Kind kind = T::kKind) {
    const std::string subject = fmt::format("{} {}", info_of(kind).singular, id);
    return within(subject, [&] {
        const auto stored = source.record(kind, id);
        if (!stored) fail("it is not in the {}", source.noun());
        return decode<T>(stored->bytes, source.build_of(kind), id);
    });
}

/// Typed records from a source, decoded on first use. What is missing or broken becomes a gap. It is thread safe.
class Library {
public:
    explicit Library(const Source& source);
    ~Library();

    const Source& source() const { return source_; }
    GapLog& gaps() const { return gaps_; }

    /// Null for the id "none", and for a gap. `at` is where it is needed. The record lives as long as the library.
    template <class T>
    const T* find(Id<T> id, Tile at = Gap().at) const {
        return static_cast<const T*>(find(T::kKind, id.value, at, true).get());
    }

    /// The same without keeping the record, for those that are large and used once.
    template <class T>
    std::shared_ptr<const T> take(Id<T> id, Tile at = Gap().at) const {
        return std::static_pointer_cast<const T>(find(T::kKind, id.value, at, false));
    }

    /// The id for a hashed name, or none and a gap.
    template <class T>
    Id<T> named(std::string_view name) const {
        return Id<T>(named(T::kKind, name));
    }

private:
    using Shared = std::shared_ptr<const void>;

    struct Entry {
        Shared record;
        std::unique_ptr<Gap> gap;
    };

    Shared find(Kind kind, i32 id, Tile at, bool keep) const;
    Entry read(Kind kind, i32 id) const;
    i32 named(Kind kind, std::string_view name) const;

    const Source& source_;
    mutable GapLog gaps_;
    mutable std::shared_mutex mutex_;
    mutable std::unordered_map<u64, Entry> entries_;
};

}  // namespace rc
