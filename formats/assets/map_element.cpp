#include "formats/assets/map_element.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

void polygon(Io& io, std::optional<MapElement::Polygon>& shape) {
    if (!present(io, shape, true)) return;
    length(uint8)(io, shape->corners, shape->edges);
    fields(every(every(int16)), int32, list(uint8, int32), every(int8))(io, *shape);
}

}  // namespace

void describe(OpcodeTable& table, MapElement& record) {
    table.add(1, big_id, RC_FIELD(sprite));
    table.add(2, big_id, RC_FIELD(hover_sprite));
    table.add(3, text, RC_FIELD(text));
    table.add(4, uint24, RC_FIELD(text_rgb));
    table.add(5, uint24, RC_FIELD(hover_rgb));
    table.add(6, uint8, RC_FIELD(text_size));
    table.add(7, uint8, RC_FIELD(shown_on));
    table.add(8, uint8, RC_FIELD(randomises_position));
    table.add_each(10, {}, text, RC_FIELD(options));
    table.add(15, polygon, RC_FIELD(polygon));
    table.add(16, yes, RC_FIELD(flag_16));
    table.add(17, text, RC_FIELD(menu_name));
    table.add(18, big_id, RC_FIELD(value_18));
    table.add(19, uint16, RC_FIELD(category));
    table.add(21, int32, RC_FIELD(value_21));
    table.add(22, int32, RC_FIELD(value_22));
    table.add(23, every(uint8), RC_FIELD(values_23));
    table.add(24, every(int16), RC_FIELD(values_24));
    table.add(25, big_id, RC_FIELD(value_25));
    table.add(28, uint8, RC_FIELD(value_28));
    table.add_each(29, {}, uint8, RC_FIELD(alignment));
}

template Codec make_codec<MapElement>();

}  // namespace rc
