#pragma once

// Shapes on the floor that warn, strike, last, move and block. The world has to have an encounter.

#include "sim/systems/encounter/encounter.hpp"

namespace rc {

/// Null for one that is gone.
const HazardKind* kind_of(const World& world, const Hazard& hazard);

/// Its tile, on the level of its arena.
Tile tile_of(const World& world, const Hazard& hazard);

bool covers(const HazardKind& kind, const Hazard& hazard, Point tile);
/// The part of an area outside which it covers nothing. Its width is 0 if there is none.
Area part_in_reach(const HazardKind& kind, const Hazard& hazard, Area area);
/// Whether it covers all of that part.
inline bool is_rectangle(const HazardKind& kind) {
    return (kind.shape == HazardShape::square || kind.shape == HazardShape::box) && kind.hole < 0 && !kind.inverted;
}
/// Whether it covers any of the tiles.
bool covers(const HazardKind& kind, const Hazard& hazard, Area area);
/// Whether any hazard of that row of the encounter's does.
bool is_inside(const World& world, const HazardKind& kind, Area area);

/// Takes the steps of that tick, if it has any. Gives whether it covers `watched`, or did after one of them. One that
/// chases the only player is taken to chase `watched`.
bool move_hazard(const World& world, Hazard& hazard, i32 tick, Point watched);

/// The arguments of the primitive `place`.
void place_hazard(const Context& context, const i32* arguments);
/// It keeps its place in the list until the next sweep.
void end_hazard(World& world, Hazard& hazard);
void sweep_hazards(World& world);
void advance_hazards(Game& game);

/// Names the cause of the hits from that place in the list on.
void blame_hits(World& world, size_t first, TagId cause);

}  // namespace rc
