#include "formats/assets/map_index.hpp"

#include <unordered_map>

#include "formats/assets/kind.hpp"
#include "libs/base/error.hpp"

namespace rc {

std::string map_group_name(SquareId square, MapPart part) {
    return fmt::format("{}{}_{}", part == MapPart::terrain ? 'm' : 'l', square.x(), square.y());
}

MapIndex::MapIndex(const Index* index) {
    if (index == nullptr) return;
    if (!index->named) {
        for (const GroupEntry& group : index->groups) {
            if (group.id > 0xFFFF || group.id == info_of(Kind::world_area).home.group) continue;
            const SquareId square{static_cast<u16>(group.id)};
            if (const auto at = group.position_of(kTerrainFile)) add(square, MapPart::terrain, {&group, *at});
            if (const auto at = group.position_of(kLocsFile)) add(square, MapPart::locs, {&group, *at});
        }
        return;
    }
    // Only hashes are stored, so every possible name is tried.
    std::unordered_map<i32, const GroupEntry*> by_hash;
    for (const GroupEntry& group : index->groups) {
        if (group.files.size() == 1) by_hash.emplace(group.name_hash, &group);
    }
    std::vector<std::string> numbers(kWorldSquares);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::to_string(i);
    for (int x = 0; x < kWorldSquares; ++x) {
        const i32 prefix = name_hash(fmt::format("m{}_", x));
        for (int y = 0; y < kWorldSquares; ++y) {
            const auto terrain = by_hash.find(name_hash(numbers[static_cast<size_t>(y)], prefix));
            if (terrain == by_hash.end()) continue;
            const SquareId square = SquareId::at(x, y);
            add(square, MapPart::terrain, {terrain->second});
            const auto locs = by_hash.find(name_hash(map_group_name(square, MapPart::locs)));
            if (locs != by_hash.end()) add(square, MapPart::locs, {locs->second});
        }
    }
}

void MapIndex::add(SquareId square, MapPart part, FilePlace place) {
    if (part == MapPart::terrain) squares_.push_back(square);
    places_[{square, part}] = place;
    parts_[{place.group->id, place.position}] = {square, part};
}

FilePlace MapIndex::place(SquareId square, MapPart part) const {
    const auto found = places_.find({square, part});
    return found != places_.end() ? found->second : FilePlace();
}

std::optional<std::pair<SquareId, MapPart>> MapIndex::part_at(i32 group, size_t position) const {
    const auto found = parts_.find({group, position});
    return found != parts_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace rc
