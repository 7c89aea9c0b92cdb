#pragma once

#include "formats/assets/coords.hpp"
#include "formats/assets/ids.hpp"
#include "formats/assets/wire.hpp"

namespace rc {

/// How a loc sits on its tile. With rotation 0, a wall is on the west side or at the north-west corner.
enum class Shape : u8 {
    wall,
    wall_post,
    wall_corner,
    wall_square_post,
    decor,
    decor_outside,
    decor_diagonal_outside,
    decor_diagonal_inside,
    decor_diagonal_both,
    wall_diagonal,
    centrepiece,
    centrepiece_diagonal,
    roof,
    roof_diagonal_edged,
    roof_diagonal,
    roof_inner_corner,
    roof_outer_corner,
    roof_flat,
    roof_edge,
    roof_edge_diagonal,
    roof_edge_corner,
    roof_edge_square_corner,
    floor_decor,
};

constexpr bool is_wall(Shape shape) {
    return shape <= Shape::wall_square_post;
}

constexpr bool is_wall_decor(Shape shape) {
    return shape >= Shape::decor && shape <= Shape::decor_diagonal_both;
}

constexpr bool is_roof(Shape shape) {
    return shape >= Shape::roof && shape <= Shape::roof_edge_square_corner;
}

/// One loc on the map. In JSON it is [loc, level, x, y, shape, rotation].
struct Placement {
    LocId loc;
    /// As it is stored, with no regard to bridges.
    u8 level = 0;
    /// Its south-west tile within the square.
    u8 x = 0;
    u8 y = 0;
    Shape shape = Shape::centrepiece;
    /// Quarter turns clockwise.
    u8 rotation = 0;

    bool operator==(const Placement&) const = default;
};
void to_json(JsonWriter& out, const Placement& placement);
void from_json(JsonView view, Placement& placement);

/// All locs of a square. They are stored, and so read, in order of id and then of position.
using Placements = std::vector<Placement>;
void transfer(Io& io, Placements& placements);

}  // namespace rc
