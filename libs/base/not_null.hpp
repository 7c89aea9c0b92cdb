#pragma once

namespace rc {

/// Tells the compiler so. A look-up that gives null for what is missing then costs its caller no second test.
template <class T>
constexpr T* not_null(T* pointer) {
    if (pointer == nullptr) __builtin_unreachable();
    return pointer;
}

}  // namespace rc
