#pragma once

#include "libs/base/random.hpp"

// Most changes to the bytes of a tagged record only break its framing. These change one of its values.
namespace rc::test {

/// One at which something is likely to go wrong.
inline i64 edge_number(Random& random) {
    constexpr std::array kBits = {0, 0, 1, 2, 3, 4, 6, 7, 8, 14, 15, 16, 24, 30, 31, 32};
    const int bits = kBits[static_cast<size_t>(random.below(kBits.size()))];
    return ((i64{1} << bits) + random.between(-1, 1)) * (random.chance(1, 4) ? -1 : 1);
}

template <class T>
void change_field(T& value, Random& random) {
    if constexpr (HasFields<T>) {
        value.apply_fields([&](auto&... fields) {
            int left = random.below(sizeof...(fields));
            ((left-- == 0 ? change_field(fields, random) : void()), ...);
        });
    } else if constexpr (std::is_same_v<T, std::string>) {
        value.resize(value.size() / 2);
    } else if constexpr (requires { value.begin(); }) {
        if constexpr (requires { value.push_back(value[0]); }) {
            if (value.size() < value.max_size() && (value.empty() || random.chance(1, 10))) return value.push_back({});
            if (random.chance(1, 10)) return value.resize(value.size() / 2);
        }
        if (!value.empty())
            change_field(value[static_cast<size_t>(random.below(static_cast<int>(value.size())))], random);
    } else {
        const auto near =
            static_cast<i64>(static_cast<u64>(number_in(value)) + static_cast<u64>(random.between(-3, 3)));
        value = from_number<T>(random.chance(1, 2) ? edge_number(random) : near);
    }
}

}  // namespace rc::test
