#pragma once

#include "formats/assets/seq.hpp"
#include "formats/scene/figures.hpp"
#include "sim/world/world.hpp"

namespace rc::view {

/// What a player wears. A seq may put other things into the hands.
Outfit outfit_of(const Library& library, const World& world, PlayerId player, const Seq* playing);

/// The frame of the game's prayer icons over a player or an NPC, or -1.
int prayer_icon_of(const World& world, Actor actor);

}  // namespace rc::view
