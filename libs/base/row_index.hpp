#pragma once

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "libs/base/bytes.hpp"

namespace rc {

/// Narrows a binary search in a large table, whose rows rise by a whole number of 32 bits, to the rows with keys near
/// the one sought. It holds until the table changes. An empty one, which a copy is too, searches the whole table.
class RowIndex {
public:
    RowIndex() = default;
    RowIndex(const RowIndex& /*other*/) {}
    RowIndex(RowIndex&& other) noexcept = default;
    RowIndex& operator=(RowIndex other) noexcept {
        starts_.swap(other.starts_);
        least_ = other.least_;
        shift_ = other.shift_;
        return *this;
    }
    ~RowIndex() = default;

    /// It is safe, though of no use, for a table that is out of order.
    template <class T, class KeyOf>
    RowIndex(const std::vector<T>& table, KeyOf key_of) {
        if (table.empty()) return;
        least_ = key_of(table.front());
        const auto spread = static_cast<u64>(std::max<i64>(key_of(table.back()) - least_, 0));
        shift_ = static_cast<int>(std::bit_width(spread / std::min(table.size(), kMostRuns)));
        starts_.resize((spread >> shift_) + 2);
        for (const T& row : table) ++starts_[run_of(key_of(row)) + 1];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    }

    /// The rows whose keys are from `first` to `last`.
    template <class T, class KeyOf>
    std::span<const T> between(const std::vector<T>& table, KeyOf key_of, i64 first, i64 last) const {
        std::span<const T> near = table;
        if (!starts_.empty()) near = near.first(starts_[run_of(first) + 1]).subspan(starts_[run_of(first)]);
        const auto below = std::ranges::partition_point(near, [&](const T& row) { return key_of(row) < first; });
        const T* begin = std::to_address(below);
        const T* end = begin;
        while (end != table.data() + table.size() && key_of(*end) <= last) ++end;
        return {begin, end};
    }

    /// Tables are equal by their rows alone.
    bool operator==(const RowIndex& /*other*/) const { return true; }

private:
    static constexpr size_t kMostRuns = size_t{1} << 16;

    size_t run_of(i64 key) const {
        return static_cast<size_t>(std::clamp<i64>((key - least_) >> shift_, 0, std::ssize(starts_) - 2));
    }

    /// The first row of each run of keys, and then the number of rows.
    std::vector<u32> starts_;
    i64 least_ = 0;
    int shift_ = 0;
};

}  // namespace rc
