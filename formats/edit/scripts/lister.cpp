#include <set>

#include "formats/edit/scripts/listing.hpp"
#include "libs/json/writer.hpp"

namespace rc::cs2 {
namespace {

/// Whether each switch has a table of its own, in order. Only then can its cases stand under it.
bool has_plain_switches(const Script& script) {
    i64 next = 0;
    for (const Instruction& instruction : script.instructions) {
        if (instruction.opcode == kSwitch && std::get<i64>(instruction.operand) != next++) return false;
    }
    return next == std::ssize(script.switches);
}

/// Labels are numbered in order. A jump out of the script stays a number.
class Labels {
public:
    Labels(const Script& script, bool has_cases) {
        for (size_t at = 0; at < script.instructions.size(); ++at) {
            const auto& [opcode, operand] = script.instructions[at];
            if (is_branch(opcode)) add(script, at, std::get<i64>(operand));
            if (opcode != kSwitch || !has_cases) continue;
            for (const auto& [value, jump] : script.switches[static_cast<size_t>(std::get<i64>(operand))])
                add(script, at, jump);
        }
        int next = 0;
        for (auto& [target, number] : numbers_) number = ++next;
    }

    std::string of_jump(size_t from, i64 jump) const {
        const auto found = numbers_.find(static_cast<i64>(from) + 1 + jump);
        return found != numbers_.end() ? fmt::format("L{}", found->second) : std::to_string(jump);
    }

    std::string line_before(size_t at) const {
        const auto found = numbers_.find(static_cast<i64>(at));
        return found != numbers_.end() ? fmt::format("L{}:\n", found->second) : "";
    }

private:
    void add(const Script& script, size_t from, i64 jump) {
        const i64 target = static_cast<i64>(from) + 1 + jump;
        if (target >= 0 && target < std::ssize(script.instructions)) numbers_[target];
    }

    std::map<i64, int> numbers_;
};

std::string heading_of(i32 id, const Script& script, bool has_cases) {
    std::string text = fmt::format("// Script {}. The counts are of ints, strings and longs.\n", id);
    if (!script.name.empty()) text += fmt::format(".name {}\n", json_text(script.name));
    text += fmt::format(".arguments {} {} {}\n", script.arguments[0], script.arguments[1], script.arguments[2]);
    text += fmt::format(".locals {} {} {}\n", script.locals[0], script.locals[1], script.locals[2]);
    for (size_t table = 0; !has_cases && table < script.switches.size(); ++table) {
        text += ".table";
        for (const auto& [value, jump] : script.switches[table]) text += fmt::format(" {} {}", value, jump);
        text += '\n';
    }
    return text + '\n';
}

}  // namespace

std::string Lister::value_text(std::optional<Kind> kind, i32 value) const {
    return kind ? symbols_.name_of(*kind, value) : std::to_string(value);
}

std::string Lister::list(i32 id, const Script& script) const {
    const bool has_cases = has_plain_switches(script);
    const Labels labels(script, has_cases);
    std::string text = heading_of(id, script, has_cases);
    for (size_t at = 0; at < script.instructions.size(); ++at) {
        const auto& [opcode, operand] = script.instructions[at];
        text += labels.line_before(at) + "    " + commands_.mnemonic(opcode);
        const i64 number = opcode == kPushString ? 0 : std::get<i64>(operand);
        const std::optional<Kind> kind =
            opcode == kPushInt || opcode == kSwitch ? types_.of_instruction(id, at) : operand_kind(opcode);
        if (opcode == kPushString || opcode == kPushLong) {
            text += ' ' + json_text(operand);
        } else if (is_branch(opcode)) {
            text += ' ' + labels.of_jump(at, number);
        } else if (opcode == kSwitch && has_cases) {
            for (const auto& [value, jump] : script.switches[static_cast<size_t>(number)])
                text += fmt::format("\n        case {} {}", value_text(kind, value), labels.of_jump(at, jump));
        } else if (number != 0 || !takes_byte(opcode)) {
            text += ' ' + value_text(opcode == kSwitch ? std::nullopt : kind, static_cast<i32>(number));
        }
        text += '\n';
    }
    return text;
}

}  // namespace rc::cs2
