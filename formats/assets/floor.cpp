#include "formats/assets/floor.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, Underlay& record) {
    table.add(1, uint24, RC_FIELD(rgb));
}

void describe(OpcodeTable& table, Overlay& record) {
    table.add(1, uint24, RC_FIELD(rgb));
    table.add(2, uint8, RC_FIELD(texture));
    table.add(3, kOnly317, yes, RC_FIELD(flag_3));
    table.add(5, no, RC_FIELD(hide_underlay));
    table.add(6, kOnly317, text, RC_FIELD(debug_name));
    table.add(7, uint24, RC_FIELD(secondary_rgb));
    table.add(8, kOldSchool, yes, RC_FIELD(flag_8));
    table.add(9, kOldSchool, uint8, RC_FIELD(water));
}

template Codec make_codec<Underlay>();
template Codec make_codec<Overlay>();

}  // namespace rc
