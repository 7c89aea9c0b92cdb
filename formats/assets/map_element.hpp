#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// An icon or a label on the maps. Fields that are named by their opcode have no known meaning.
struct MapElement {
    static constexpr Kind kKind = Kind::map_element;

    struct Polygon {
        std::vector<std::array<i32, 2>> corners;
        i32 fill = 0;
        std::vector<i32> edge_colours;
        /// For each corner, which of the colours its edge has.
        std::vector<i32> edges;

        RC_FIELDS(Polygon, corners, fill, edge_colours, edges);
    };

    SpriteId sprite;
    SpriteId hover_sprite;
    std::optional<std::string> text;
    i32 text_rgb = 0;
    i32 hover_rgb = -1;
    i32 text_size = 0;
    /// 1 on the world map, 2 on the minimap.
    i32 shown_on = 1;
    i32 randomises_position = -1;
    Options options;
    std::optional<Polygon> polygon;
    bool flag_16 = false;
    std::optional<std::string> menu_name;
    i32 value_18 = -1;
    i32 category = -1;
    i32 value_21 = 0;
    i32 value_22 = 0;
    std::array<i32, 3> values_23{};
    std::array<i32, 2> values_24{};
    i32 value_25 = -1;
    i32 value_28 = -1;
    /// Horizontal and vertical: 0 start, 1 centre, 2 end.
    std::array<i32, 2> alignment{1, 1};

    bool operator==(const MapElement&) const = default;
};

void describe(OpcodeTable& table, MapElement& record);

}  // namespace rc
