#pragma once

// Above the ground, a tile with no floor blocks nothing, and only walls keep a player from it. One who is put outside
// them could walk over the whole world.

#include <unordered_map>

#include "formats/assets/gap.hpp"
#include "formats/pack/collision_map.hpp"
#include "formats/rules/activities.hpp"

namespace rc {

class OpenAir {
public:
    explicit OpenAir(const CollisionMap& map) : map_(map) {}

    const CollisionMap& map() const { return map_; }

    /// Whether the tile is above the ground, and far more tiles can be walked to than any building has.
    bool contains(Tile tile);

private:
    const CollisionMap& map_;
    /// For each tile that a search has come to, that search's number; and what each found.
    std::unordered_map<i32, size_t> searches_;
    std::vector<bool> is_open_;
};

/// Takes out the transports and the stops that end in the open air, each with a gap.
void remove_ways_into_the_air(Activities& tables, OpenAir& air, GapLog& gaps);

}  // namespace rc
