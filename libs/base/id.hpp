#pragma once

#include <compare>

#include "libs/base/bytes.hpp"

namespace rc {

/// A number that names one thing of a kind, and does not mix with other kinds. The default is "none", -1.
template <class Tag>
struct Id {
    i32 value = -1;

    constexpr Id() = default;
    constexpr explicit Id(i32 number) : value(number) {}
    constexpr explicit operator bool() const { return value >= 0; }
    constexpr auto operator<=>(const Id&) const = default;
};

template <class T>
inline constexpr bool kIsId = false;
template <class Tag>
inline constexpr bool kIsId<Id<Tag>> = true;

}  // namespace rc
