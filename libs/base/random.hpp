#pragma once

#include "libs/base/fields.hpp"

namespace rc {

/// SplitMix64 (Steele, Lea and Flood). Every seed is good, 0 too, and the numbers are the same on every machine.
struct Random {
    static constexpr u64 kStride = 0x9E3779B97F4A7C15;
    static constexpr u64 kFirstFactor = 0xBF58476D1CE4E5B9;
    static constexpr u64 kSecondFactor = 0x94D049BB133111EB;

    u64 state = 0;

    u64 next() {
        u64 mixed = state += kStride;
        mixed = (mixed ^ mixed >> 30) * kFirstFactor;
        mixed = (mixed ^ mixed >> 27) * kSecondFactor;
        return mixed ^ mixed >> 31;
    }

    /// From 0 to `bound` - 1. The bias is below `bound` in 2^32.
    int below(int bound) { return static_cast<int>((next() >> 32) * static_cast<u64>(bound) >> 32); }
    /// From `least` to `most`, both included.
    int between(int least, int most) { return least + below(most - least + 1); }
    bool chance(int times, int in) { return below(in) < times; }

    RC_FIELDS(Random, state);
};

}  // namespace rc
