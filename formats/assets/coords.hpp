#pragma once

// World x grows east and y grows north. Levels are 0 (the ground) to 3.

#include <string>

#include "libs/base/fields.hpp"

namespace rc {

class JsonView;
class JsonWriter;

inline constexpr int kLevels = 4;
/// Tiles along a square's side.
inline constexpr int kSquareSize = 64;
/// Squares along the world's side.
inline constexpr int kWorldSquares = 256;
inline constexpr int kWorldSize = kSquareSize * kWorldSquares;

/// A place on some level. In JSON it is [x, y].
struct Point {
    i16 x = 0;
    i16 y = 0;

    constexpr Point() = default;
    constexpr Point(int east, int north) : x(static_cast<i16>(east)), y(static_cast<i16>(north)) {}

    RC_FIELDS(Point, x, y);
};

/// In JSON it is [x, y, level].
struct Tile {
    i16 x = 0;
    i16 y = 0;
    i16 level = 0;

    constexpr Tile() = default;
    constexpr Tile(int east, int north, int floor)
        : x(static_cast<i16>(east)), y(static_cast<i16>(north)), level(static_cast<i16>(floor)) {}
    constexpr Tile(Point point, int floor) : Tile(point.x, point.y, floor) {}

    constexpr Point point() const { return {x, y}; }
    constexpr Tile moved(int dx, int dy) const { return {x + dx, y + dy, level}; }
    constexpr bool in_world() const {
        return x >= 0 && x < kWorldSize && y >= 0 && y < kWorldSize && level >= 0 && level < kLevels;
    }

    RC_FIELDS(Tile, x, y, level);
};

/// A map square, or "region": x times 256, plus y. Square 50,53 starts at tile 3200,3392.
struct SquareId {
    u16 value = 0;

    static constexpr SquareId at(int x, int y) { return {static_cast<u16>(x << 8 | y)}; }
    static constexpr SquareId of(Point tile) { return at(tile.x / kSquareSize, tile.y / kSquareSize); }

    constexpr int x() const { return value >> 8; }
    constexpr int y() const { return value & 0xFF; }
    constexpr Point origin() const { return {x() * kSquareSize, y() * kSquareSize}; }
    /// None beyond the world's edge.
    std::optional<SquareId> moved(int dx, int dy) const;
    /// This square and those that touch it.
    std::vector<SquareId> with_neighbours() const;

    constexpr auto operator<=>(const SquareId&) const = default;
};

/// A choice of squares, as `--regions` gives it. With nothing added, it holds them all.
class Regions {
public:
    /// Takes "48,51:52,55" (a block), "50,53" or "12853".
    void add(std::string_view text);
    void add(SquareId corner, SquareId opposite);

    bool is_all() const { return blocks_.empty(); }
    bool contains(SquareId square) const;
    /// Those of `present` that are chosen. Fails if some block has none of them.
    std::vector<SquareId> select(std::span<const SquareId> present) const;

private:
    std::vector<std::pair<SquareId, SquareId>> blocks_;
};

/// "3200,3392,0" and "50,53", as on the command line.
std::string to_string(Tile tile);
std::string to_string(SquareId square);

void to_json(JsonWriter& out, Point point);
void to_json(JsonWriter& out, Tile tile);
void from_json(JsonView view, Point& point);
void from_json(JsonView view, Tile& tile);

}  // namespace rc
