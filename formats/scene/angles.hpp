#pragma once

// The game's fixed-point angles. A full turn is 2,048.

#include <cmath>

#include "libs/base/bytes.hpp"

namespace rc {

inline constexpr int kFullTurn = 2048;

class Angle {
public:
    explicit Angle(int units) {
        // The game's own figure for 2 pi / 2048. With the exact one, a few sines differ by one.
        const double radians = (units & (kFullTurn - 1)) * 0.0030679615;
        sine_ = static_cast<i64>(std::sin(radians) * 65536);
        cosine_ = static_cast<i64>(std::cos(radians) * 65536);
    }

    i32 times_sine(i32 value) const { return static_cast<i32>(value * sine_ >> 16); }
    i32 times_cosine(i32 value) const { return static_cast<i32>(value * cosine_ >> 16); }

    /// Turns a point from its second axis toward its first.
    void turn(i32& first, i32& second) const {
        const i64 turned = (second * sine_ + first * cosine_) >> 16;
        second = static_cast<i32>((second * cosine_ - first * sine_) >> 16);
        first = static_cast<i32>(turned);
    }

private:
    i64 sine_ = 0;
    i64 cosine_ = 0;
};

}  // namespace rc
