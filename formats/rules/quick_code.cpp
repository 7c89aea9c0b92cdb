#include "formats/rules/quick_code.hpp"

#include "formats/rules/code.hpp"
#include "formats/rules/primitives.hpp"

namespace rc {
namespace {

using Verb = QuickStep::Verb;

/// How many times as long as the code the copy can get.
constexpr size_t kMostGrowth = 16;
constexpr size_t kFirstOperand = kLocalsPerFrame * (kMostInlinedDepth + 1);
/// The interpreter clears the slots behind a primitive's arguments.
constexpr size_t kMostHeight = kMostLocals - kFirstOperand - kMostArguments - 1;

/// The slot of the operand at that place on the stack.
u8 slot_at(size_t height) {
    return static_cast<u8>(kFirstOperand + height);
}

/// What the code would have on its stack. It takes no step until something needs it in its slot.
struct Operand {
    enum class Kind : u8 { number, slot, test };

    Kind kind = Kind::number;
    /// Its own, or a local's.
    u8 slot = 0;
    /// For a test, these two are as in QuickStep.
    i32 number = 0;
    u32 span = 0;

    static Operand in(u8 slot) { return {Kind::slot, slot}; }
    static Operand between(u8 slot, i32 least, i32 most) {
        return {Kind::test, slot, least, static_cast<u32>(most) - static_cast<u32>(least)};
    }
    /// Neither of these is for a number.
    Operand is_zero() const {
        if (kind == Kind::slot) return between(slot, 0, 0);
        return {Kind::test, slot, static_cast<i32>(static_cast<u32>(number) + span + 1), ~span - 1};
    }
    Operand is_not_zero() const { return is_zero().is_zero(); }
};

/// Where a jump leads, once all that follows from its condition is decided.
struct Landing {
    size_t place = 0;
    size_t height = 0;
    /// The condition's value, if it is still on the stack and is known to be 0 or 1.
    std::optional<bool> value;
};

/// Turns one flat script into steps.
class Translator {
public:
    Translator(std::span<const FlatOperation> flat, QuickCode& quick)
        : flat_(flat), quick_(quick), steps_(quick.steps), labels_(flat.size()) {}

    /// It adds nothing if the stack is not as high on every way to an instruction.
    void run(i32 address) {
        const size_t first = steps_.size();
        note_entry(address, 0);
        for (size_t at = 0; at < flat_.size(); ++at) {
            const auto to = static_cast<size_t>(flat_[at].operand);
            if (!is_jump(flat_[at].opcode)) continue;
            if (to >= flat_.size()) return;
            if (to <= at) labels_[to].height = 0;
        }
        for (at_ = 0; at_ < flat_.size() && is_sound_; ++at_) {
            arrive();
            if (is_reached_) translate(flat_[at_]);
            is_sound_ = is_sound_ && stack_.size() < kMostHeight;
        }
        if (!is_sound_) return steps_.resize(first);
        for (const auto& [step, place] : jumps_) steps_[step].skip = static_cast<i32>(labels_[place].step - step);
        for (const auto& [entry, place] : entries_) quick_.starts[entry] = static_cast<u32>(labels_[place].step);
    }

private:
    struct Label {
        /// Of the stack, if a jump leads here. Each operand is then in its slot.
        std::optional<size_t> height;
        size_t step = 0;
    };

    void expect_height(size_t place, size_t height) {
        is_sound_ = is_sound_ && std::exchange(labels_[place].height, height).value_or(height) == height;
    }

    void note_entry(i32 address, size_t place) {
        expect_height(place, 0);
        entries_.emplace_back(static_cast<size_t>(address), place);
    }

    void arrive() {
        const std::optional<size_t> height = labels_[at_].height;
        if (!height) return;
        if (is_reached_) {
            settle_from(0);
            expect_height(at_, stack_.size());
        }
        stack_.clear();
        while (stack_.size() < *height) stack_.push_back(Operand::in(slot_at(stack_.size())));
        is_reached_ = true;
        labels_[at_].step = steps_.size();
        last_result_ = 0;
    }

    void put(u8 slot, Operand value) {
        if (value.kind == Operand::Kind::slot && value.slot == slot) return;
        constexpr std::array kVerbs = {Verb::number, Verb::copy, Verb::within};
        steps_.push_back({kVerbs[static_cast<size_t>(value.kind)], slot, value.slot, 0, value.number, value.span});
    }

    void settle(size_t height) { put(slot_at(height), std::exchange(stack_[height], Operand::in(slot_at(height)))); }
    void settle_from(size_t height) {
        for (; height < stack_.size(); ++height) settle(height);
    }

    Operand pop() {
        is_sound_ = is_sound_ && !stack_.empty();
        if (!is_sound_) return {};
        const Operand top = stack_.back();
        stack_.pop_back();
        return top;
    }

    /// Gives a slot that holds the value.
    u8 pop_slot() {
        if (!stack_.empty() && stack_.back().kind != Operand::Kind::slot) settle(stack_.size() - 1);
        return pop().slot;
    }

    /// For `is_zero`.
    Operand pop_condition() {
        return !stack_.empty() && stack_.back().kind == Operand::Kind::test ? pop() : Operand::in(pop_slot());
    }

    /// Pops so many, which then lie side by side.
    QuickStep pop_arguments(Verb verb, u8 count, i32 number = 0) {
        is_sound_ = is_sound_ && count <= stack_.size();
        const size_t first = is_sound_ ? stack_.size() - count : 0;
        settle_from(first);
        stack_.resize(first);
        return {verb, 0, slot_at(first), count, number, static_cast<u32>(flat_[at_].address)};
    }

    void push_result(QuickStep step) {
        step.to = slot_at(stack_.size());
        stack_.push_back(Operand::in(step.to));
        steps_.push_back(step);
        last_result_ = steps_.size();
    }

    void store_local(u8 slot) {
        const Operand value = pop();
        for (size_t height = 0; height < stack_.size(); ++height) {
            if (stack_[height].kind != Operand::Kind::number && stack_[height].slot == slot) settle(height);
        }
        const bool is_last_result = last_result_ == steps_.size() && value.kind == Operand::Kind::slot &&
                                    value.slot >= kFirstOperand && value.slot == steps_.back().to;
        is_last_result ? void(steps_.back().to = slot) : put(slot, value);
    }

    void calculate(Verb verb, bool swaps_sides = false) {
        const u8 right = pop_slot();
        const u8 left = pop_slot();
        push_result({verb, 0, swaps_sides ? right : left, swaps_sides ? left : right});
    }

    /// The top of the stack, if it is a number between those two.
    std::optional<i32> pop_number(i32 least, i32 most) {
        if (stack_.empty() || stack_.back().kind != Operand::Kind::number) return std::nullopt;
        return stack_.back().number >= least && stack_.back().number <= most ? std::optional(pop().number)
                                                                             : std::nullopt;
    }

    void calculate(Verb verb, Verb with_number, i32 least, i32 sign = 1) {
        const std::optional<i32> number = pop_number(least, INT32_MAX);
        number ? push_result({with_number, 0, pop_slot(), 0, sign * *number}) : calculate(verb);
    }

    void compare(Opcode opcode) {
        using O = Opcode;
        const bool is_equality = opcode == O::equal || opcode == O::unequal;
        const bool is_above = opcode == O::greater || opcode == O::at_most;
        Operand test;
        if (const std::optional<i32> number = pop_number(INT32_MIN + 1, INT32_MAX - 1); !number) {
            calculate(is_equality ? Verb::equal : Verb::less, is_above);
            test = pop().is_not_zero();
        } else if (is_equality) {
            test = *number == 0 ? pop_condition().is_zero() : Operand::between(pop_slot(), *number, *number);
        } else {
            test = Operand::between(pop_slot(), is_above ? *number + 1 : INT32_MIN, is_above ? INT32_MAX : *number - 1);
        }
        stack_.push_back(opcode == O::unequal || opcode == O::at_most || opcode == O::at_least ? test.is_zero() : test);
    }

    bool leads_forward(size_t place) const { return std::cmp_greater(flat_[place].operand, place); }

    size_t past_jumps(size_t place) const {
        while (flat_[place].opcode == Opcode::jump && leads_forward(place))
            place = static_cast<size_t>(flat_[place].operand);
        return place;
    }

    /// For a jump that keeps a value on the stack, of which it knows whether it holds.
    Landing follow(Landing landing, bool holds) const {
        for (;; ++landing.place) {
            landing.place = past_jumps(landing.place);
            const FlatOperation& next = flat_[landing.place];
            if (next.opcode == Opcode::logical_not) {
                landing.value = holds = !holds;
            } else if (next.opcode == Opcode::push && next.operand == 0 &&
                       flat_[landing.place + 1].opcode == Opcode::unequal) {
                landing.value = holds;
                ++landing.place;
            } else if (!is_jump(next.opcode) || !leads_forward(landing.place)) {
                return landing;
            } else if (holds != (next.opcode == Opcode::or_else)) {
                return {past_jumps(landing.place + 1), landing.height - 1};
            } else if (next.opcode == Opcode::jump_unless) {
                return {past_jumps(static_cast<size_t>(next.operand)), landing.height - 1};
            } else {
                landing.place = static_cast<size_t>(next.operand) - 1;
            }
        }
    }

    void add_jump(QuickStep step, size_t place, size_t height) {
        expect_height(place, height);
        jumps_.emplace_back(steps_.size(), place);
        steps_.push_back(step);
    }

    void jump(size_t place) {
        settle_from(0);
        const bool is_loop = place <= at_;
        add_jump({.verb = is_loop ? Verb::loop : Verb::jump, .span = static_cast<u32>(flat_[at_].address)},
                 is_loop ? place : past_jumps(place), stack_.size());
    }

    void jump_if(Operand test, const Landing& landing) {
        settle_from(0);
        // Without a value to leave, it sets a slot that is not in use.
        const u8 to = slot_at(landing.value ? landing.height - 1 : landing.height);
        add_jump({Verb::jump_if_within, to, test.slot, landing.value.value_or(false), test.number, test.span},
                 landing.place, landing.height);
    }

    void branch(Opcode opcode, size_t place) {
        const size_t height = stack_.size();
        const Operand value = pop_condition();
        if (!is_sound_) return;
        if (place <= at_) {
            jump_if(value.is_not_zero(), {at_ + 1, height - 1});
            jump(place);
            is_reached_ = false;
        } else if (opcode == Opcode::jump_unless) {
            jump_if(value.is_zero(), {past_jumps(place), height - 1});
        } else {
            const bool holds = opcode == Opcode::or_else;
            const bool is_known = !holds || value.kind == Operand::Kind::test;
            const Landing landing = follow({place, height, is_known ? std::optional(holds) : std::nullopt}, holds);
            if (landing.height == height && !landing.value) put(slot_at(height - 1), value);
            jump_if(holds ? value.is_not_zero() : value.is_zero(), landing);
        }
    }

    void fan_out(QuickStep step, const Operation& operation) {
        settle_from(0);
        steps_.push_back(step);
        for (size_t way = 0; way < ways_of(operation); ++way) jump(static_cast<size_t>(flat_[++at_].operand));
        is_reached_ = false;
    }

    void call_primitive(const Operation& call) {
        const auto primitive = static_cast<CorePrimitive>(call.operand < kFamilySize ? call.operand : 0);
        if (primitive == CorePrimitive::min || primitive == CorePrimitive::max) {
            is_sound_ = is_sound_ && call.count == 2;
            return calculate(primitive == CorePrimitive::min ? Verb::min : Verb::max);
        }
        const bool is_now = primitive == CorePrimitive::now;
        push_result(pop_arguments(is_now ? Verb::now : Verb::primitive, call.count, call.operand));
    }

    void load(Verb verb, i32 number, bool has_owner = false) {
        push_result({.verb = verb, .right = has_owner ? pop_slot() : u8{0}, .number = number});
    }

    void store(Verb verb, i32 number, bool has_owner = false) {
        const u8 owner = has_owner ? pop_slot() : 0;
        steps_.push_back({verb, 0, pop_slot(), owner, number});
    }

    void translate(const FlatOperation& operation) {
        using O = Opcode;
        const i32 operand = operation.operand;
        const auto place_of_register =
            static_cast<i32>(std::min<size_t>(static_cast<u32>(operand), kRegisterCount - 1));
        switch (operation.opcode) {
            case O::push: return stack_.push_back({.number = operand});
            case O::pop: return void(pop());
            case O::load_local: return stack_.push_back(Operand::in(static_cast<u8>(operand)));
            case O::store_local: return store_local(static_cast<u8>(operand));
            case O::load_register: return load(Verb::load_register, place_of_register);
            case O::store_register: return store(Verb::store_register, place_of_register);
            case O::load_world: return load(Verb::load_world, operand);
            case O::store_world: return store(Verb::store_world, operand);
            case O::load_player: return load(Verb::load_player, operand, true);
            case O::store_player: return store(Verb::store_player, operand, true);
            case O::load_npc: return load(Verb::load_npc, operand, true);
            case O::store_npc: return store(Verb::store_npc, operand, true);
            case O::self: return push_result({Verb::self});
            case O::target: return push_result({Verb::target});
            case O::player: return push_result({Verb::player});
            case O::negate: return push_result({Verb::negate, 0, pop_slot()});
            case O::logical_not: return stack_.push_back(pop_condition().is_zero());
            case O::add: return calculate(Verb::add, Verb::add_number, INT32_MIN);
            case O::subtract: return calculate(Verb::subtract, Verb::add_number, -INT32_MAX, -1);
            case O::multiply: return calculate(Verb::multiply, Verb::multiply_by_number, INT32_MIN);
            case O::divide: return calculate(Verb::divide, Verb::divide_by_number, 1);
            case O::remainder: return calculate(Verb::remainder, Verb::remainder_by_number, 1);
            case O::bit_and: return calculate(Verb::bit_and);
            case O::bit_or: return calculate(Verb::bit_or);
            case O::bit_xor: return calculate(Verb::bit_xor);
            case O::shift_left: return calculate(Verb::shift_left);
            case O::shift_right: return calculate(Verb::shift_right);
            case O::equal:
            case O::unequal:
            case O::less:
            case O::at_most:
            case O::greater:
            case O::at_least: return compare(operation.opcode);
            case O::jump: jump(static_cast<size_t>(operand)); return void(is_reached_ = false);
            case O::jump_unless:
            case O::and_then:
            case O::or_else: return branch(operation.opcode, static_cast<size_t>(operand));
            case O::choose: return fan_out(pop_arguments(Verb::choose, operation.count), operation);
            case O::select: return fan_out(pop_arguments(Verb::select, 1, operation.count), operation);
            case O::primitive: return call_primitive(operation);
            case O::routine:
                push_result(pop_arguments(Verb::routine, operation.count, operand));
                // A script goes on with an empty stack, so a result that is dropped needs no step.
                if (stack_.size() == 1 && flat_[at_ + 1].opcode == O::pop) note_entry(operation.address + 1, at_ + 2);
                return;
            case O::wait:
                steps_.push_back(pop_arguments(Verb::wait, 1));
                if (stack_.empty()) note_entry(operation.address + 1, at_ + 1);
                return;
            case O::schedule: return steps_.push_back(pop_arguments(Verb::schedule, 2, operation.count));
            case O::end:
                if (stack_.empty()) stack_.emplace_back();
                return steps_.push_back({Verb::end, 0, pop_slot()});
            default: is_sound_ = false;
        }
    }

    std::span<const FlatOperation> flat_;
    QuickCode& quick_;
    std::vector<QuickStep>& steps_;
    std::vector<Label> labels_;
    std::vector<Operand> stack_;
    /// Steps, and addresses at which the script can begin, each with the place that it leads to.
    std::vector<std::pair<size_t, size_t>> jumps_;
    std::vector<std::pair<size_t, size_t>> entries_;
    size_t at_ = 0;
    /// The number of steps when the last result was pushed, unless a jump may lead behind that.
    size_t last_result_ = 0;
    bool is_reached_ = true;
    bool is_sound_ = true;
};

}  // namespace

QuickCode quick_code_of(const Content& content) {
    QuickCode quick{.starts = std::vector<u32>(content.code.size())};
    Inliner inliner(content);
    // Scripts inside others are looked at once for each, so the work has a bound too.
    size_t work = 0;
    for (size_t at = 1; at < content.code.size() && work < kMostGrowth * (content.code.size() + 100); ++at) {
        const Opcode before = content.code[at - 1].opcode;
        if (before != Opcode::end && !encloses_script(before)) continue;
        const auto address = static_cast<i32>(at);
        const std::span<const FlatOperation> flat = inliner.flatten(address);
        if (!flat.empty()) Translator(flat, quick).run(address);
        work += std::max(flat.size(), script_at(content, address).size());
    }
    return quick;
}

}  // namespace rc
