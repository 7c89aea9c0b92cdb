#include "formats/edit/map_changes.hpp"

#include <algorithm>
#include <list>

namespace rc {
namespace {

struct Unpaired {
    std::list<WorldPlacement> gone;
    std::vector<WorldPlacement> come;
};

void add_placements(const Square& before, const Square& after, std::map<LocId, Unpaired>& by_loc) {
    std::map<std::array<i32, 6>, int> surplus;
    for (const Square* side : {&before, &after}) {
        for (const Placement& one : *side->placements) {
            const Tile at = side->tile_of(one);
            surplus[{one.loc.value, at.level, at.x, at.y, static_cast<i32>(one.shape), one.rotation}] +=
                side == &after ? 1 : -1;
        }
    }
    for (const auto& [key, count] : surplus) {
        const WorldPlacement placement{{key[2], key[3], key[1]}, key[4], key[5]};
        for (int i = 0; i < std::abs(count); ++i)
            count < 0 ? by_loc[LocId(key[0])].gone.push_back(placement)
                      : by_loc[LocId(key[0])].come.push_back(placement);
    }
}

void add_tiles(const Square& before, const Square& after, std::vector<TileChange>& changes) {
    for (size_t i = 0; i < before.heights.size(); ++i) {
        const TerrainTile& one = before.terrain->tiles[i];
        const TerrainTile& other = after.terrain->tiles[i];
        if (one == other) continue;
        TileChange& change = changes.emplace_back(TileChange{after.tile_at(i)});
        const auto add = [&](const char* field, int old_value, int new_value) {
            const auto text = [](int value) { return value < 0 ? "null" : std::to_string(value); };
            if (old_value != new_value) change.fields.push_back({field, text(old_value), text(new_value)});
        };
        add("height", one.height, other.height);
        add("underlay", one.underlay - 1, other.underlay - 1);
        add("overlay", one.overlay - 1, other.overlay - 1);
        add("shape", one.shape(), other.shape());
        add("rotation", one.rotation(), other.rotation());
        add("flags", one.flags, other.flags);
    }
}

int distance_between(Tile one, Tile other) {
    return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y)) + std::abs(one.level - other.level);
}

}  // namespace

MapChanges map_changes(const Source& before, const Source& after, std::span<const SquareId> squares) {
    // Past this many pairs a whole area was built anew, and which one is which means nothing.
    constexpr size_t kMostPairs = 1 << 20;
    MapChanges changes;
    std::map<LocId, Unpaired> by_loc;
    for (const SquareId id : squares) {
        const Square old_square = before.square(id);
        const Square new_square = after.square(id);
        if (old_square.placements && new_square.placements) add_placements(old_square, new_square, by_loc);
        if (old_square.terrain && new_square.terrain) add_tiles(old_square, new_square, changes.tiles[id]);
    }
    const auto add = [&](const PlacementChange& change) {
        changes.locs[SquareId::of(change.tile().point())].push_back(change);
    };
    for (auto& [loc, unpaired] : by_loc) {
        std::list<WorldPlacement>& gone = unpaired.gone;
        const bool pairs = gone.size() * unpaired.come.size() <= kMostPairs;
        for (const WorldPlacement& come : unpaired.come) {
            const auto distance = [&](const WorldPlacement& one) { return distance_between(one.at, come.at); };
            const auto nearest = pairs ? std::ranges::min_element(gone, {}, distance) : gone.end();
            const bool has_moved = nearest != gone.end() && distance(*nearest) <= kSquareSize;
            add({loc, has_moved ? std::optional(*nearest) : std::nullopt, come});
            if (has_moved) gone.erase(nearest);
        }
        for (const WorldPlacement& one : gone) add({loc, one, {}});
    }
    return changes;
}

}  // namespace rc
