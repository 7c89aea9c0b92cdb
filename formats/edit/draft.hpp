#pragma once

#include "formats/assets/detect.hpp"
#include "formats/assets/map_index.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/square.hpp"
#include "formats/cache/cache_builder.hpp"

namespace rc {

/// A cache of one build in the making, filled by record and by square.
class Draft {
public:
    explicit Draft(Dialect dialect) : dialect_(std::move(dialect)) {}

    const Dialect& dialect() const { return dialect_; }
    CacheDraft& files() { return files_; }

    /// Makes the index and the group if need be, with the settings that a cache of this build has.
    GroupDraft& group(int index, i32 id);
    /// `name` makes the record findable by that name, as sprites and songs are.
    void put(Kind kind, i32 id, Bytes bytes, std::string_view name = {});

    template <class T>
    void put(i32 id, const T& record, std::string_view name = {}) {
        put(T::kKind, id, encode(record, dialect_.build_of(T::kKind), id), name);
    }

    /// In this build's map layout. The groups keep their keys. What is none is left out.
    void put_square(SquareId id, const std::optional<Terrain>& terrain, const std::optional<Placements>& placements);

    /// Before build 237.
    GroupDraft& named_map_group(const std::string& name);

private:
    Dialect dialect_;
    CacheDraft files_;
    std::map<i32, i32> map_groups_by_hash_;
};

/// Each square by the hash of the name that its group of locs has before build 237.
std::map<i32, SquareId> squares_by_loc_group();
/// The same for both of its groups.
std::map<i32, std::pair<SquareId, MapPart>> map_parts_by_hash();

/// A square's terrain as a build stores it.
Bytes encode_terrain(Terrain terrain, const Dialect& dialect);
/// From build 237 on the client expects three more files in a square's group. This adds those that it lacks.
void complete_square(GroupDraft& group);

/// The keys of a draft's squares in OpenRS2's shape, or nothing if none is encrypted.
std::string key_file(const CacheDraft& draft);

}  // namespace rc
