#include "sim/agents/env/scaling.hpp"

#include <cstring>

namespace rc {
namespace {

using Ints4 = i32 __attribute__((vector_size(16)));
using Ints8 = i32 __attribute__((vector_size(32)));
using Floats4 = float __attribute__((vector_size(16)));
using Floats8 = float __attribute__((vector_size(32)));

}  // namespace

struct ScalingKernels {
    template <Scaling::By kBy, class Ints, class Floats>
    [[gnu::always_inline]] static void apply(const Scaling& scaling, const void* numbers, size_t count, float* out) {
        constexpr size_t kLanes = sizeof(Floats) / sizeof(float);
        const float* factors = scaling.factors_.data();
        const float* lows = scaling.lows_.data();
        const float* highs = scaling.highs_.data();
        const auto scale = [&](size_t first) __attribute__((always_inline)) {
            Ints whole;
            Floats factor;
            Floats low;
            Floats high;
            std::memcpy(&whole, static_cast<const char*>(numbers) + first * sizeof(i32), sizeof whole);
            std::memcpy(&factor, factors + first, sizeof factor);
            std::memcpy(&low, lows + first, sizeof low);
            std::memcpy(&high, highs + first, sizeof high);
            Floats value = __builtin_convertvector(whole, Floats);
            value = kBy == Scaling::By::multiplying ? value * factor : value / factor;
            value = value > low ? value : low;
            value = value < high ? value : high;
            std::memcpy(out + first, &value, sizeof value);
        };
        size_t first = 0;
        for (; first + 2 * kLanes < count; first += 2 * kLanes) {
            scale(first);
            scale(first + kLanes);
        }
        if (first + kLanes < count) scale(first);
        // The last vector may overlap the one before.
        scale(count - kLanes);
    }

    template <Scaling::By kBy>
    static void portable(const Scaling& scaling, const void* numbers, size_t count, float* out) {
        apply<kBy, Ints4, Floats4>(scaling, numbers, count, out);
    }

#ifdef __x86_64__
    template <Scaling::By kBy>
    [[gnu::target("avx2")]] static void avx2(const Scaling& scaling, const void* numbers, size_t count, float* out) {
        apply<kBy, Ints8, Floats8>(scaling, numbers, count, out);
    }
#endif
};

Scaling::Scaling(By by, [[maybe_unused]] VectorUnit unit)
    : kernel_(by == By::dividing ? ScalingKernels::portable<By::dividing> : ScalingKernels::portable<By::multiplying>) {
#ifdef __x86_64__
    if (unit != VectorUnit::portable)
        kernel_ = by == By::dividing ? ScalingKernels::avx2<By::dividing> : ScalingKernels::avx2<By::multiplying>;
#endif
}

void Scaling::add(float factor, float low, float high) {
    factors_.push_back(factor);
    lows_.push_back(low);
    highs_.push_back(high);
}

}  // namespace rc
