#pragma once

#include <vector>

#include "libs/base/fields.hpp"

namespace rc {

enum class VectorUnit : u8 { portable, avx2, avx512 };
RC_ENUM_NAMES(VectorUnit, "portable", "avx2", "avx512");

/// A processor that has one has those before it too. All give the same results.
inline VectorUnit best_vector_unit() {
#if defined(__x86_64__) && !defined(RC_PORTABLE)
    if (__builtin_cpu_supports("avx512dq")) return VectorUnit::avx512;
    if (__builtin_cpu_supports("avx2")) return VectorUnit::avx2;
#endif
    return VectorUnit::portable;
}

/// The best is last.
inline std::vector<VectorUnit> available_vector_units() {
    std::vector<VectorUnit> units;
    for (int unit = 0; unit <= static_cast<int>(best_vector_unit()); ++unit)
        units.push_back(static_cast<VectorUnit>(unit));
    return units;
}

}  // namespace rc
