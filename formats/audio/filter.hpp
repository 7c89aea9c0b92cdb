#pragma once

#include "formats/audio/envelope.hpp"

namespace rc {

/// The synthesiser's recursive filter, whose zeros and poles move with its sweep. It looks ahead by two samples a zero.
void apply_filter(std::vector<i32>& samples, const Filter& filter);

}  // namespace rc
