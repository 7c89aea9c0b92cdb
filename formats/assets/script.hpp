#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// In JSON it is [opcode, operand].
struct Instruction {
    i32 opcode = 0;
    Value operand;

    bool operator==(const Instruction&) const = default;
};
/// Whether an opcode's operand is one byte. It is 0 in most of these, and else says which active component is meant.
bool takes_byte(i32 opcode);

void to_json(JsonWriter& out, const Instruction& instruction);
void from_json(JsonView view, Instruction& instruction);

/// A compiled ClientScript 2 script.
struct Script {
    static constexpr Kind kKind = Kind::script;

    std::string name;
    /// How many ints, strings and longs.
    std::array<i32, 3> locals{};
    std::array<i32, 3> arguments{};
    std::vector<Instruction> instructions;
    /// Each has [value, jump] pairs.
    std::vector<std::vector<std::array<i32, 2>>> switches;

    RC_FIELDS(Script, name, locals, arguments, instructions, switches);
};

void transfer(Io& io, Script& script);

}  // namespace rc
