#pragma once

// A copy of the scripts that runs in fewer steps. Small routines stand in the place of their calls, a step names its
// operands where the code has a stack, and a condition is a chain of jumps. The copy follows from the code and is not
// stored. Addresses always mean the code itself.

#include "formats/rules/inlining.hpp"

namespace rc {

/// Those with the name of an Opcode or of a primitive do what that does. Unless a line says more, a step puts into the
/// slot `to` what comes of the slots `left` and `right`.
// clang-format off
#define RC_QUICK_VERBS(X) \
    X(end) X(number) X(copy) X(self) X(target) X(player) X(now) X(negate) \
    /* `number` is the register or the variable, `left` the value and `right` the owner. */ \
    X(load_register) X(store_register) X(load_world) X(store_world) X(load_player) X(store_player) X(load_npc) \
    X(store_npc) \
    X(add) X(subtract) X(multiply) X(divide) X(remainder) X(equal) X(less) X(min) X(max) \
    X(bit_and) X(bit_or) X(bit_xor) X(shift_left) X(shift_right) \
    /* `number` is the right side. A divisor is above 0. */ \
    X(add_number) X(multiply_by_number) X(divide_by_number) X(remainder_by_number) \
    /* Whether `left` is from `number` to `span` above that, going round at the end of the numbers. */ \
    X(within) \
    /* If so, it sets `to` to the number `right`, and jumps. */ \
    X(jump_if_within) \
    /* Only `loop` leads backward. */ \
    X(jump) X(loop) \
    /* These take `right` slots from `left` on. The first two skip to one of the jumps that follow. */ \
    X(choose) X(select) X(primitive) X(routine) X(wait) X(schedule)
// clang-format on

struct QuickStep {
#define RC_VERB(name) name,
    enum class Verb : u8 { RC_QUICK_VERBS(RC_VERB) };
#undef RC_VERB

    Verb verb = Verb::end;
    /// Slots are places among a script's Locals. They hold its own, then those of inlined routines, then operands.
    u8 to = 0;
    u8 left = 0;
    u8 right = 0;
    i32 number = 0;
    /// For a step that can stop or suspend the script, this is its address instead.
    u32 span = 0;
    /// How many steps further the next one is, for a jump.
    i32 skip = 0;

    bool is_within(i32 value) const {
        return static_cast<u32>(value) - static_cast<u32>(number) <= span;
    }
    i32 address() const {
        return static_cast<i32>(span);
    }

    bool operator==(const QuickStep&) const = default;
};

struct QuickCode {
    std::vector<QuickStep> steps{QuickStep()};
    /// By address, the step with which a script starts or goes on after a wait. It is 0 where there is none.
    std::vector<u32> starts;

    bool operator==(const QuickCode&) const = default;
};

/// The code has to be checked. Any such code gives a copy that is safe to run, with Locals of one frame.
QuickCode quick_code_of(const Content& content);

}  // namespace rc
