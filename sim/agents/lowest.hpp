#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "libs/base/bytes.hpp"

namespace rc {

/// Keeps the lowest of the keys that it is given, in rising order. Observations pick their rows with it.
template <class Key, size_t Capacity>
class Lowest {
public:
    /// At most `Capacity`.
    explicit Lowest(size_t most) : most_(most) {}  // NOLINT(*-member-init): keys are filled as they come.

    void add(Key key) { insert(key, std::min(given_++, most_)); }
    /// For callers who know that they give no more than it keeps.
    void add_with_room(Key key) { insert(key, given_++); }

    std::span<Key> keys() { return {keys_.data(), std::min(given_, most_)}; }
    size_t given() const { return given_; }

private:
    void insert(Key key, size_t place) {
        for (; place > 0 && keys_[place - 1] > key; --place) keys_[place] = keys_[place - 1];
        keys_[place] = key;
    }

    size_t most_;
    size_t given_ = 0;
    /// The last is for one that drops out.
    std::array<Key, Capacity + 1> keys_;
};

}  // namespace rc
