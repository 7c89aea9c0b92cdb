#include "formats/compile/content/ladders.hpp"

#include <set>

#include "formats/compile/content/scenery.hpp"

namespace rc {
namespace {

/// A cellar lies so far north of what is above it.
constexpr int kCellarOffset = 6400;
constexpr u8 kClimbingTicks = 2;

class Ladders {
public:
    Ladders(Activities& tables, OpenAir& air) : tables_(tables), map_(air.map()), air_(air) {
        for (const Transport& row : tables.transports) {
            if (row.loc) served_.emplace(tile_value(row.loc.at), row.option);
        }
    }

    /// `rise` is 1 for the option that leads up, and -1 for the other.
    void add(TagId option, TagId back, int rise) {
        for (const PlacedLoc& loc : tables_.locs) {
            if (!has(loc, option) || served_.contains({tile_value(loc.at), option}) || has_script(loc, option))
                continue;
            PlacedLoc end = on_next_level(loc, back, rise);
            if (!end && loc.at.level == 0) end = on_tile(loc.at.moved(0, -rise * kCellarOffset), back);
            if (end) connect(loc, option, end);
        }
    }

private:
    bool has(const PlacedLoc& loc, TagId option) const { return is_among(tables_.find(loc.id)->options, option); }

    bool has_script(const PlacedLoc& loc, TagId option) const {
        return std::ranges::any_of(tables_.interactions, [&](const Interaction& row) {
            return row.option == option && !row.fallback && row.loc.contains(loc.id) && row.applies_at(loc.at);
        });
    }

    Point size_of(const PlacedLoc& loc) const {
        const LocKind& kind = *tables_.find(loc.id);
        return loc.rotation % 2 == 1 ? Point(kind.size_y, kind.size_x) : Point(kind.size_x, kind.size_y);
    }

    PlacedLoc on_tile(Tile tile, TagId option) const {
        for (const PlacedLoc& loc : tile.in_world() ? tables_.locs_in_column(tile) : std::span<const PlacedLoc>()) {
            if (has(loc, option)) return loc;
        }
        return {};
    }

    /// The top of a staircase is smaller than its foot, and lies over some part of it.
    PlacedLoc on_next_level(const PlacedLoc& loc, TagId option, int rise) const {
        const Tile corner(loc.at.point(), loc.at.level + rise);
        const Point size = size_of(loc);
        for (int i = 0; corner.in_world() && i < size.x * size.y; ++i) {
            const auto found = locs_near(tables_, corner.moved(i % size.x, i / size.x), 0,
                                         [&](const LocKind& kind) { return is_among(kind.options, option); });
            if (!found.empty()) return found.front();
        }
        return {};
    }

    /// The open tiles from which it can be used.
    std::vector<Tile> approaches(const PlacedLoc& loc) const {
        const Point size = size_of(loc);
        std::vector<Tile> tiles;
        for (int rotation = 0; rotation < 4; ++rotation) {
            // The mask closes the sides of the unturned loc, clockwise from the north.
            if ((tables_.find(loc.id)->approach_mask >> ((rotation - 1 - loc.rotation) & 3) & 1) != 0) continue;
            const Point side = side_of(rotation);
            const Tile first = loc.at.moved(side.x > 0 ? size.x : side.x, side.y > 0 ? size.y : side.y);
            for (int i = 0; i < (side.x != 0 ? size.y : size.x); ++i) {
                const Tile tile = side.x != 0 ? first.moved(0, i) : first.moved(i, 0);
                if (map_.is_loaded(tile) &&
                    !map_.has_any(tile.x, tile.y, tile.level, kSolid | wall_toward(-side.x, -side.y)))
                    tiles.push_back(tile);
            }
        }
        return tiles;
    }

    /// A player comes out on the side on which the player got on, if that is free.
    void connect(const PlacedLoc& ladder, TagId option, const PlacedLoc& end) {
        const std::vector<Tile> exits = approaches(end);
        for (const Tile from : exits.empty() ? exits : approaches(ladder)) {
            const Tile alike = end.at.moved(from.x - ladder.at.x, from.y - ladder.at.y);
            const Tile to = is_among(exits, alike) ? alike : exits.front();
            if (air_.contains(to)) continue;
            tables_.transports.push_back({.from = from,
                                          .to = to,
                                          .loc = ladder,
                                          .option = option,
                                          .ticks = kClimbingTicks,
                                          .is_inferred = true});
        }
    }

    Activities& tables_;
    const CollisionMap& map_;
    OpenAir& air_;
    std::set<std::pair<i32, TagId>> served_;
};

}  // namespace

void add_ladders(Activities& tables, const Content& content, OpenAir& air) {
    const TagId up = content.tag_named("climb up");
    const TagId down = content.tag_named("climb down");
    Ladders ladders(tables, air);
    ladders.add(up, down, 1);
    ladders.add(down, up, -1);
}

}  // namespace rc
