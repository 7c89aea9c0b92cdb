#pragma once

// Pieces that several definition types have in common.

#include "formats/assets/ids.hpp"
#include "formats/assets/opcode_table.hpp"

namespace rc {

/// The name of a definition that has none.
inline constexpr std::string_view kNoName = "null";

/// A right-click menu, slot by slot.
using Options = std::array<std::optional<std::string>, 5>;
/// The client treats the option "Hidden" as no option.
Options without_hidden(Options options);

/// [from, to] pairs of colours or of textures.
using Swaps = std::vector<std::array<u16, 2>>;

/// A script value: an int or a long, or a string.
using Value = std::variant<i64, std::string>;
void from_json(JsonView view, Value& value);

/// What a Value is stored as.
enum class ValueType : u8 { int32, int64, text };
RC_ENUM_NAMES(ValueType, "int", "long", "string");
/// The storage of a script type, by the type's number.
ValueType storage_of(i32 type);

struct ParamValue {
    i32 param = 0;
    ValueType type = ValueType::int32;
    Value value;

    RC_FIELDS(ParamValue, param, type, value);
};
using Params = std::vector<ParamValue>;

struct SubOption {
    i32 option = 0;
    i32 sub_option = 0;
    std::string text;

    RC_FIELDS(SubOption, option, sub_option, text);
};

/// An option that is shown while a variable is within a range. `sub_option` is -1 for a main option.
struct ConditionalOption {
    i32 option = 0;
    i32 sub_option = -1;
    VarpId varp;
    VarbitId varbit;
    i32 least = 0;
    i32 most = 0;
    std::string text;

    RC_FIELDS(ConditionalOption, option, sub_option, varp, varbit, least, most, text);
};

namespace wire {

inline constexpr auto swaps = list(uint8, every(uint16));
/// The list's length is stored less one.
inline constexpr auto morph_list = list(plus(-1, uint8), id16);

void value_as(Io& io, ValueType type, Value& value);
void params(Io& io, Params& values);
void sound_fade(Io& io, std::array<i32, 4>& fade);
void conditional_option(Io& io, ConditionalOption& option);
void conditional_sub_option(Io& io, ConditionalOption& option);

}  // namespace wire

/// Opcodes 40 and 41. `listing` are the builds that have them.
template <class T>
void describe_swaps(OpcodeTable& table, T& record, Builds listing = {}) {
    table.add(40, listing, wire::swaps, RC_FIELD(recolours));
    table.add(41, kOldSchool, wire::swaps, RC_FIELD(retextures));
}

/// The kits and spotanims of revision 317 have an opcode for each colour: 40 to 45 from, and 50 to 55 to.
void describe_single_swaps(OpcodeTable& table, Swaps& recolours);

/// The two opcodes that let a variable choose another definition, without and with a fallback.
template <class T>
void describe_morphs(OpcodeTable& table, T& record, int plain, int with_default) {
    using namespace wire;
    table.add(plain, each(id16, id16, morph_list), RC_FIELD(morph_varbit), RC_FIELD(morph_varp), RC_FIELD(morphs));
    table.add(with_default, kOldSchool, each(id16, id16, id16, morph_list), RC_FIELD(morph_varbit),
              RC_FIELD(morph_varp), RC_FIELD(morph_default), RC_FIELD(morphs));
}

/// Build 237's three further kinds of option, from opcode `first` up.
template <class T>
void describe_further_options(OpcodeTable& table, T& record, int first) {
    using namespace wire;
    table.add_repeated(first, since(237), fields(uint8, uint8, text), RC_FIELD(sub_options));
    table.add_repeated(first + 1, since(237), conditional_option, RC_FIELD(conditional_options));
    table.add_repeated(first + 2, since(237), conditional_sub_option, RC_FIELD(conditional_sub_options));
}

}  // namespace rc
