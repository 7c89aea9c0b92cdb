#include "formats/assets/overheads.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, Hitsplat& record) {
    table.add(1, big_id, RC_FIELD(font));
    table.add(2, uint24, RC_FIELD(text_rgb));
    table.add_each(3, {}, big_id, RC_FIELD(sprites));
    table.add(7, int16, RC_FIELD(drift)[0]);
    table.add(8, versioned_text, RC_FIELD(format));
    table.add(9, uint16, RC_FIELD(duration));
    table.add(10, int16, RC_FIELD(drift)[1]);
    table.add(11, constant(0), RC_FIELD(fade_start));
    table.add(12, uint8, RC_FIELD(replace_mode));
    table.add(13, int16, RC_FIELD(text_offset));
    table.add(14, uint16, RC_FIELD(fade_start));
    describe_morphs(table, record, 17, 18);
}

void describe(OpcodeTable& table, HealthBar& record) {
    table.add(1, uint16, RC_FIELD(value_1));
    table.add(2, uint8, RC_FIELD(show_priority));
    table.add(3, uint8, RC_FIELD(hide_priority));
    table.add(4, constant(0), RC_FIELD(fade_start));
    table.add(5, uint16, RC_FIELD(duration));
    table.add(6, uint8, RC_FIELD(value_6));
    table.add(7, big_id, RC_FIELD(full_sprite));
    table.add(8, big_id, RC_FIELD(empty_sprite));
    table.add(11, uint16, RC_FIELD(fade_start));
    table.add(14, uint8, RC_FIELD(segments));
    table.add(15, uint8, RC_FIELD(padding));
}

template Codec make_codec<Hitsplat>();
template Codec make_codec<HealthBar>();

}  // namespace rc
