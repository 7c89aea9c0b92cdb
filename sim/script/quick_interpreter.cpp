// Runs the quick copy of the scripts, which needs no checks of its bounds.

#include <cstring>

#include "sim/script/running.hpp"

namespace rc {
namespace {

[[gnu::noinline, gnu::flatten]] ScriptResult call_with(Context& context, const QuickStep& call, const i32* values) {
    Locals locals;  // NOLINT(*-member-init)
    locals.start_with({});
    // The first value is the routine's `self`.
    for (size_t i = 1; i < call.right; ++i) locals.values[i - 1] = values[i];
    return call_routine(context, {values[0]}, call.number, locals);
}

}  // namespace

// NOLINTNEXTLINE(*-cognitive-complexity)
ScriptResult execute_quick_code(Context& context, const QuickStep* now, Locals& locals, int loops) {
#define RC_LABEL(name) &&name,  // NOLINT(bugprone-macro-parentheses)
    static const void* const kVerbs[] = {RC_QUICK_VERBS(RC_LABEL)};
    i32* const slots = locals.values.data();
    const auto left = [&]() -> i64 { return slots[now->left]; };
    const auto right = [&]() -> i64 { return slots[now->right]; };
    const auto owner = [&] { return Actor{slots[now->right]}; };
    ScriptResult called;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RC_SKIP(count) goto* kVerbs[static_cast<size_t>((now += (count))->verb)]
#define RC_DO(label, ...) \
    label:                \
    __VA_ARGS__;          \
    RC_SKIP(1)
// Sums and products wrap around.
#define RC_GIVE(label, ...) RC_DO(label, slots[now->to] = static_cast<i32>(__VA_ARGS__))
    // NOLINTEND(bugprone-macro-parentheses)

    RC_SKIP(0);
    RC_GIVE(number, now->number);
    RC_GIVE(copy, left());
    RC_GIVE(self, context.self.value);
    RC_GIVE(target, context.target.value);
    RC_GIVE(player, player_in(context));
    RC_GIVE(now, context.game.world.now());
    RC_GIVE(negate, -left());
    RC_GIVE(load_register, context.registers[static_cast<size_t>(now->number)]);
    RC_DO(store_register, context.registers[static_cast<size_t>(now->number)] = slots[now->left]);
    RC_GIVE(load_world, load_variable(context, Scope::world, now->number));
    RC_DO(store_world, store_variable(context, Scope::world, now->number, {}, slots[now->left]));
    RC_GIVE(load_player, load_variable(context, Scope::player, now->number, owner()));
    RC_DO(store_player, store_variable(context, Scope::player, now->number, owner(), slots[now->left]));
    RC_GIVE(load_npc, load_variable(context, Scope::npc, now->number, owner()));
    RC_DO(store_npc, store_variable(context, Scope::npc, now->number, owner(), slots[now->left]));
    RC_GIVE(add, left() + right());
    RC_GIVE(subtract, left() - right());
    RC_GIVE(multiply, left() * right());
    RC_GIVE(divide, quotient_of(left(), right()));
    RC_GIVE(remainder, remainder_of(left(), right()));
    RC_GIVE(equal, left() == right());
    RC_GIVE(less, left() < right());
    RC_GIVE(min, std::min(left(), right()));
    RC_GIVE(max, std::max(left(), right()));
    RC_GIVE(bit_and, left() & right());
    RC_GIVE(bit_or, left() | right());
    RC_GIVE(bit_xor, left() ^ right());
    RC_GIVE(shift_left, left() << (right() & 31));
    RC_GIVE(shift_right, left() >> (right() & 31));
    RC_GIVE(add_number, left() + now->number);
    RC_GIVE(multiply_by_number, left() * now->number);
    RC_GIVE(divide_by_number, slots[now->left] / now->number);
    RC_GIVE(remainder_by_number, slots[now->left] % now->number);
    RC_GIVE(within, now->is_within(slots[now->left]));
    RC_DO(wait, if (left() > 0) return suspend_for(context, now->address(), slots[now->left], locals));
    RC_DO(schedule, schedule(context, {now->address() + 1}, slots[now->left], TagId(slots[now->left + 1]),
                             now->number != 0, locals));
jump_if_within:
    if (!now->is_within(slots[now->left])) RC_SKIP(1);
    slots[now->to] = now->right;
    RC_SKIP(now->skip);
loop:
    if (is_endless(context.game, loops)) return stop_script(context, now->address(), ScriptFault::endless);
jump:
    RC_SKIP(now->skip);
choose:
    RC_SKIP(1 + draw_by_weight(context.game.dice, {slots + now->left, now->right}));
select:
    RC_SKIP(1 + wrapped_index(slots[now->left], now->number));
primitive:
    std::memset(slots + now->left + now->right, 0, kMostArguments * sizeof(i32));
    slots[now->to] = call_primitive_at(context, now->address(), now->number, slots + now->left);
    // A primitive can run a script, such as an NPC's on_spawn, and that can be stopped.
    if (context.game.depth > kMostCallDepth) return stop_script(context, now->address());
    RC_SKIP(1);
routine:
    called = call_with(context, *now, slots + now->left);
    if (called.flow != Flow::ended) return unwind_script(context, now->address(), called.flow, locals);
    slots[now->to] = called.value;
    RC_SKIP(1);
end:
    return {slots[now->left]};
#undef RC_LABEL
#undef RC_SKIP
#undef RC_DO
#undef RC_GIVE
}

}  // namespace rc
