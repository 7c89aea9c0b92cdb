#include "sim/script/interpreter.hpp"

#include "formats/rules/primitives.hpp"
#include "sim/script/frames.hpp"
#include "sim/script/pages.hpp"
#include "sim/script/script_log.hpp"

namespace rc {
namespace {

/// Backward jumps in one script: enough to look at every NPC of the largest world, twice.
constexpr int kMostLoops = 2 * Capacities::kMostMovers;

/// Those and calls, in one script and all that it calls.
constexpr int kMostWork = 1 << 22;

/// The operands of one script. It wraps around, so no code can reach beyond it. The values under the top are in a
/// separate array, which lets the compiler keep the top and the index in registers.
class Stack {
public:
    static constexpr size_t kSize = 128;
    using Values = std::array<i32, kSize>;

    explicit Stack(Values& values) : values_(values) { values_[0] = 0; }

    void push(i32 value) { values_[under_ = (under_ + 1) % kSize] = std::exchange(top_, value); }
    i32 pop() { return std::exchange(top_, values_[std::exchange(under_, under_ - (under_ != 0 ? 1 : 0))]); }
    i32& top() { return top_; }

    template <size_t N>
    void pop_into(std::array<i32, N>& values, size_t count) {
        for (size_t i = std::min(count, N); i-- > 0;) values[i] = pop();
    }

    /// Replaces the top two. Sums and products wrap around.
    template <class Calculate>
    void apply(Calculate calculate) {
        apply_to(pop(), calculate);
    }
    template <class Calculate>
    void apply_to(i64 right, Calculate calculate) {
        top_ = static_cast<i32>(calculate(i64{top_}, right));
    }

private:
    Values& values_;
    size_t under_ = 0;
    i32 top_ = 0;
};

/// A division by 0 gives 0.
i64 quotient(i64 left, i64 right) {
    if (right == 0 || right == -1) return left * right;
    return static_cast<i32>(left) / static_cast<i32>(right);
}

i64 remainder(i64 left, i64 right) {
    return right == 0 ? 0 : left - quotient(left, right) * right;
}

size_t wrapped(i32 index, i32 count) {
    return count == 0 ? 0 : static_cast<size_t>((index % count + count) % count);
}

[[gnu::always_inline]] inline void access_variable(Context& context, Stack& stack, Operation operation) {
    const int number = static_cast<int>(operation.opcode) - static_cast<int>(Opcode::load_world);
    const auto scope = static_cast<Scope>(number / 2);
    const Actor owner{scope == Scope::world ? 0 : stack.pop()};
    i32* variable = variable_of(context.game.world, scope, operation.operand, owner);
    if (number % 2 == 0) return stack.push(variable != nullptr ? *variable : 0);
    const i32 value = stack.pop();
    if (variable != nullptr && context.game.dice.branches == nullptr) *variable = value;
}

/// `access` is the load or the store of an array's first element.
[[gnu::always_inline]] inline void access_element(Context& context, Stack& stack, Locals& locals, Operation access,
                                                  size_t index) {
    access.operand += static_cast<i32>(index);
    if (access.opcode == Opcode::load_local) stack.push(locals[access.operand]);
    if (access.opcode == Opcode::store_local) locals[access.operand] = stack.pop();
    if (access.opcode >= Opcode::load_world && access.opcode <= Opcode::store_npc)
        access_variable(context, stack, access);
}

[[gnu::always_inline]] inline size_t draw(Dice& dice, Stack& stack, size_t count) {
    constexpr i32 kMostWeight = 1 << 24;
    std::array<i32, 64> weights{};
    stack.pop_into(weights, count);
    i32 total = 0;
    for (i32& weight : weights) total += weight = std::clamp(weight, 0, kMostWeight);
    if (total == 0) return count;
    size_t drawn = 0;
    for (i32 roll = dice.between(0, total - 1); (roll -= weights[drawn]) >= 0;) ++drawn;
    return drawn;
}

/// Pops a routine's arguments and its `self`, and gives its address.
[[gnu::always_inline]] inline i32 enter_routine(Context& context, Stack& stack, Operation call, Locals& locals) {
    locals.start_with({});
    stack.pop_into(locals.values, std::min<size_t>(call.count - size_t{1}, kLocalsPerFrame));
    const Actor caller = std::exchange(context.self, {stack.pop()});
    // In `target.routine()`, the two trade places.
    if (context.self == context.target) context.target = caller;
    return context.game.content.routines[static_cast<size_t>(call.operand)].address;
}

[[gnu::always_inline]] inline ScriptResult run_deeper(Context& context, i32 address, Locals& locals);

[[gnu::always_inline]] inline ScriptResult call_routine(Context& context, Stack& stack, Operation call) {
    const Actor self = context.self;
    const Actor target = context.target;
    Locals locals;  // NOLINT(*-member-init): enter_routine starts them.
    const ScriptResult outcome = run_deeper(context, enter_routine(context, stack, call, locals), locals);
    context.self = self;
    context.target = target;
    return outcome;
}

/// The block has its own copy of the locals.
Flow run_fork(Context context, i32 address, Locals locals) {
    return run_from(context, address, locals).flow;
}

/// Of an instruction of the code, or of its quick copy.
[[gnu::noinline]] i32 address_of(const Content& content, const Operation* operation) {
    const std::span<const Operation> copy = content.quick.code;
    if (std::less()(operation, copy.data()) || !std::less()(operation, copy.data() + copy.size()))
        return static_cast<i32>(operation - content.code.data());
    return content.quick.addresses[static_cast<size_t>(operation - copy.data())];
}

/// For a query, which leaves effects out, and for a log.
[[gnu::noinline]] i32 call_watched_primitive(Context& context, const Operation& call, const i32* arguments) {
    const Game& game = context.game;
    if (game.dice.branches != nullptr && primitive_numbered(call.operand)->has_effect()) return 0;
    const ScriptLog::Mark before = ScriptLog::mark(game.world);
    const i32 result = game.primitives(context, call.operand, arguments);
    if (game.log != nullptr) game.log->add(game.world, before, address_of(game.content, &call));
    return result;
}

[[gnu::always_inline]] inline void call_primitive(Context& context, Stack& stack, const Operation& operation) {
    // These two are mere arithmetic.
    if (operation.operand == static_cast<i32>(CorePrimitive::min))
        return stack.apply([](i64 left, i64 right) { return std::min(left, right); });
    if (operation.operand == static_cast<i32>(CorePrimitive::max))
        return stack.apply([](i64 left, i64 right) { return std::max(left, right); });
    std::array<i32, kMostArguments> arguments{};
    if (operation.count == 1) {
        arguments[0] = stack.pop();
    } else {
        stack.pop_into(arguments, operation.count);
    }
    const Game& game = context.game;
    stack.push(game.dice.branches != nullptr || game.log != nullptr
                   ? call_watched_primitive(context, operation, arguments.data())
                   : game.primitives(context, operation.operand, arguments.data()));
}

/// Emits an entry of a backtrace: the first if there is a fault, and else that of a caller.
[[gnu::noinline]] ScriptResult stop(Context& context, i32 address, std::optional<ScriptFault> fault = {}) {
    Event event = event_about(context.game.world, fault ? EventType::overflow : EventType::called_from, context.self);
    if (fault) event.id = static_cast<i32>(Overflow::script);
    event.detail = static_cast<u8>(fault.value_or(ScriptFault{}));
    event.amount = address;
    context.game.world.bus().emit(event);
    return {0, Flow::stopped};
}

/// The code's last instruction is an `end`, so only jumps have to be checked.
///
/// Each step goes straight to the next one's label, which takes less than half the instructions of a switch in a loop.
ScriptResult execute(Context& context, size_t address, Locals& locals) {  // NOLINT(*-cognitive-complexity)
    // In the order of Opcode.
    static const void* const kSteps[] = {
        &&end, &&push, &&pop, &&load_register, &&store_register, &&load_local, &&store_local, &&load_world, &&variable,
        &&variable, &&variable, &&load_npc, &&variable, &&self, &&target, &&player, &&negate, &&logical_not, &&add,
        &&subtract, &&multiply, &&divide, &&remainder, &&equal, &&unequal, &&less, &&at_most, &&greater, &&at_least,
        &&jump, &&jump_unless, &&and_then, &&or_else, &&choose, &&schedule, &&routine, &&primitive, &&bit_and, &&bit_or,
        &&bit_xor, &&shift_left, &&shift_right, &&reserve, &&element, &&select, &&wait, &&fork, &&detach, &&become,
        &&tail_call, &&page, &&page, &&option, &&skip,
        // And then in that of Shortcut.
        &&add_number, &&subtract_number, &&multiply_by_number, &&divide_by_number, &&remainder_by_number,
        &&equal_to_number, &&unequal_to_number, &&less_than_number, &&at_most_number, &&greater_than_number,
        &&at_least_number, &&load_slot, &&store_slot};
    static_assert(std::size(kSteps) == static_cast<size_t>(kLastShortcut) + 1);
    const Content& content = context.game.content;
    std::span<const Operation> code;
    Stack::Values values;  // NOLINT(*-member-init): the stack reads only what it wrote.
    Stack stack(values);
    const Operation* now = nullptr;
    int loops = 0;
    ScriptResult called;
    const auto here = [&] { return address_of(content, now); };
    const auto place = [&](size_t size) { return std::min<size_t>(static_cast<u32>(now->operand), size - 1); };
    const auto after = [&](i64 skipped) { return static_cast<size_t>(now - code.data() + 1 + skipped); };

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RC_STEP(label, ...) \
    label:                  \
    __VA_ARGS__;            \
    goto* kSteps[static_cast<size_t>((++now)->opcode)]
#define RC_GO_TO(where) \
    address = where;    \
    goto go_on
    // NOLINTEND(bugprone-macro-parentheses)

begin:
    // Near the limit of the depth, the calls that the copy has inlined have to count.
    if (address < content.quick.starts.size() && content.quick.starts[address] != 0 &&
        context.game.depth <= kMostCallDepth - QuickCode::kMostInlinedDepth && locals.count == kLocalsPerFrame) {
        code = content.quick.code;
        now = &code[content.quick.starts[address]];
        goto* kSteps[static_cast<size_t>(now->opcode)];
    }
    code = content.code;
go_on:
    if (address >= code.size()) return stop(context, now != nullptr ? here() : 0, ScriptFault::damaged);
    now = &code[address];
    goto* kSteps[static_cast<size_t>(now->opcode)];

    RC_STEP(push, stack.push(now->operand));
    RC_STEP(pop, stack.pop());
    RC_STEP(load_register, stack.push(context.registers[place(kRegisterCount)]));
    RC_STEP(store_register, context.registers[place(kRegisterCount)] = stack.pop());
    RC_STEP(load_local, stack.push(locals[now->operand]));
    RC_STEP(store_local, locals[now->operand] = stack.pop());
    RC_STEP(variable, access_variable(context, stack, *now));
    RC_STEP(load_world, access_variable(context, stack, {Opcode::load_world, 0, now->operand}));
    RC_STEP(load_npc, access_variable(context, stack, {Opcode::load_npc, 0, now->operand}));
    RC_STEP(self, stack.push(context.self.value));
    RC_STEP(target, stack.push(context.target.value));
    RC_STEP(player, stack.push((context.player() ? context.player() : Actor::of(PlayerId(0))).value));
    RC_STEP(negate, stack.top() = static_cast<i32>(-i64{stack.top()}));
    RC_STEP(logical_not, stack.top() = stack.top() == 0);
    RC_STEP(add, stack.apply(std::plus()));
    RC_STEP(subtract, stack.apply(std::minus()));
    RC_STEP(multiply, stack.apply(std::multiplies()));
    RC_STEP(divide, stack.apply(quotient));
    RC_STEP(remainder, stack.apply(remainder));
    RC_STEP(equal, stack.apply(std::equal_to()));
    RC_STEP(unequal, stack.apply(std::not_equal_to()));
    RC_STEP(less, stack.apply(std::less()));
    RC_STEP(at_most, stack.apply(std::less_equal()));
    RC_STEP(greater, stack.apply(std::greater()));
    RC_STEP(at_least, stack.apply(std::greater_equal()));
    RC_STEP(add_number, stack.apply_to(now->operand, std::plus()));
    RC_STEP(subtract_number, stack.apply_to(now->operand, std::minus()));
    RC_STEP(multiply_by_number, stack.apply_to(now->operand, std::multiplies()));
    RC_STEP(divide_by_number, stack.top() /= now->operand);
    RC_STEP(remainder_by_number, stack.top() %= now->operand);
    RC_STEP(equal_to_number, stack.apply_to(now->operand, std::equal_to()));
    RC_STEP(unequal_to_number, stack.apply_to(now->operand, std::not_equal_to()));
    RC_STEP(less_than_number, stack.apply_to(now->operand, std::less()));
    RC_STEP(at_most_number, stack.apply_to(now->operand, std::less_equal()));
    RC_STEP(greater_than_number, stack.apply_to(now->operand, std::greater()));
    RC_STEP(at_least_number, stack.apply_to(now->operand, std::greater_equal()));
    RC_STEP(load_slot, stack.push(locals.values[static_cast<size_t>(now->operand)]));
    RC_STEP(store_slot, locals.values[static_cast<size_t>(now->operand)] = stack.pop());
    RC_STEP(bit_and, stack.apply(std::bit_and()));
    RC_STEP(bit_or, stack.apply(std::bit_or()));
    RC_STEP(bit_xor, stack.apply(std::bit_xor()));
    RC_STEP(shift_left, stack.apply([](i64 value, i64 bits) { return value << (bits & 31); }));
    RC_STEP(shift_right, stack.apply([](i64 value, i64 bits) { return value >> (bits & 31); }));
    RC_STEP(reserve, locals.grow_to(static_cast<u32>(now->operand)));
    RC_STEP(detach, context.is_detached = true);
    RC_STEP(become, context.self = {stack.pop()});
    RC_STEP(option, );
    RC_STEP(routine, called = call_routine(context, stack, *now); if (called.flow != Flow::ended) goto unwind;
            stack.push(called.value));
    // A primitive can run a script, such as an NPC's on_spawn, and that can be stopped.
    RC_STEP(primitive, call_primitive(context, stack, *now);
            if (context.game.depth > kMostCallDepth) return stop(context, here()));
    RC_STEP(jump_unless, if (stack.pop() == 0) goto jump);
    RC_STEP(and_then, if (stack.top() == 0) goto skip; stack.pop());
    RC_STEP(or_else, if (stack.top() != 0) goto skip; stack.pop());
jump:
    if (now->operand < 0 && (++loops > kMostLoops || ++context.game.work > kMostWork))
        return stop(context, here(), ScriptFault::endless);
    RC_GO_TO(after(now->operand));
choose:
    RC_GO_TO(after(static_cast<i64>(draw(context.game.dice, stack, now->count))));
select:
    RC_GO_TO(after(static_cast<i64>(wrapped(stack.pop(), now->count))));
element:
    access_element(context, stack, locals, now[1], wrapped(stack.pop(), now->count));
    RC_GO_TO(after(1));
tail_call:
    if (++loops > kMostLoops || ++context.game.work > kMostWork) return stop(context, here(), ScriptFault::endless);
    address = static_cast<size_t>(enter_routine(context, stack, *now, locals));
    goto begin;
wait:
    if (const i32 ticks = stack.pop(); ticks > 0)
        return {0, suspend(context, {.due = context.game.world.after(ticks), .effects = {here() + 1}}, locals)};
    RC_GO_TO(after(0));
page:
    called = show_page(context, here(), locals);
    if (called.flow != Flow::ended) return called;
    RC_GO_TO(static_cast<size_t>(called.value));
unwind:
    if (called.flow == Flow::stopped) return stop(context, here());
    if (called.flow == Flow::dropped) return called;
    return {0, suspend(context, {.effects = {here() + 1}, .role = ScriptFrame::Role::caller}, locals)};
fork:
    if (run_fork(context, here() + 1, locals) == Flow::stopped) return stop(context, here());
    goto skip;
schedule : {
    const TagId name(stack.pop());
    schedule(context, {here() + 1}, stack.pop(), name, now->count != 0, locals);
}
skip:
    RC_GO_TO(after(static_cast<u32>(now->operand)));
end:
    return {stack.top()};
#undef RC_STEP
#undef RC_GO_TO
}

inline ScriptResult run_deeper(Context& context, i32 address, Locals& locals) {
    Game& game = context.game;
    if (game.depth > kMostCallDepth) return {0, Flow::dropped};
    const int depth = game.depth++;
    game.work = depth == 0 ? 0 : game.work + 1;
    const ScriptResult outcome =
        depth < kMostCallDepth && game.work <= kMostWork
            ? execute(context, static_cast<size_t>(address), locals)
            : stop(context, address, depth < kMostCallDepth ? ScriptFault::endless : ScriptFault::too_deep);
    // After a fault the depth stays too high until the outermost script ends, so that all callers stop too.
    game.depth =
        depth == 0 || (outcome.flow != Flow::stopped && game.depth <= kMostCallDepth) ? depth : kMostCallDepth + 1;
    return outcome;
}

}  // namespace

Actor Context::player() const {
    if (self.is_player()) return self;
    return target.is_player() ? target : Actor();
}

Place Context::place(i32 value) const {
    if (!is_tile_value(value)) return place_of(game.world, Actor{value});
    const Tile tile = tile_in_value(value);
    return {{tile.point()}, tile.level};
}

ScriptResult run_from(Context& context, i32 address, Locals& locals) {
    return run_deeper(context, address, locals);
}

i32 run_script(Context& context, i32 address) {
    const Actor self = context.self;
    const Actor target = context.target;
    Locals locals;  // NOLINT(*-member-init)
    locals.start_with(context.arguments);
    const i32 value = run_deeper(context, address, locals).value;
    // Several scripts can run for one context.
    context.self = self;
    context.target = target;
    context.is_detached = false;
    return value;
}

i32* variable_of(World& world, Scope scope, i32 index, Actor owner) {
    const auto place = static_cast<size_t>(index);
    if (scope == Scope::world) {
        const auto all = world.all<WorldVariable>();
        return place < all.size() ? &all[place].value : nullptr;
    }
    if (scope == Scope::npc) {
        if (npc_of(world, owner) == nullptr) return nullptr;
        const auto all = world.all<NpcVariable>();
        const size_t each = static_cast<u32>(all.size()) / static_cast<u32>(world.capacities().npcs);
        return place < each ? &all[owner.npc().slot * each + place].value : nullptr;
    }
    if (player_of(world, owner) == nullptr) return nullptr;
    const auto all = world.all<PlayerVariable>();
    const size_t each = all.size() / static_cast<size_t>(world.capacities().players);
    return place < each ? &all[static_cast<size_t>(owner.player().value) * each + place].value : nullptr;
}

i32 value_of(const World& world, const Variable& variable, Actor owner) {
    const i32* value = variable_of(const_cast<World&>(world), variable.scope, variable.index, owner);
    return value != nullptr ? *value : 0;
}

}  // namespace rc
