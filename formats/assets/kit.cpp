#include "formats/assets/kit.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, Kit& record) {
    table.add(1, uint8, RC_FIELD(body_part));
    table.add(2, before(237), list(uint8, uint16), RC_FIELD(models));
    table.add(3, no, RC_FIELD(selectable));
    table.add(5, since(237), list(uint8, int32), RC_FIELD(models));
    describe_single_swaps(table, RC_FIELD(recolours));
    describe_swaps(table, record, kOldSchool);
    table.add_each(60, before(237), uint16, RC_FIELD(head_models));
    table.add_each(65, before(237), uint16, RC_FIELD(further_head_models));
    table.add_each(70, since(237), int32, RC_FIELD(head_models));
    table.add_each(75, since(237), int32, RC_FIELD(further_head_models));
}

template Codec make_codec<Kit>();

}  // namespace rc
