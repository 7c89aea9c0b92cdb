#include "formats/assets/record.hpp"
#include "formats/edit/scripts/listing.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc::cs2 {
namespace {

using Words = std::span<const std::string_view>;

/// Takes the first word off. A word processor's spaces and dashes are plain by then.
std::string_view take_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text = trim(text.substr(word.size()));
    return word;
}

/// In JSON's quotes, which a comment may follow.
std::string quoted_text(std::string_view line, std::string_view word) {
    const std::string_view rest = line.substr(line.find(word) + word.size());
    if (trim(rest).empty()) fail("expected a text in quotes");
    try {
        return JsonDocument(rest).root().string();
    } catch (const Error&) {
        fail("expected a text in quotes, with \\\" for a quote in it");
    }
}

}  // namespace

class Assembler::Pass {
public:
    explicit Pass(const Assembler& assembler) : assembler_(assembler) {}

    Script run(std::string_view text) {
        for (const std::string_view line : split(text, '\n')) {
            within(fmt::format("line {}", ++line_), [&] { read_line(line); });
        }
        for (const Jump& jump : jumps_) {
            const auto label = labels_.find(jump.label);
            if (label == labels_.end()) fail("line {}: there is no label \"{:.60}\"", jump.line, jump.label);
            if (label->second == script_.instructions.size())
                fail("line {}: no instruction follows the label {}", jump.line, jump.label);
            const auto distance = static_cast<i32>(static_cast<i64>(label->second) - static_cast<i64>(jump.from) - 1);
            Value& operand = script_.instructions[jump.from].operand;
            if (jump.case_number) {
                script_.switches[static_cast<size_t>(std::get<i64>(operand))][*jump.case_number][1] = distance;
            } else {
                operand = i64{distance};
            }
        }
        if (script_.instructions.empty()) fail("it has no instructions");
        return std::move(script_);
    }

private:
    struct Jump {
        size_t line = 0;
        std::string label;
        size_t from = 0;
        std::optional<size_t> case_number;
    };

    i32 number(std::string_view word) const {
        const auto value = parse_integer(word);
        if (value && (*value < INT32_MIN || *value > INT32_MAX)) fail("{} does not fit an int", word);
        return value ? static_cast<i32>(*value) : assembler_.symbols_.id_of(word);
    }

    /// A label's distance is filled in at the end.
    i32 jump(std::string_view word, size_t from, std::optional<size_t> case_number) {
        if (parse_integer(word)) return number(word);
        jumps_.push_back({line_, std::string(word), from, case_number});
        return 0;
    }

    void read_line(std::string_view line) {
        const std::string plain = plain_typography(line.substr(0, line.find("//")));
        std::vector<std::string_view> words;
        for (std::string_view rest = trim(plain); !rest.empty();) words.push_back(take_word(rest));
        if (!words.empty() && words.front().ends_with(':')) {
            const std::string_view label = words.front().substr(0, words.front().size() - 1);
            if (!labels_.emplace(label, script_.instructions.size()).second)
                fail("the label {:.60} is there twice", label);
            line.remove_prefix(line.find(':') + 1);
            words.erase(words.begin());
        }
        if (words.empty()) return;
        const Words operands = Words(words).subspan(1);
        if (words.front().starts_with('.')) return read_setting(line, words.front(), operands);
        lower_case(words.front()) == "case" ? read_case(operands) : read_instruction(line, words.front(), operands);
    }

    void read_setting(std::string_view line, std::string_view word, Words operands) {
        const std::string name = lower_case(word);
        if (name == ".name") {
            script_.name = quoted_text(line, word);
        } else if (name == ".table") {
            if (operands.size() % 2 != 0) fail("expected pairs of a value and a jump");
            auto& table = script_.switches.emplace_back();
            for (size_t i = 0; i < operands.size(); i += 2)
                table.push_back({number(operands[i]), number(operands[i + 1])});
        } else if (name == ".arguments" || name == ".locals") {
            if (operands.empty() || operands.size() > 3)
                fail("expected up to three counts: of ints, strings and longs");
            for (size_t i = 0; i < operands.size(); ++i)
                (name == ".locals" ? script_.locals : script_.arguments)[i] = number(operands[i]);
            check({.locals = script_.locals, .arguments = script_.arguments});
        } else {
            fail("expected .name, .arguments, .locals or .table, found {:.60}", word);
        }
    }

    void read_case(Words operands) {
        if (!takes_cases_) fail("a case has to follow a switch");
        if (operands.size() != 2) fail("expected: case VALUE LABEL");
        auto& table = script_.switches.back();
        table.push_back({number(operands[0]), jump(operands[1], script_.instructions.size() - 1, table.size())});
    }

    void read_instruction(std::string_view line, std::string_view word, Words operands) {
        const i32 opcode = assembler_.commands_.opcode_of(word);
        takes_cases_ = opcode == kSwitch && operands.empty();
        Instruction instruction{opcode, i64{0}};
        if (opcode == kPushString) {
            instruction.operand = quoted_text(line, word);
        } else if (takes_cases_) {
            instruction.operand = i64{std::ssize(script_.switches)};
            script_.switches.emplace_back();
        } else if (operands.size() > 1 || (operands.empty() && !takes_byte(opcode))) {
            fail("{} takes one operand, not {}", word, operands.size());
        } else if (opcode == kPushLong && parse_integer(operands[0])) {
            instruction.operand = *parse_integer(operands[0]);
        } else if (!operands.empty()) {
            instruction.operand =
                i64{is_branch(opcode) ? jump(operands[0], script_.instructions.size(), {}) : number(operands[0])};
            check_operand(opcode, std::get<i64>(instruction.operand), operands[0]);
        }
        check({.instructions = {instruction}, .switches = decltype(Script::switches)(takes_cases_ ? 1 : 0)});
        script_.instructions.push_back(std::move(instruction));
    }

    void check_operand(i32 opcode, i64 operand, std::string_view word) const {
        if (const auto kind = operand_kind(opcode);
            kind && !parse_integer(word) && kind_called(split(word, '.')[0])->kind != kind)
            fail("{:.60} is no {}", word, info_of(*kind).singular);
        constexpr std::array<i32, 3> kLocalPushes = {kPushLocal, 35, 66};
        for (size_t type = 0; type < kLocalPushes.size(); ++type) {
            if ((opcode == kLocalPushes[type] || opcode == kLocalPushes[type] + 1) &&
                (operand < 0 || operand >= script_.locals[type]))
                fail("there is no local {}, since .locals gives {} of that type", operand, script_.locals[type]);
        }
    }

    /// Whether the build can store this much of a script.
    void check(const Script& part) const { encode(part, assembler_.build_); }

    const Assembler& assembler_;
    Script script_;
    size_t line_ = 0;
    bool takes_cases_ = false;
    std::map<std::string, size_t> labels_;
    std::vector<Jump> jumps_;
};

Script Assembler::assemble(std::string_view text) const {
    return Pass(*this).run(text);
}

}  // namespace rc::cs2
