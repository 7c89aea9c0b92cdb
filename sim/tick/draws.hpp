#pragma once

#include "libs/base/random.hpp"
#include "sim/route/vector_unit.hpp"

namespace rc {

/// The next numbers of a Random, worked out side by side.
struct Draws {
    static constexpr size_t kCount = 64;

    /// The upper half of each.
    std::array<u32, kCount> numbers;
    /// A bit for each for which `chance(times, in)` holds.
    u64 wins;

    /// As Random::between would give for that number.
    int between(size_t place, int least, int most) const {
        return least + static_cast<int>(numbers[place] * u64{static_cast<u32>(most - least + 1)} >> 32);
    }

    /// These leave the Random as it is. Without a unit it is the best; all give the same.
    void fill(Random random, int times, int in);
    void fill(Random random, int times, int in, VectorUnit unit);
};

/// The Random after so many numbers.
inline Random skipped(Random random, size_t count) {
    return {random.state + count * Random::kStride};
}

}  // namespace rc
