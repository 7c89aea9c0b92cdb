#pragma once

// Envelopes, and the arithmetic that the synthesiser takes from Java. Real sounds depend on its overflows.

#include <algorithm>
#include <cmath>

#include "formats/assets/sound.hpp"

namespace rc {

constexpr i32 wrapped(i64 value) {
    return static_cast<i32>(value);
}

constexpr i32 product(i32 a, i32 b) {
    return wrapped(i64{a} * b);
}

inline i32 saturated(double value) {
    return std::isnan(value) ? 0 : static_cast<i32>(std::clamp<double>(value, INT32_MIN, INT32_MAX));
}

/// The level, in 65,536ths, at each of `count` samples.
std::vector<i32> trace_envelope(const EnvelopePoints& points, size_t count);

}  // namespace rc
