#include "formats/assets/world_entity.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void describe(OpcodeTable& table, WorldEntity& record) {
    table.add(2, uint8, RC_FIELD(main_level));
    table.add_each(4, {}, int16, RC_FIELD(pivot));
    table.add_each(6, {}, int16, RC_FIELD(bounds_offset));
    table.add_each(8, {}, uint16, RC_FIELD(bounds_size));
    table.add(12, text, RC_FIELD(name));
    table.add(14, yes, RC_FIELD(interactive));
    table.add_each(15, {}, text, RC_FIELD(options));
    table.add(20, uint16, RC_FIELD(category));
    table.add(23, uint8, RC_FIELD(click_target));
    table.add(24, uint8, RC_FIELD(contents_mode));
    table.add(25, uint16, RC_FIELD(seq));
    table.add(26, big_id, RC_FIELD(minimap_sprite));
    table.add(27, uint16, RC_FIELD(hidden_colour));
}

template Codec make_codec<WorldEntity>();

}  // namespace rc
