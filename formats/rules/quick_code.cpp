#include "formats/rules/quick_code.hpp"

#include "formats/rules/code.hpp"
#include "formats/rules/primitives.hpp"

namespace rc {
namespace {

/// A script and the routines inlined into it share one stack, which has to have room for them all.
constexpr int kMostOperands = 24;
constexpr size_t kLongestInlined = 96;
/// How many times as long as the code the copy, or that of one script, can get.
constexpr size_t kMostGrowth = 16;

constexpr bool is_jump(Opcode opcode) {
    return opcode >= Opcode::jump && opcode <= Opcode::or_else;
}

constexpr bool is_calculation(Opcode opcode) {
    return opcode >= Opcode::add && opcode <= Opcode::at_least;
}

constexpr bool is_of_local(Opcode opcode) {
    return opcode == Opcode::load_local || opcode == Opcode::store_local;
}

struct StackUse {
    int pops = 0;
    int pushes = 0;
};

/// When it does not jump. None for an instruction that keeps a script from being copied.
std::optional<StackUse> stack_use_of(Operation operation) {
    using O = Opcode;
    const O opcode = operation.opcode;
    if (is_of_local(opcode) && static_cast<size_t>(operation.operand) >= kLocalsPerFrame) return std::nullopt;
    if (is_calculation(opcode) || (opcode >= O::bit_and && opcode <= O::shift_right)) return StackUse{2, 1};
    switch (opcode) {
        case O::push:
        case O::load_register:
        case O::load_local:
        case O::load_world:
        case O::self:
        case O::target:
        case O::player: return StackUse{0, 1};
        case O::pop:
        case O::store_register:
        case O::store_local:
        case O::store_world:
        case O::jump_unless:
        case O::and_then:
        case O::or_else: return StackUse{1, 0};
        case O::load_player:
        case O::load_npc:
        case O::negate:
        case O::logical_not: return StackUse{1, 1};
        case O::store_player:
        case O::store_npc: return StackUse{2, 0};
        case O::jump: return StackUse{};
        case O::primitive: return StackUse{operation.count, 1};
        case O::routine:
            if (operation.count < 1 || operation.count > kLocalsPerFrame + 1) return std::nullopt;
            return StackUse{operation.count, 1};
        default: return std::nullopt;
    }
}

/// Whether it only reads the world, whoever asks, and runs no script.
bool is_plain_question(i32 primitive) {
    const auto family = static_cast<Family>(primitive / kFamilySize);
    return (family == Family::core || family == Family::encounters) && !primitive_numbered(primitive)->has_effect();
}

/// What one pass over a script finds out.
struct Survey {
    struct Note {
        /// Of the stack, if a jump leads here.
        std::optional<int> height;
        /// For an inlined call, and for the `self` that it is made on.
        bool is_left_out = false;
    };

    std::span<const Operation> script;
    /// Also for its `end`.
    std::vector<Note> notes;
    /// Whether it cannot be stopped or suspended, and leaves one value at most.
    bool is_plain = true;
    bool has_result = false;
    /// With what is inlined into it.
    size_t length = 0;
    int depth = 1;
};

class QuickCoder {
public:
    explicit QuickCoder(const Content& content) : content_(content), routines_(content.routines.size()) {}

    QuickCode run() && {
        // Each round inlines one more level of calls.
        for (int round = 0; round < QuickCode::kMostInlinedDepth; ++round) {
            for (size_t i = 0; i < routines_.size(); ++i) {
                if (routines_[i]) continue;
                std::optional<Survey> found = survey(script_at(content_, content_.routines[i].address));
                if (found && found->is_plain && found->length <= kLongestInlined &&
                    found->depth <= QuickCode::kMostInlinedDepth)
                    routines_[i] = std::move(found);
            }
        }
        quick_.starts.resize(content_.code.size());
        const size_t room = kMostGrowth * (content_.code.size() + kLongestInlined);
        for (size_t at = 1; at < content_.code.size() && quick_.code.size() < room;) {
            const std::span<const Operation> script = script_at(content_, static_cast<i32>(at));
            if (const std::optional<Survey> found = survey(script); found && found->length < room) {
                quick_.starts[at] = static_cast<u32>(settled_ = quick_.code.size());
                copy(*found, 0);
                add({}, script.data() + script.size());
            }
            at += script.size() + 1;
        }
        return std::move(quick_);
    }

private:
    /// None unless every jump stays inside, and the stack is as high on every way to an instruction.
    std::optional<Survey> survey(std::span<const Operation> script) const {
        if (!std::ranges::all_of(script, [](Operation one) { return stack_use_of(one).has_value(); }))
            return std::nullopt;
        Survey found{.script = script, .notes = std::vector<Survey::Note>(script.size() + 1), .length = script.size()};
        // For each value on the stack, the `self` that has pushed it, if that is certain.
        std::array<Survey::Note*, kMostOperands + 1> selves{};
        int height = 0;
        for (size_t at = 0;; ++at) {
            Survey::Note& note = found.notes[at];
            if (note.height) {
                if (script[at - 1].opcode != Opcode::jump && *note.height != height) return std::nullopt;
                height = *note.height;
                selves[static_cast<size_t>(height)] = nullptr;
            }
            if (at == script.size()) break;
            const Operation operation = script[at];
            const StackUse use = stack_use_of(operation).value_or(StackUse());
            if (use.pops > height || height - use.pops + use.pushes > kMostOperands) return std::nullopt;
            height += use.pushes - use.pops;
            Survey::Note*& top = selves[static_cast<size_t>(height)];
            if (operation.opcode == Opcode::routine) note_call(found, note, top, operation);
            if (operation.opcode == Opcode::primitive && !is_plain_question(operation.operand)) found.is_plain = false;
            if (is_jump(operation.opcode) && !note_jump(found, at, height)) return std::nullopt;
            if (use.pushes > 0) top = operation.opcode == Opcode::self ? &note : nullptr;
        }
        found.has_result = height == 1;
        found.is_plain = found.is_plain && height <= 1;
        return found;
    }

    /// A call on `self` leaves `self` and `target` as they are.
    void note_call(Survey& found, Survey::Note& call, Survey::Note* self, Operation operation) const {
        const std::optional<Survey>& callee = routines_[static_cast<size_t>(operation.operand)];
        if (!callee || self == nullptr) return void(found.is_plain = false);
        call.is_left_out = self->is_left_out = true;
        found.length += callee->length;
        found.depth = std::max(found.depth, callee->depth + 1);
    }

    static bool note_jump(Survey& found, size_t at, int height) {
        const Operation jump = found.script[at];
        const auto to = static_cast<size_t>(static_cast<i64>(at) + 1 + jump.operand);
        if (to > found.script.size()) return false;
        if (jump.operand < 0 && jump.opcode >= Opcode::and_then) return false;
        if (jump.operand < 0) found.is_plain = false;
        if (jump.opcode >= Opcode::and_then) ++height;
        return std::exchange(found.notes[to].height, height).value_or(height) == height;
    }

    void add(Operation operation, const Operation* origin) {
        quick_.code.push_back(operation);
        quick_.addresses.push_back(static_cast<i32>(origin - content_.code.data()));
    }

    void add_slot(Shortcut access, size_t slot, const Operation* origin) {
        add({static_cast<Opcode>(access), 0, static_cast<i32>(slot)}, origin);
    }

    /// False if the last instruction does not push a number that it could hold.
    bool join_to_number(Opcode calculation) {
        Operation& last = quick_.code.back();
        const bool divides = calculation == Opcode::divide || calculation == Opcode::remainder;
        if (quick_.code.size() == settled_ || last.opcode != Opcode::push || (divides && last.operand <= 0))
            return false;
        last.opcode = static_cast<Opcode>(static_cast<int>(Shortcut::add) + static_cast<int>(calculation) -
                                          static_cast<int>(Opcode::add));
        return true;
    }

    void inline_call(const Operation& call, size_t first_slot) {
        const Survey& callee = routines_[static_cast<size_t>(call.operand)].value();
        const size_t arguments = call.count - size_t{1};
        for (size_t i = arguments; i-- > 0;) add_slot(Shortcut::store_slot, first_slot + i, &call);
        for (size_t i = arguments; i < kLocalsPerFrame; ++i) {
            const auto loads = [&](Operation one) {
                return one.opcode == Opcode::load_local && std::cmp_equal(one.operand, i);
            };
            if (std::ranges::none_of(callee.script, loads)) continue;
            add({Opcode::push}, &call);
            add_slot(Shortcut::store_slot, first_slot + i, &call);
        }
        copy(callee, first_slot);
        if (!callee.has_result) add({Opcode::push}, &call);
    }

    /// All but its `end`.
    void copy(const Survey& found, size_t first_slot) {
        std::vector<size_t> places;
        places.reserve(found.notes.size());
        for (const Survey::Note& note : found.notes) {
            const Operation& operation = found.script.data()[places.size()];
            places.push_back(quick_.code.size());
            if (note.height) settled_ = quick_.code.size();
            if (operation.opcode == Opcode::end) break;
            if (note.is_left_out) {
                if (operation.opcode == Opcode::routine) inline_call(operation, first_slot + kLocalsPerFrame);
            } else if (is_of_local(operation.opcode)) {
                add_slot(operation.opcode == Opcode::load_local ? Shortcut::load_slot : Shortcut::store_slot,
                         first_slot + static_cast<size_t>(operation.operand), &operation);
            } else if (!is_calculation(operation.opcode) || !join_to_number(operation.opcode)) {
                add(operation, &operation);
            }
        }
        for (size_t at = 0; at < found.script.size(); ++at) {
            if (!is_jump(found.script[at].opcode)) continue;
            const size_t to = at + 1 + static_cast<size_t>(found.script[at].operand);
            quick_.code[places[at]].operand = static_cast<i32>(places[to] - places[at] - 1);
        }
    }

    const Content& content_;
    /// Those that can be inlined.
    std::vector<std::optional<Survey>> routines_;
    QuickCode quick_;
    /// A jump may lead to this place, so the instructions before it stay as they are.
    size_t settled_ = 0;
};

}  // namespace

QuickCode quick_code_of(const Content& content) {
    return QuickCoder(content).run();
}

}  // namespace rc
