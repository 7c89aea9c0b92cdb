#pragma once

// What the interpreter of the code and that of its quick copy share.

#include "sim/script/frames.hpp"

namespace rc {

/// Backward jumps in one script: enough to look at every NPC of the largest world, twice.
inline constexpr int kMostLoops = 2 * Capacities::kMostMovers;

/// Those and calls, in one script and all that it calls.
inline constexpr int kMostWork = 1 << 22;

/// Counts a backward jump, and gives whether it is one too many.
inline bool is_endless(Game& game, int& loops) {
    return ++loops > kMostLoops || ++game.work > kMostWork;
}

/// A division by 0 gives 0.
inline i64 quotient_of(i64 left, i64 right) {
    if (right == 0 || right == -1) return left * right;
    return static_cast<i32>(left) / static_cast<i32>(right);
}

inline i64 remainder_of(i64 left, i64 right) {
    return right == 0 ? 0 : left - quotient_of(left, right) * right;
}

inline size_t wrapped_index(i32 index, i32 count) {
    return count == 0 ? 0 : static_cast<size_t>((index % count + count) % count);
}

/// Draws one by their weights, which it changes. With no weight at all, it gives their count.
size_t draw_by_weight(Dice& dice, std::span<i32> weights);

/// The value of the instruction `player`.
inline i32 player_in(const Context& context) {
    return (context.player() ? context.player() : Actor::of(PlayerId(0))).value;
}

inline i32 load_variable(Context& context, Scope scope, i32 index, Actor owner = {}) {
    const i32* variable = variable_of(context.game.world, scope, index, owner);
    return variable != nullptr ? *variable : 0;
}

/// A query changes nothing.
inline void store_variable(Context& context, Scope scope, i32 index, Actor owner, i32 value) {
    i32* variable = variable_of(context.game.world, scope, index, owner);
    if (variable != nullptr && context.game.dice.branches == nullptr) *variable = value;
}

/// For a query, which leaves effects out, and for a log.
[[gnu::noinline]] i32 call_watched_primitive(Context& context, i32 address, i32 primitive, const i32* arguments);

inline i32 call_primitive_at(Context& context, i32 address, i32 primitive, const i32* arguments) {
    const Game& game = context.game;
    return game.dice.branches != nullptr || game.log != nullptr
               ? call_watched_primitive(context, address, primitive, arguments)
               : game.primitives(context, primitive, arguments);
}

/// Makes someone the `self` of a routine, and gives its address.
inline i32 enter_routine(Context& context, Actor self, i32 routine) {
    const Actor caller = std::exchange(context.self, self);
    // In `target.routine()`, the two trade places.
    if (self == context.target) context.target = caller;
    return context.game.content.routines[static_cast<size_t>(routine)].address;
}

/// Runs a routine for `self`, with those locals.
inline ScriptResult call_routine(Context& context, Actor self, i32 routine, Locals& locals) {
    const std::pair before(context.self, context.target);
    const ScriptResult outcome = run_from(context, enter_routine(context, self, routine), locals);
    std::tie(context.self, context.target) = before;
    return outcome;
}

/// For a script whose call at that address has not ended.
ScriptResult unwind_script(Context& context, i32 address, Flow callee, const Locals& locals);
/// For a `wait` at that address.
ScriptResult suspend_for(Context& context, i32 address, i32 ticks, const Locals& locals);

/// Emits an entry of a backtrace: the first if there is a fault, and else that of a caller.
ScriptResult stop_script(Context& context, i32 address, std::optional<ScriptFault> fault = {});

/// The two interpreters. `loops` are those that the script has made so far.
[[gnu::noinline]] ScriptResult execute_code(Context& context, size_t address, Locals& locals);
ScriptResult execute_quick_code(Context& context, const QuickStep* now, Locals& locals, int loops = 0);

/// Null unless the script can go on from that address in the quick copy.
inline const QuickStep* quick_step_at(const Game& game, size_t address, const Locals& locals) {
    const QuickCode& quick = game.content.quick;
    // Near the limit of the depth, the calls that the copy has inlined have to count.
    const bool is_there = address < quick.starts.size() && quick.starts[address] != 0 &&
                          game.depth <= kMostCallDepth - kMostInlinedDepth && locals.count == kLocalsPerFrame;
    return is_there ? &quick.steps[quick.starts[address]] : nullptr;
}

}  // namespace rc
