#pragma once

// The definitions of the game's variables.

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// A player's 32-bit variable.
struct Varp {
    static constexpr Kind kKind = Kind::varp;

    /// Which of the client's own settings it drives.
    i32 client_code = 0;
    /// Only revision 317 stores these, and its client skips them.
    std::array<i32, 4> unused{};
    std::optional<std::string> debug_name;

    bool operator==(const Varp&) const = default;
};

/// Some bits of a varp.
struct Varbit {
    static constexpr Kind kKind = Kind::varbit;

    VarpId varp{0};
    /// Both are included.
    i32 low_bit = 0;
    i32 high_bit = 0;
    /// As in Varp.
    std::array<i32, 2> unused{};
    std::optional<std::string> debug_name;

    bool operator==(const Varbit&) const = default;
};

/// A variable that only the client has. String varcs and string vectors are defined the same way.
struct Varc {
    static constexpr Kind kKind = Kind::varc;

    bool persists = false;
    i32 array_type = -1;

    bool operator==(const Varc&) const = default;
};

/// A clan's variable or setting.
struct ClanVar {
    static constexpr Kind kKind = Kind::clan_var;

    std::optional<std::string> type;
    i32 lifetime = 0;
    std::string debug_name;

    bool operator==(const ClanVar&) const = default;
};

/// The variables of a group of players, and of each member.
struct VarGroup {
    static constexpr Kind kKind = Kind::var_group;

    struct Variable {
        i32 type = 0;
        Value initial;

        RC_FIELDS(Variable, type, initial);
    };

    std::vector<Variable> variables;
    std::vector<Variable> member_variables;

    bool operator==(const VarGroup&) const = default;
};

void describe(OpcodeTable& table, Varp& record);
void describe(OpcodeTable& table, Varbit& record);
void describe(OpcodeTable& table, Varc& record);
void describe(OpcodeTable& table, ClanVar& record);
void describe(OpcodeTable& table, VarGroup& record);

}  // namespace rc
