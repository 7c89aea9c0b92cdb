#include "formats/edit/draft.hpp"

#include "formats/assets/map_index.hpp"
#include "formats/assets/source.hpp"

namespace rc {

GroupDraft& Draft::group(int index, i32 id) {
    const i32 version = version_stamp(dialect_.build).value_or(1);
    const bool is_modern = dialect_.build >= 229;
    const IndexDraft fresh{.protocol = is_modern ? 7 : 6, .revision = version, .has_sizes = is_modern};
    IndexDraft& table = files_.try_emplace(index, fresh).first->second;
    return table.groups.try_emplace(id, GroupDraft{.version = version}).first->second;
}

void Draft::put(Kind kind, i32 id, Bytes bytes, std::string_view name) {
    const Home& home = info_of(kind).home;
    GroupDraft& holder = group(home.index, home.group_of(id));
    holder.files[home.file_of(id)].bytes = std::move(bytes);
    if (name.empty()) return;
    holder.name_hash = record_name_hash(name, dialect_.build);
    files_[home.index].named = true;
}

GroupDraft& Draft::named_map_group(const std::string& name) {
    if (map_groups_by_hash_.empty() && files_.contains(kMapIndex)) {
        for (const auto& [id, existing] : files_[kMapIndex].groups) map_groups_by_hash_[existing.name_hash] = id;
    }
    const bool has_groups = files_.contains(kMapIndex) && !files_[kMapIndex].groups.empty();
    const i32 next = has_groups ? files_[kMapIndex].groups.rbegin()->first + 1 : 0;
    GroupDraft& holder = group(kMapIndex, map_groups_by_hash_.try_emplace(name_hash(name), next).first->second);
    holder.name_hash = name_hash(name);
    files_[kMapIndex].named = true;
    return holder;
}

void Draft::put_square(SquareId id, const std::optional<Terrain>& terrain,
                       const std::optional<Placements>& placements) {
    const bool is_named = dialect_.build < kFirstUnnamedMapBuild;
    const auto file = [&](MapPart part) -> Bytes& {
        if (is_named) return named_map_group(map_group_name(id, part)).files[0].bytes;
        return group(kMapIndex, id.value).files[part == MapPart::terrain ? kTerrainFile : kLocsFile].bytes;
    };
    if (!is_named && id.value == info_of(Kind::world_area).home.group)
        fail("this square's id is reserved from build 237 on");
    if (terrain) file(MapPart::terrain) = encode_terrain(*terrain, dialect_);
    if (placements) file(MapPart::locs) = encode(*placements, dialect_.terrain);
    if (!is_named) complete_square(group(kMapIndex, id.value));
}

Bytes encode_terrain(Terrain terrain, const Dialect& dialect) {
    if (dialect.build >= kFirstUnnamedMapBuild && !terrain.closing_flags) terrain.closing_flags = 0;
    if (dialect.terrain < kFirstWideTerrainBuild && terrain.closing_flags == 0) terrain.closing_flags.reset();
    return encode(terrain, dialect.terrain);
}

void complete_square(GroupDraft& group) {
    // These say "no environment", and what every known square has in the last two.
    auto& files = group.files;
    files.try_emplace(2, GroupDraft::File{.bytes = {0}});
    files.try_emplace(3, GroupDraft::File{.bytes = {0, 0}});
    files.try_emplace(4, GroupDraft::File{.bytes = {0}});
}

std::map<i32, SquareId> squares_by_loc_group() {
    std::map<i32, SquareId> squares;
    for (int id = 0; id <= UINT16_MAX; ++id) {
        const SquareId square{static_cast<u16>(id)};
        squares.emplace(name_hash(map_group_name(square, MapPart::locs)), square);
    }
    return squares;
}

std::map<i32, std::pair<SquareId, MapPart>> map_parts_by_hash() {
    std::map<i32, std::pair<SquareId, MapPart>> parts;
    for (const auto& [hash, square] : squares_by_loc_group()) {
        parts[hash] = {square, MapPart::locs};
        parts[name_hash(map_group_name(square, MapPart::terrain))] = {square, MapPart::terrain};
    }
    return parts;
}

std::string key_file(const CacheDraft& draft) {
    const auto maps = draft.find(kMapIndex);
    const auto has_key = [](const auto& group) { return group.second.key.has_value(); };
    if (maps == draft.end() || std::ranges::none_of(maps->second.groups, has_key)) return "";
    const auto squares = squares_by_loc_group();
    JsonWriter out(1);
    out.list([&] {
        for (const auto& group : maps->second.groups) {
            if (!has_key(group)) continue;
            out.object([&] {
                out.field("archive", kMapIndex);
                out.field("group", group.first);
                out.field("name_hash", group.second.name_hash);
                if (const auto square = squares.find(group.second.name_hash); square != squares.end()) {
                    out.field("name", map_group_name(square->second, MapPart::locs));
                    out.field("mapsquare", square->second.value);
                }
                out.field("key", group.second.key);
            });
        }
    });
    out.end_line();
    return out.take();
}

}  // namespace rc
