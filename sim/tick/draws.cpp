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
        draws.numbers[i] = number;
        wins |= (number - static_cast<u64>(limit)) >> 63 << i;
    }
    draws.wins = wins;
}

#ifdef __x86_64__
using FourWords = u64 __attribute__((vector_size(32)));

/// Of the lower halves.
[[gnu::target("avx2")]] FourWords product_of(FourWords words, u64 factor) {
    return reinterpret_cast<FourWords>(
        _mm256_mul_epu32(reinterpret_cast<__m256i>(words), _mm256_set1_epi64x(static_cast<i64>(factor))));
}

/// AVX2 multiplies only halves of words, and the compiler's way around that is slower than this.
[[gnu::target("avx2")]] void fill_with_avx2(Draws& draws, Random random, i64 limit) {
    FourWords states = random.state + FourWords{1, 2, 3, 4} * Random::kStride;
    u64 wins = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < Draws::kCount; i += 4, states += 4 * Random::kStride) {
        FourWords mixed = states ^ states >> 30;
        mixed = product_of(mixed, Random::kFirstFactor) +
                ((product_of(mixed >> 32, Random::kFirstFactor) + product_of(mixed, Random::kFirstFactor >> 32)) << 32);
        mixed ^= mixed >> 27;
        FourWords upper = (product_of(mixed, Random::kSecondFactor) >> 32) +
                          product_of(mixed >> 32, Random::kSecondFactor) +
                          product_of(mixed, Random::kSecondFactor >> 32);
        upper &= UINT32_MAX;
        upper ^= upper >> 31;
        std::memcpy(&draws.numbers[i], &upper, sizeof upper);
        wins |= static_cast<u64>(_mm256_movemask_pd(reinterpret_cast<__m256d>(upper - static_cast<u64>(limit)))) << i;
    }
    draws.wins = wins;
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
