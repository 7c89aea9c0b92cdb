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
    explicit Library(const Source& source) : source_(source) {}

    const Source& source() const { return source_; }
    GapLog& gaps() const { return gaps_; }

    /// Null for the id "none", and for a gap. `at` is where it is needed. The record lives as long as the library.
    template <class T>
    const T* find(Id<T> id, Tile at = Gap().at) const {
        return static_cast<const T*>(find(T::kKind, id.value, at, &decode_shared<T>, true).get());
    }

    /// The same without keeping the record, for those that are large and used once.
    template <class T>
    std::shared_ptr<const T> take(Id<T> id, Tile at = Gap().at) const {
        return std::static_pointer_cast<const T>(find(T::kKind, id.value, at, &decode_shared<T>, false));
    }

    /// The id for a hashed name, or none and a gap.
    template <class T>
    Id<T> named(std::string_view name) const {
        return Id<T>(named(T::kKind, name));
    }

private:
    using Shared = std::shared_ptr<const void>;
    using Decoder = Shared (*)(ByteSpan, Build, i32);

    struct Entry {
        Shared record;
        std::unique_ptr<Gap> gap;
    };

    template <class T>
    static Shared decode_shared(ByteSpan bytes, Build build, i32 id) {
        return std::make_shared<const T>(decode<T>(bytes, build, id));
    }

    Shared find(Kind kind, i32 id, Tile at, Decoder decoder, bool keep) const;
    Entry read(Kind kind, i32 id, Decoder decoder) const;
    i32 named(Kind kind, std::string_view name) const;

    const Source& source_;
    mutable GapLog gaps_;
    mutable std::shared_mutex mutex_;
    mutable std::unordered_map<u64, Entry> entries_;
};

}  // namespace rc
