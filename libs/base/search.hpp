#pragma once

#include <cstddef>
#include <span>

namespace rc {

/// The place that std::partition_point finds, without a branch on `is_before`. For keys that cannot be predicted, that
/// is several times as fast.
template <class T, class Predicate>
size_t first_not(std::span<const T> rows, Predicate&& is_before) {
    if (rows.empty()) return 0;
    size_t first = 0;
    for (size_t count = rows.size(); count > 1; count -= count / 2)
        first += count / 2 & -static_cast<size_t>(is_before(rows[first + count / 2]));
    return first + static_cast<size_t>(is_before(rows[first]));
}

}  // namespace rc
