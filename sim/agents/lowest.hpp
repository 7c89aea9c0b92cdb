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

    void add(Key key) {
        size_t place = std::min(given_++, most_);
        for (; place > 0 && keys_[place - 1] > key; --place) keys_[place] = keys_[place - 1];
        keys_[place] = key;
    }

    std::span<Key> keys() { return {keys_.data(), std::min(given_, most_)}; }
    size_t given() const { return given_; }

private:
    size_t most_;
    size_t given_ = 0;
    /// The last is for one that drops out.
    std::array<Key, Capacity + 1> keys_;
};

}  // namespace rc
