#pragma once

#include "sim/route/vector_unit.hpp"

namespace rc {

/// Turns whole numbers into floats, each with its own factor or divisor and bounds, several at a time. All vector units
/// give the same results.
class Scaling {
public:
    /// The two round differently, and agents are trained on one.
    enum class By : u8 { multiplying, dividing };

    explicit Scaling(By by = By::multiplying, VectorUnit unit = best_vector_unit());

    void add(float factor, float low, float high);

    /// For the first `count` of the 32-bit integers at `numbers`. That has to be at least 8.
    void apply(const void* numbers, size_t count, float* out) const { kernel_(*this, numbers, count, out); }

private:
    friend struct ScalingKernels;

    std::vector<float> factors_;
    std::vector<float> lows_;
    std::vector<float> highs_;
    void (*kernel_)(const Scaling& scaling, const void* numbers, size_t count, float* out);
};

}  // namespace rc
