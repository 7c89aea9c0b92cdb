#include "sim/tick/draws.hpp"

#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace rc {
namespace {

/// The compiler makes vector code of this.
[[gnu::always_inline]] inline void fill_draws(Draws& draws, Random random, i64 limit) {
    u64 wins = 0;
    for (u64 i = 0; i < Draws::kCount; ++i) {
        const u64 number = random.next() >> 32;
        draws.numbers[i] = static_cast<u32>(number);
        wins |= (number - static_cast<u64>(limit)) >> 63 << i;
    }
    draws.wins = wins;
}

#ifdef __x86_64__
using FourWords = u64 __attribute__((vector_size(32)));
using EightHalves = u32 __attribute__((vector_size(32)));

/// Of the lower halves.
[[gnu::target("avx2")]] FourWords product_of(FourWords words, u64 factor) {
    return reinterpret_cast<FourWords>(
        _mm256_mul_epu32(reinterpret_cast<__m256i>(words), _mm256_set1_epi64x(static_cast<i64>(factor))));
}

/// Up to the second product.
[[gnu::target("avx2")]] FourWords half_mixed(FourWords states) {
    constexpr u64 kFactor = Random::kFirstFactor;
    FourWords mixed = states ^ states >> 30;
    mixed = product_of(mixed, kFactor) + ((product_of(mixed >> 32, kFactor) + product_of(mixed, kFactor >> 32)) << 32);
    return mixed ^ mixed >> 27;
}

/// The lower (0) or upper (1) halves: of two words of the first, two of the second, and so on.
template <int Half>
[[gnu::target("avx2")]] EightHalves halves_of(FourWords first, FourWords second) {
    return __builtin_shufflevector(reinterpret_cast<EightHalves>(first), reinterpret_cast<EightHalves>(second), Half,
                                   2 + Half, 8 + Half, 10 + Half, 4 + Half, 6 + Half, 12 + Half, 14 + Half);
}

/// AVX2 multiplies only halves of words, and the compiler's way around that is slower than this.
[[gnu::target("avx2")]] void fill_with_avx2(Draws& draws, Random random, i64 limit) {
    constexpr u64 kFactor = Random::kSecondFactor;
    FourWords states = random.state + FourWords{1, 2, 5, 6} * Random::kStride;
    u64 wins = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < Draws::kCount; i += 8, states += 8 * Random::kStride) {
        const FourWords first = half_mixed(states);
        const FourWords second = half_mixed(states + 2 * Random::kStride);
        EightHalves upper = halves_of<1>(product_of(first, kFactor), product_of(second, kFactor)) +
                            halves_of<1>(first, second) * static_cast<u32>(kFactor) +
                            halves_of<0>(first, second) * static_cast<u32>(kFactor >> 32);
        upper ^= upper >> 31;
        std::memcpy(&draws.numbers[i], &upper, sizeof upper);
        wins |= static_cast<u64>(_mm256_movemask_ps(reinterpret_cast<__m256>(upper <= static_cast<u32>(limit - 1))))
                << i;
    }
    draws.wins = limit > 0 ? wins : 0;
}

[[gnu::target("avx512dq")]] void fill_with_avx512(Draws& draws, Random random, i64 limit) {
    fill_draws(draws, random, limit);
}
#endif

}  // namespace

void Draws::fill(Random random, int times, int in) {
    fill(random, times, in, best_vector_unit());
}

void Draws::fill(Random random, int times, int in, [[maybe_unused]] VectorUnit unit) {
    const i64 limit = ((i64{times} << 32) + in - 1) / in;
#ifdef __x86_64__
    if (unit == VectorUnit::avx512) return fill_with_avx512(*this, random, limit);
    if (unit == VectorUnit::avx2) return fill_with_avx2(*this, random, limit);
#endif
    fill_draws(*this, random, limit);
}

}  // namespace rc
