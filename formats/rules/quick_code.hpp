#pragma once

// A copy of the scripts that runs in fewer steps: small routines stand in the place of their calls, and a sum or a
// comparison holds its number. It follows from the code and is not stored. Addresses always mean the code itself.

#include "formats/rules/script.hpp"

namespace rc {

struct Content;

/// The opcodes that only the copy has. They go on from those of Opcode.
enum class Shortcut : u8 {
    /// These take `operand` as their right side, and are in the order of Opcode. A divisor is above 0.
    add = static_cast<u8>(kLastOpcode) + 1,
    subtract,
    multiply,
    divide,
    remainder,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    /// Of a local that is known to be there. Those of an inlined routine lie behind the script's own.
    load_slot,
    store_slot,
};
inline constexpr Shortcut kLastShortcut = Shortcut::store_slot;

struct QuickCode {
    /// How deep the calls can go that an inlined one stands for.
    static constexpr int kMostInlinedDepth = 4;

    /// Place 0 holds an `end`.
    std::vector<Operation> code{Operation()};
    /// For each of those, the address that it comes from.
    std::vector<i32> addresses{0};
    /// By address, where the copy of the script begins. It is 0 if there is none, as for one with a menu.
    std::vector<u32> starts;

    bool operator==(const QuickCode&) const = default;
};

/// The code has to be checked. Any such code gives a copy that is safe to run.
QuickCode quick_code_of(const Content& content);

}  // namespace rc
