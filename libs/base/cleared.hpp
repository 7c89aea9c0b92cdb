#pragma once

#include <array>
#include <cstring>

namespace rc {

/// An array of zeros, for hot code. For `{}` of a hundred bytes GCC uses a string instruction, which takes longer to
/// start than these stores take in all.
template <class Array>
Array cleared() {
    using Zeros = char __attribute__((vector_size(16)));
    static_assert(sizeof(Array) >= sizeof(Zeros));
    const Zeros zeros{};
    Array values;  // NOLINT(*-member-init)
    auto* bytes = reinterpret_cast<char*>(&values);
#pragma GCC unroll 16
    for (size_t at = 0; at + sizeof zeros < sizeof values; at += sizeof zeros)
        std::memcpy(bytes + at, &zeros, sizeof zeros);
    std::memcpy(bytes + sizeof values - sizeof zeros, &zeros, sizeof zeros);
    return values;
}

}  // namespace rc
