#pragma once

#include "view/play/cast.hpp"
#include "view/play/fight_art.hpp"

namespace rc::view {

/// The last tick's events, and after them those for the eye that the art adds to them. It notes the world's hazards in
/// the cast, to tell new ones next time.
std::vector<Event> with_art_cues(Cast& cast, const World& world, FightArt& art);

}  // namespace rc::view
