#pragma once

// What is known of ClientScript 2's commands, and of the types that scripts, enums, params and the database share.

#include <map>

#include "formats/assets/kind.hpp"

namespace rc::cs2 {

enum Opcode {
    kPushInt = 0,
    kPushVarp = 1,
    kPopVarp = 2,
    kPushString = 3,
    kReturn = 21,
    kPushLocal = 33,
    kPopLocal = 34,
    kDiscard = 38,
    kCall = 40,
    kPushVarc = 42,
    kPopVarc = 43,
    kSwitch = 60,
    kPushLong = 61,
    kPushNull = 63,
    kFirstCommand = 100,
};

/// Whether its operand is a jump, counted from the next instruction.
bool is_branch(i32 opcode);
/// The kind of record that an instruction's operand always names.
std::optional<Kind> operand_kind(i32 opcode);

/// The kind of record whose ids a type holds. Enums and params name a type by a letter, and the database by a number.
std::optional<Kind> kind_of_letter(std::string_view letter);
std::optional<Kind> kind_of_type(i32 type);

struct CommandInfo {
    std::string_view name;
    /// As commands.txt has them.
    std::vector<std::string_view> takes;
    std::vector<std::string_view> gives;
};

/// The commands of one build.
class Commands {
public:
    explicit Commands(Build build);

    /// Null if it is unknown.
    const CommandInfo* find(i32 opcode) const;
    /// Each opcode has its own. One that is unknown is "op_1234".
    std::string mnemonic(i32 opcode) const;
    /// Fails with the near matches.
    i32 opcode_of(std::string_view mnemonic) const;

private:
    std::map<i32, CommandInfo> by_opcode_;
    std::map<std::string_view, i32> by_name_;
};

}  // namespace rc::cs2
