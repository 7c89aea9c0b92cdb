#pragma once

// What both interfaces do with choices and masks.

#include <cstring>

#include "sim/agents/env/heads.hpp"

namespace rc {

/// Fails unless each choice is within its head's size. A row has one for each head, and a world has `rows_each` rows.
void check_each_choice(const i64* choices, size_t rows, size_t rows_each, std::span<const i64> sizes,
                       const std::vector<HeadNames>& names);

/// The same, two at a time.
inline void check_choices(const i64* choices, size_t rows, size_t rows_each, std::span<const i64> sizes,
                          const std::vector<HeadNames>& names) {
    using Pair = i64 __attribute__((vector_size(16)));
    const size_t heads = sizes.size();
    // A choice is in range if it is not negative, and the difference is.
    Pair signs = {-1, -1};
    const auto check_two = [&](const i64* row, size_t head) {
        Pair chosen;
        Pair size;
        std::memcpy(&chosen, row + head, sizeof chosen);
        std::memcpy(&size, &sizes[head], sizeof size);
        signs &= ~chosen & (chosen - size);
    };
    for (const i64* row = choices; heads >= 2 && row != choices + rows * heads; row += heads) {
        // The last two may overlap those before.
        for (size_t head = 0; head < heads - 2; head += 2) check_two(row, head);
        check_two(row, heads - 2);
    }
    if (heads < 2 || (signs[0] & signs[1]) >= 0) check_each_choice(choices, rows, rows_each, sizes, names);
}

/// Writes a byte, 0 or 1, for each of the lowest `count` bits.
inline void spread_bits(u64 bits, size_t count, void* out) {
    static constexpr auto kBytes = [] {
        std::array<std::array<u8, 8>, 256> bytes{};
        for (size_t i = 0; i < bytes.size() * 8; ++i) bytes[i / 8][i % 8] = i / 8 >> i % 8 & 1;
        return bytes;
    }();
    auto* next = static_cast<u8*>(out);
    if (count < 8) {
        for (; count > 0; --count, bits >>= 1) *next++ = bits & 1;
        return;
    }
    // The last eight may overlap those before.
    u8* last = next + count - 8;
    std::memcpy(last, kBytes[bits >> (count - 8) & 0xFF].data(), 8);
    for (; next < last; next += 8, bits >>= 8) std::memcpy(next, kBytes[bits & 0xFF].data(), 8);
}

}  // namespace rc
