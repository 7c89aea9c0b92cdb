#pragma once

#include <string>

#include "sim/world/world.hpp"

namespace rc::view {

/// What a player is told when an action is refused.
std::string_view sentence_for(Refusal reason);

/// What a player is told of an event. It is empty for one that needs no words.
std::string sentence_for(const World& world, const Event& event);

}  // namespace rc::view
