#pragma once

#include "formats/assets/library.hpp"
#include "formats/language/catalogue.hpp"
#include "formats/rules/activities.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

/// Adds a cache's kinds of loc and NPC and its varbits, and those of `locs` whose kind can be used. Two locs that
/// differ only in "Open" and "Close" become a door's two states.
void add_scenery(Catalogue& catalogue, const Library& library, std::vector<PlacedLoc> locs);

/// The locs of the map that `fits` accepts and that come within `range` of a tile, the nearest first.
std::vector<PlacedLoc> locs_near(const Activities& activities, Tile tile, int range,
                                 FunctionRef<bool(const LocKind&)> fits);

/// Of some kinds, the one that looks most like what is left of another, as a stump of a tree. None if all are larger.
LocId stand_in_for(const Activities& activities, const LocKind& kind, std::span<const LocId> candidates);

/// A kind, and all that it can become by a morph or by being opened.
std::vector<const LocKind*> states_of(const Activities& activities, const LocKind& kind);

}  // namespace rc
