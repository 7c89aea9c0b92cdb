#include "sim/script/running.hpp"

#include "formats/rules/primitives.hpp"
#include "sim/script/script_log.hpp"

namespace rc {
namespace {

[[gnu::noinline]] i32 run_nested(Context& context, i32 address, Locals& locals) {
    return run_from(context, address, locals).value;
}

/// What is left of `run_from` where no limit can be reached yet.
i32 run_outermost(Context& context, i32 address, Locals& locals) {
    const QuickStep* step = quick_step_at(context.game, static_cast<size_t>(address), locals);
    if (step == nullptr) return run_nested(context, address, locals);
    context.game.depth = 1;
    context.game.work = 0;
    const i32 value = execute_quick_code(context, step, locals).value;
    context.game.depth = 0;
    return value;
}

}  // namespace

size_t draw_by_weight(Dice& dice, std::span<i32> weights) {
    constexpr i32 kMostWeight = 1 << 24;
    i32 total = 0;
    for (i32& weight : weights) total += weight = std::clamp(weight, 0, kMostWeight);
    if (total == 0) return weights.size();
    size_t drawn = 0;
    for (i32 roll = dice.between(0, total - 1); (roll -= weights[drawn]) >= 0;) ++drawn;
    return drawn;
}

i32 call_watched_primitive(Context& context, i32 address, i32 primitive, const i32* arguments) {
    const Game& game = context.game;
    if (game.dice.branches != nullptr && primitive_numbered(primitive)->has_effect()) return 0;
    const ScriptLog::Mark before = ScriptLog::mark(game.world);
    const i32 result = game.primitives(context, primitive, arguments);
    if (game.log != nullptr) game.log->add(game.world, before, address);
    return result;
}

ScriptResult unwind_script(Context& context, i32 address, Flow callee, const Locals& locals) {
    if (callee == Flow::stopped) return stop_script(context, address);
    if (callee == Flow::dropped) return {0, callee};
    return {0, suspend(context, {.effects = {address + 1}, .role = ScriptFrame::Role::caller}, locals)};
}

ScriptResult suspend_for(Context& context, i32 address, i32 ticks, const Locals& locals) {
    return {0, suspend(context, {.due = context.game.world.after(ticks), .effects = {address + 1}}, locals)};
}

ScriptResult stop_script(Context& context, i32 address, std::optional<ScriptFault> fault) {
    Event event = event_about(context.game.world, fault ? EventType::overflow : EventType::called_from, context.self);
    if (fault) event.id = static_cast<i32>(Overflow::script);
    event.detail = static_cast<u8>(fault.value_or(ScriptFault{}));
    event.amount = address;
    context.game.world.bus().emit(event);
    return {0, Flow::stopped};
}

ScriptResult run_from(Context& context, i32 address, Locals& locals) {
    Game& game = context.game;
    if (game.depth > kMostCallDepth) return {0, Flow::dropped};
    const int depth = game.depth++;
    game.work = depth == 0 ? 0 : game.work + 1;
    ScriptResult outcome;
    if (depth >= kMostCallDepth || game.work > kMostWork) {
        outcome = stop_script(context, address, depth < kMostCallDepth ? ScriptFault::endless : ScriptFault::too_deep);
    } else {
        const QuickStep* step = quick_step_at(game, static_cast<size_t>(address), locals);
        outcome = step != nullptr ? execute_quick_code(context, step, locals)
                                  : execute_code(context, static_cast<size_t>(address), locals);
    }
    // After a fault the depth stays too high until the outermost script ends, so that all callers stop too.
    game.depth =
        depth == 0 || (outcome.flow != Flow::stopped && game.depth <= kMostCallDepth) ? depth : kMostCallDepth + 1;
    return outcome;
}

[[gnu::flatten]] i32 run_script(Context& context, i32 address) {
    const Actor self = context.self;
    const Actor target = context.target;
    Locals locals;  // NOLINT(*-member-init)
    locals.start_with(context.arguments);
    const i32 value =
        context.game.depth == 0 ? run_outermost(context, address, locals) : run_nested(context, address, locals);
    // Several scripts can run for one context.
    context.self = self;
    context.target = target;
    context.is_detached = false;
    return value;
}

}  // namespace rc
