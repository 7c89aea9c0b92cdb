#pragma once

#include "formats/assets/sound.hpp"

namespace rc {

inline constexpr int kSoundRate = 22050;

/// Plays a sound effect once, to the sample as the game does.
std::vector<i8> synthesise(const Sound& sound);

}  // namespace rc
