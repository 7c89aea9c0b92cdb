#include "formats/compile/content/ladders.hpp"

#include <set>

namespace rc {
namespace {

/// A cellar lies so far north of what is above it.
constexpr int kCellarOffset = 6400;
constexpr u8 kClimbingTicks = 2;

class Ladders {
public:
    Ladders(Activities& tables, const CollisionMap& map) : tables_(tables), map_(map) {
        for (const Transport& row : tables.transports) {
            if (row.loc) served_.emplace(tile_value(row.loc.at), row.option);
        }
    }

    /// `ends(tile)` gives the tiles on which the other end may be.
    template <class Ends>
    void add(TagId option, TagId back, Ends&& ends) {
        if (!option || !back) return;
        for (const PlacedLoc& loc : tables_.locs) {
            if (!is_ladder(loc, option) || served_.contains({tile_value(loc.at), option}) || has_script(loc, option))
                continue;
            for (const Tile end : ends(loc.at)) {
                if (!end.in_world()) continue;
                const auto there = tables_.locs_in_column(end);
                if (std::ranges::none_of(there, [&](const PlacedLoc& one) { return is_ladder(one, back); })) continue;
                connect(loc, option, end);
                break;
            }
        }
    }

private:
    bool is_ladder(const PlacedLoc& loc, TagId option) const {
        const LocKind* kind = tables_.find(loc.id);
        return kind != nullptr && kind->size_x == 1 && kind->size_y == 1 && is_among(kind->options, option);
    }

    bool has_script(const PlacedLoc& loc, TagId option) const {
        return std::ranges::any_of(tables_.interactions, [&](const Interaction& row) {
            return row.option == option && !row.fallback && row.loc.contains(loc.id) && row.applies_at(loc.at);
        });
    }

    std::vector<Point> free_sides(Tile ladder) const {
        std::vector<Point> sides;
        for (int rotation = 0; rotation < 4; ++rotation) {
            const Point side = side_of(rotation);
            const Tile tile = ladder.moved(side.x, side.y);
            if (map_.is_loaded(tile) &&
                !map_.has_any(tile.x, tile.y, tile.level, kSolid | wall_toward(-side.x, -side.y)))
                sides.push_back(side);
        }
        return sides;
    }

    /// A player comes out on the side on which the player got on, if that is free.
    void connect(const PlacedLoc& ladder, TagId option, Tile end) {
        const std::vector<Point> exits = free_sides(end);
        if (exits.empty()) return;
        for (const Point side : free_sides(ladder.at)) {
            const Point exit = is_among(exits, side) ? side : exits.front();
            tables_.transports.push_back({.from = ladder.at.moved(side.x, side.y),
                                          .to = end.moved(exit.x, exit.y),
                                          .loc = ladder,
                                          .option = option,
                                          .ticks = kClimbingTicks,
                                          .is_inferred = true});
        }
    }

    Activities& tables_;
    const CollisionMap& map_;
    std::set<std::pair<i32, TagId>> served_;
};

}  // namespace

void add_ladders(Activities& tables, const Content& content, const CollisionMap& map) {
    const TagId up = content.tag_named("climb up");
    const TagId down = content.tag_named("climb down");
    Ladders ladders(tables, map);
    ladders.add(up, down, [](Tile at) {
        return std::array{Tile(at.point(), at.level + 1), at.level == 0 ? at.moved(0, -kCellarOffset) : kNoTile};
    });
    ladders.add(down, up, [](Tile at) {
        return std::array{at.level == 0 ? at.moved(0, kCellarOffset) : Tile(at.point(), at.level - 1)};
    });
}

}  // namespace rc
