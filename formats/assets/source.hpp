#pragma once

#include <memory>

#include "formats/assets/kind.hpp"
#include "formats/assets/square.hpp"
#include "formats/cache/name_hash.hpp"

namespace rc {

/// A record's stored bytes, and what keeps them alive.
struct RecordBytes {
    ByteSpan bytes;
    std::shared_ptr<const void> owner;
};

/// The hash by which a build finds a sprite or a song.
constexpr i32 record_name_hash(std::string_view name, Build build) {
    return build.era() == Era::old_school ? name_hash(name) : entry_hash(".dat", entry_hash(name));
}

/// Where records and squares come from: a cache or a pack. It is thread safe.
class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    /// "cache" or "pack", for messages.
    virtual std::string_view noun() const = 0;
    /// The build whose layout a kind's records have.
    virtual Build build_of(Kind kind) const = 0;
    /// In rising order.
    virtual std::vector<i32> ids(Kind kind) const = 0;
    /// None if there is no such record. Fails if there is, but it cannot be read.
    virtual std::optional<RecordBytes> record(Kind kind, i32 id) const = 0;
    /// Whether it should have the record, as a cache that is partly downloaded does. It reads none where it can.
    virtual bool lists(Kind kind, i32 id) const { return record(kind, id).has_value(); }
    /// For kinds that are found by a hashed name, such as sprites and songs.
    virtual std::optional<i32> id_named(Kind kind, std::string_view name) const = 0;

    /// In rising order.
    virtual std::span<const SquareId> squares() const = 0;
    /// A square that is not listed has neither terrain nor gaps.
    virtual Square square(SquareId id) const = 0;
};

}  // namespace rc
