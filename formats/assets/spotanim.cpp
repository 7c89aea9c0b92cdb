#include "formats/assets/spotanim.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, Spotanim& record) {
    table.add(1, before(237), uint16, RC_FIELD(model));
    table.add(2, uint16, RC_FIELD(seq));
    table.add(3, since(237), int32, RC_FIELD(model));
    table.add_each(4, {}, uint16, RC_FIELD(scale));
    table.add(6, uint16, RC_FIELD(rotation));
    table.add(7, uint8, RC_FIELD(ambient));
    table.add(8, uint8, RC_FIELD(contrast));
    table.add(9, Builds{230, 230}, text, RC_FIELD(debug_name));
    table.add(10, since(238), no, RC_FIELD(turns_with_owner));
    describe_single_swaps(table, RC_FIELD(recolours));
    describe_swaps(table, record, kOldSchool);
    table.add(42, since(241), uint16, RC_FIELD(recolour_all));
}

template Codec make_codec<Spotanim>();

}  // namespace rc
