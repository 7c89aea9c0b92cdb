#include "formats/assets/variables.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

/// A type below 252 takes one byte, and any other two.
void group_variable(Io& io, VarGroup::Variable& variable) {
    constexpr int kLongForm = 252;
    const bool is_long = io.reading() ? io.in->peek() >= kLongForm : variable.type >= kLongForm;
    is_long ? plus(kLongForm << 8, uint16)(io, variable.type) : uint8(io, variable.type);
    value_as(io, storage_of(variable.type), variable.initial);
}

}  // namespace

void describe(OpcodeTable& table, Varp& record) {
    table.add(1, kOnly317, uint8, RC_FIELD(unused)[0]);
    table.add(2, kOnly317, uint8, RC_FIELD(unused)[1]);
    table.add(5, uint16, RC_FIELD(client_code));
    table.add(7, kOnly317, int32, RC_FIELD(unused)[2]);
    table.add(10, kOnly317, text, RC_FIELD(debug_name));
    table.add(12, kOnly317, int32, RC_FIELD(unused)[3]);
}

void describe(OpcodeTable& table, Varbit& record) {
    table.add(1, each(uint16, uint8, uint8), RC_FIELD(varp), RC_FIELD(low_bit), RC_FIELD(high_bit));
    table.add_each(3, kOnly317, int32, RC_FIELD(unused));
    table.add(10, kOnly317, text, RC_FIELD(debug_name));
}

void describe(OpcodeTable& table, Varc& record) {
    table.add(2, yes, RC_FIELD(persists));
    table.add(3, uint16, RC_FIELD(array_type));
}

void describe(OpcodeTable& table, ClanVar& record) {
    table.add(1, type_letter, RC_FIELD(type));
    table.add(2, uint8, RC_FIELD(lifetime));
    table.add(10, versioned_text, RC_FIELD(debug_name));
}

void describe(OpcodeTable& table, VarGroup& record) {
    table.add(7, list(uint16, group_variable), RC_FIELD(variables));
    table.add(8, list(uint16, group_variable), RC_FIELD(member_variables));
}

template Codec make_codec<Varp>();
template Codec make_codec<Varbit>();
template Codec make_codec<Varc>();
template Codec make_codec<ClanVar>();
template Codec make_codec<VarGroup>();

}  // namespace rc
