#include "sim/script/interpreter.hpp"

#include "formats/rules/primitives.hpp"
#include "sim/script/pages.hpp"
#include "sim/script/running.hpp"

namespace rc {
namespace {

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
        const i64 right = pop();
        top_ = static_cast<i32>(calculate(i64{top_}, right));
    }

private:
    Values& values_;
    size_t under_ = 0;
    i32 top_ = 0;
};

void access_variable(Context& context, Stack& stack, Operation operation) {
    const int number = static_cast<int>(operation.opcode) - static_cast<int>(Opcode::load_world);
    const auto scope = static_cast<Scope>(number / 2);
    const Actor owner{scope == Scope::world ? 0 : stack.pop()};
    number % 2 == 0 ? stack.push(load_variable(context, scope, operation.operand, owner))
                    : store_variable(context, scope, operation.operand, owner, stack.pop());
}

/// `access` is the load or the store of an array's first element.
void access_element(Context& context, Stack& stack, Locals& locals, Operation access, size_t index) {
    access.operand += static_cast<i32>(index);
    if (access.opcode == Opcode::load_local) stack.push(locals[access.operand]);
    if (access.opcode == Opcode::store_local) locals[access.operand] = stack.pop();
    if (access.opcode >= Opcode::load_world && access.opcode <= Opcode::store_npc)
        access_variable(context, stack, access);
}

size_t draw(Dice& dice, Stack& stack, size_t count) {
    std::array<i32, 64> weights{};
    stack.pop_into(weights, count);
    const std::span<i32> taken = std::span(weights).first(std::min(count, weights.size()));
    const size_t drawn = draw_by_weight(dice, taken);
    return drawn < taken.size() ? drawn : count;
}

/// Pops a routine's arguments, and then gives its `self`.
Actor pop_call(Stack& stack, Operation call, Locals& locals) {
    locals.start_with({});
    stack.pop_into(locals.values, std::min<size_t>(call.count - size_t{1}, kLocalsPerFrame));
    return {stack.pop()};
}

ScriptResult call_routine(Context& context, Stack& stack, Operation call) {
    Locals locals;  // NOLINT(*-member-init): pop_call starts them.
    return call_routine(context, pop_call(stack, call, locals), call.operand, locals);
}

/// The block has its own copy of the locals.
Flow run_fork(Context context, i32 address, Locals locals) {
    return run_from(context, address, locals).flow;
}

void call_primitive(Context& context, Stack& stack, Operation operation, i32 address) {
    // These two are mere arithmetic.
    if (operation.operand == static_cast<i32>(CorePrimitive::min))
        return stack.apply([](i64 left, i64 right) { return std::min(left, right); });
    if (operation.operand == static_cast<i32>(CorePrimitive::max))
        return stack.apply([](i64 left, i64 right) { return std::max(left, right); });
    std::array<i32, kMostArguments> arguments{};
    stack.pop_into(arguments, operation.count);
    stack.push(call_primitive_at(context, address, operation.operand, arguments.data()));
}

}  // namespace

/// The code's last instruction is an `end`, so only jumps have to be checked.
///
/// Each step goes straight to the next one's label, which takes less than half the instructions of a switch in a loop.
ScriptResult execute_code(Context& context, size_t address, Locals& locals) {  // NOLINT(*-cognitive-complexity)
    // In the order of Opcode.
    static const void* const kSteps[] = {
        &&end,         &&push,      &&pop,      &&load_register, &&store_register, &&load_local,
        &&store_local, &&variable,  &&variable, &&variable,      &&variable,       &&variable,
        &&variable,    &&self,      &&target,   &&player,        &&negate,         &&logical_not,
        &&add,         &&subtract,  &&multiply, &&divide,        &&remainder,      &&equal,
        &&unequal,     &&less,      &&at_most,  &&greater,       &&at_least,       &&jump,
        &&jump_unless, &&and_then,  &&or_else,  &&choose,        &&schedule,       &&routine,
        &&primitive,   &&bit_and,   &&bit_or,   &&bit_xor,       &&shift_left,     &&shift_right,
        &&reserve,     &&element,   &&select,   &&wait,          &&fork,           &&detach,
        &&become,      &&tail_call, &&page,     &&page,          &&option,         &&skip};
    static_assert(std::size(kSteps) == static_cast<size_t>(kLastOpcode) + 1);
    const std::span<const Operation> code = context.game.content.code;
    Stack::Values values;  // NOLINT(*-member-init): the stack reads only what it wrote.
    Stack stack(values);
    const Operation* now = nullptr;
    int loops = 0;
    ScriptResult called;
    const auto here = [&] { return static_cast<i32>(now - code.data()); };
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

go_on:
    if (address >= code.size()) return stop_script(context, now != nullptr ? here() : 0, ScriptFault::damaged);
    now = &code[address];
    goto* kSteps[static_cast<size_t>(now->opcode)];

    RC_STEP(push, stack.push(now->operand));
    RC_STEP(pop, stack.pop());
    RC_STEP(load_register, stack.push(context.registers[place(kRegisterCount)]));
    RC_STEP(store_register, context.registers[place(kRegisterCount)] = stack.pop());
    RC_STEP(load_local, stack.push(locals[now->operand]));
    RC_STEP(store_local, locals[now->operand] = stack.pop());
    RC_STEP(variable, access_variable(context, stack, *now));
    RC_STEP(self, stack.push(context.self.value));
    RC_STEP(target, stack.push(context.target.value));
    RC_STEP(player, stack.push(player_in(context)));
    RC_STEP(negate, stack.top() = static_cast<i32>(-i64{stack.top()}));
    RC_STEP(logical_not, stack.top() = stack.top() == 0);
    RC_STEP(add, stack.apply(std::plus()));
    RC_STEP(subtract, stack.apply(std::minus()));
    RC_STEP(multiply, stack.apply(std::multiplies()));
    RC_STEP(divide, stack.apply(quotient_of));
    RC_STEP(remainder, stack.apply(remainder_of));
    RC_STEP(equal, stack.apply(std::equal_to()));
    RC_STEP(unequal, stack.apply(std::not_equal_to()));
    RC_STEP(less, stack.apply(std::less()));
    RC_STEP(at_most, stack.apply(std::less_equal()));
    RC_STEP(greater, stack.apply(std::greater()));
    RC_STEP(at_least, stack.apply(std::greater_equal()));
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
    RC_STEP(primitive, call_primitive(context, stack, *now, here());
            if (context.game.depth > kMostCallDepth) return stop_script(context, here()));
    RC_STEP(jump_unless, if (stack.pop() == 0) goto jump);
    RC_STEP(and_then, if (stack.top() == 0) goto skip; stack.pop());
    RC_STEP(or_else, if (stack.top() != 0) goto skip; stack.pop());
jump:
    if (now->operand < 0 && is_endless(context.game, loops)) return stop_script(context, here(), ScriptFault::endless);
    RC_GO_TO(after(now->operand));
choose:
    RC_GO_TO(after(static_cast<i64>(draw(context.game.dice, stack, now->count))));
select:
    RC_GO_TO(after(static_cast<i64>(wrapped_index(stack.pop(), now->count))));
element:
    access_element(context, stack, locals, now[1], wrapped_index(stack.pop(), now->count));
    RC_GO_TO(after(1));
tail_call:
    if (is_endless(context.game, loops)) return stop_script(context, here(), ScriptFault::endless);
    address = static_cast<size_t>(enter_routine(context, pop_call(stack, *now, locals), now->operand));
    if (const QuickStep* step = quick_step_at(context.game, address, locals))
        return execute_quick_code(context, step, locals, loops);
    goto go_on;
wait:
    if (const i32 ticks = stack.pop(); ticks > 0) return suspend_for(context, here(), ticks, locals);
    RC_GO_TO(after(0));
page:
    called = show_page(context, here(), locals);
    if (called.flow != Flow::ended) return called;
    RC_GO_TO(static_cast<size_t>(called.value));
unwind:
    return unwind_script(context, here(), called.flow, locals);
fork:
    if (run_fork(context, here() + 1, locals) == Flow::stopped) return stop_script(context, here());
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

Actor Context::player() const {
    if (self.is_player()) return self;
    return target.is_player() ? target : Actor();
}

Place Context::place(i32 value) const {
    if (!is_tile_value(value)) return place_of(game.world, Actor{value});
    const Tile tile = tile_in_value(value);
    return {{tile.point()}, tile.level};
}

i32 value_of(const World& world, const Variable& variable, Actor owner) {
    const i32* value = variable_of(const_cast<World&>(world), variable.scope, variable.index, owner);
    return value != nullptr ? *value : 0;
}

}  // namespace rc
