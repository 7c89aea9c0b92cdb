#include "formats/rules/inlining.hpp"

#include "formats/rules/code.hpp"
#include "formats/rules/primitives.hpp"

namespace rc {
namespace {

constexpr int kMostOperands = 24;
constexpr size_t kLongestInlined = 96;
/// Jumps have to fit their operand, whatever a pack holds.
constexpr size_t kLongestFlat = 1 << 20;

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
    if ((opcode >= O::add && opcode <= O::at_least) || (opcode >= O::bit_and && opcode <= O::shift_right))
        return StackUse{2, 1};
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
        case O::or_else:
        case O::select:
        case O::wait: return StackUse{1, 0};
        case O::load_player:
        case O::load_npc:
        case O::negate:
        case O::logical_not: return StackUse{1, 1};
        case O::store_player:
        case O::store_npc:
        case O::schedule: return StackUse{2, 0};
        case O::jump: return StackUse{};
        case O::choose: return StackUse{operation.count, 0};
        case O::primitive:
            if (operation.count > kMostArguments) return std::nullopt;
            return StackUse{operation.count, 1};
        case O::routine:
            if (operation.count < 1 || operation.count > kLocalsPerFrame + 1) return std::nullopt;
            return StackUse{operation.count, 1};
        default: return std::nullopt;
    }
}

/// Whether it can suspend a script, or do more than read the world. Calls and loops are looked at apart.
bool keeps_from_inlining(Operation operation) {
    if (operation.opcode != Opcode::primitive)
        return operation.opcode == Opcode::wait || operation.opcode == Opcode::schedule;
    const auto family = static_cast<Family>(operation.operand / kFamilySize);
    return (family != Family::core && family != Family::encounters) ||
           primitive_numbered(operation.operand)->has_effect();
}

/// Behind the script that it encloses, if any.
size_t place_after(std::span<const Operation> script, size_t at) {
    return at + 1 + (encloses_script(script[at].opcode) ? static_cast<size_t>(script[at].operand) : 0);
}

}  // namespace

Inliner::Inliner(const Content& content) : content_(content), routines_(content.routines.size()) {
    // Each round inlines one more level of calls.
    for (int round = 0; round < kMostInlinedDepth; ++round) {
        for (size_t i = 0; i < routines_.size(); ++i) {
            if (routines_[i]) continue;
            std::optional<Survey> found = survey(content_.routines[i].address);
            if (found && found->is_plain && found->length <= kLongestInlined && found->depth <= kMostInlinedDepth)
                routines_[i] = std::move(found);
        }
    }
}

std::span<const FlatOperation> Inliner::flatten(i32 address) {
    flat_.clear();
    const std::optional<Survey> found = survey(address);
    if (!found || found->length > kLongestFlat) return {};
    copy(*found, 0);
    add({}, *std::to_address(found->script.end()));
    return flat_;
}

/// None unless every jump stays inside, and the stack is as high on every way to an instruction.
std::optional<Inliner::Survey> Inliner::survey(i32 address) const {
    const std::span<const Operation> script = script_at(content_, address);
    for (size_t at = 0; at < script.size(); at = place_after(script, at)) {
        if (!stack_use_of(script[at])) return std::nullopt;
    }
    Survey found{.script = script, .notes = std::vector<Survey::Note>(script.size() + 1), .length = script.size()};
    // For each value on the stack, the `self` that has pushed it, if that is certain.
    std::array<Survey::Note*, kMostOperands + 1> selves{};
    int height = 0;
    for (size_t at = 0;; at = place_after(script, at)) {
        Survey::Note& note = found.notes[at];
        if (note.height) {
            if (script[at - 1].opcode != Opcode::jump && *note.height != height) return std::nullopt;
            height = *note.height;
            // One that was pushed after the jump is not there on every way.
            const auto is_later = [&](const Survey::Note* self) {
                return self != nullptr && std::cmp_greater(self - found.notes.data(), note.source);
            };
            std::ranges::replace_if(selves, is_later, nullptr);
            selves[static_cast<size_t>(height)] = nullptr;
        }
        if (at == script.size()) break;
        const Operation operation = script[at];
        const StackUse use = stack_use_of(operation).value_or(StackUse());
        if (use.pops > height || height - use.pops + use.pushes > kMostOperands) return std::nullopt;
        height += use.pushes - use.pops;
        Survey::Note*& top = selves[static_cast<size_t>(height)];
        if (operation.opcode == Opcode::routine) note_call(found, note, top, operation);
        if (keeps_from_inlining(operation)) found.is_plain = false;
        if (!note_jumps(found, at, height)) return std::nullopt;
        if (use.pushes > 0) top = operation.opcode == Opcode::self ? &note : nullptr;
    }
    found.has_result = height == 1;
    found.is_plain = found.is_plain && height <= 1;
    return found;
}

/// A call on `self` leaves `self` and `target` as they are.
void Inliner::note_call(Survey& found, Survey::Note& call, Survey::Note* self, Operation operation) const {
    const std::optional<Survey>& callee = routines_[static_cast<size_t>(operation.operand)];
    if (!callee || self == nullptr) return void(found.is_plain = false);
    call.is_left_out = self->is_left_out = true;
    found.length += callee->length;
    found.depth = std::max(found.depth, callee->depth + 1);
}

bool Inliner::note_jumps(Survey& found, size_t at, int height) {
    const auto note = [&](i64 skipped, int then) {
        const auto to = static_cast<size_t>(static_cast<i64>(at) + 1 + skipped);
        if (to >= found.notes.size()) return false;
        found.notes[to].source = std::min(found.notes[to].source, at);
        return std::exchange(found.notes[to].height, then).value_or(then) == then;
    };
    const Operation operation = found.script[at];
    for (size_t way = 0; way < ways_of(operation); ++way) {
        if (!note(static_cast<i64>(way), height)) return false;
    }
    if (!is_jump(operation.opcode)) return true;
    const bool keeps_value = operation.opcode >= Opcode::and_then;
    if (operation.operand < 0 && (keeps_value || height != 0)) return false;
    if (operation.operand < 0) found.is_plain = false;
    return note(operation.operand, height + (keeps_value ? 1 : 0));
}

void Inliner::add(Operation operation, const Operation& origin) {
    flat_.push_back({operation, static_cast<i32>(&origin - content_.code.data())});
}

void Inliner::inline_call(const Operation& call, i32 first_local) {
    const Survey& callee = routines_[static_cast<size_t>(call.operand)].value();
    const i32 arguments = call.count - 1;
    for (i32 i = arguments; i-- > 0;) add({Opcode::store_local, 0, first_local + i}, call);
    for (i32 i = arguments; std::cmp_less(i, kLocalsPerFrame); ++i) {
        const auto loads = [&](Operation one) { return one.opcode == Opcode::load_local && one.operand == i; };
        if (std::ranges::none_of(callee.script, loads)) continue;
        add({Opcode::push}, call);
        add({Opcode::store_local, 0, first_local + i}, call);
    }
    copy(callee, first_local);
    if (!callee.has_result) add({Opcode::push}, call);
}

/// All but its `end`.
void Inliner::copy(const Survey& found, i32 first_local) {
    // A jump into an enclosed script leads nowhere.
    std::vector<i32> places(found.notes.size(), -1);
    // The places of its own jumps, whose operands are places in the script at first.
    std::vector<size_t> jumps;
    const auto add_jump = [&](Opcode opcode, size_t at, size_t skipped) {
        jumps.push_back(flat_.size());
        add({opcode, 0, static_cast<i32>(at + 1 + skipped)}, found.script[at]);
    };
    for (size_t at = 0; at < found.script.size(); at = place_after(found.script, at)) {
        Operation operation = found.script[at];
        places[at] = static_cast<i32>(flat_.size());
        if (is_of_local(operation.opcode)) operation.operand += first_local;
        if (is_jump(operation.opcode)) {
            add_jump(operation.opcode, at, static_cast<size_t>(operation.operand));
        } else if (!found.notes[at].is_left_out) {
            add(operation, found.script[at]);
        } else if (operation.opcode == Opcode::routine) {
            inline_call(found.script[at], first_local + i32{kLocalsPerFrame});
        }
        for (size_t way = 0; way < ways_of(operation); ++way) add_jump(Opcode::jump, at, way);
    }
    places.back() = static_cast<i32>(flat_.size());
    for (const size_t jump : jumps) flat_[jump].operand = places[static_cast<size_t>(flat_[jump].operand)];
}

}  // namespace rc
