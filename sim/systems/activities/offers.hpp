#pragma once

// The options of locs, NPCs and items that content gives a player, as actions. An offer can still be refused.

#include "sim/world/world.hpp"

namespace rc {

struct Offer {
    /// Such as "Open" or "Chop down".
    std::string verb;
    Action action;
};

/// The options of a loc, an NPC or a carried item. For a loc or an NPC, the things that can be made there from what the
/// player carries follow.
std::vector<Offer> activity_offers(const World& world, PlayerId id, const ThingRef& thing);
/// The first of its options that does anything.
Action left_click_on(const ThingRef& thing);
/// Using a carried item on a thing.
Action use_on(ItemId item, const ThingRef& thing);

}  // namespace rc
