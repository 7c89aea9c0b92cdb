#include "formats/compile/bank_floors.hpp"

#include <set>

#include "formats/assets/name_table.hpp"
#include "formats/assets/square.hpp"

namespace rc {
namespace {

/// From a booth. It keeps a bank in a castle from taking in the whole of that floor.
constexpr int kFarthest = 12;

class Roofs {
public:
    explicit Roofs(const Source& source) : source_(source) {}

    /// Adds the roofed tiles that are joined to the booth's.
    void fill_from(Tile booth) {
        for (std::vector<Tile> open{booth}; !open.empty();) {
            const Tile tile = open.back();
            open.pop_back();
            if (std::max(std::abs(tile.x - booth.x), std::abs(tile.y - booth.y)) > kFarthest || !covers(tile) ||
                !tiles_.insert(tile_order(tile)).second)
                continue;
            for (int side = 0; side < 4; ++side) open.push_back(tile.moved(side_of(side).x, side_of(side).y));
        }
    }

    /// Each run of tiles to the north is a rectangle, or widens the one to its west.
    std::vector<MapArea> areas() const {
        std::vector<MapArea> all;
        for (auto next = tiles_.begin(); next != tiles_.end();) {
            const Tile first = tile_in_value(static_cast<i32>(*next));
            Tile last = first;
            while (++next != tiles_.end() && *next == tile_order(last.moved(0, 1))) last = last.moved(0, 1);
            const auto western = std::ranges::find_if(all, [&](const MapArea& area) {
                return area.levels[0] == first.level && area.corners[0].y == first.y &&
                       area.corners[1] == last.moved(-1, 0).point();
            });
            if (western != all.end()) {
                western->corners[1] = last.point();
            } else {
                all.push_back(
                    {"Bank", AreaKind::no_fires, {static_cast<u8>(first.level)}, {first.point(), last.point()}});
            }
        }
        return all;
    }

private:
    bool covers(Tile tile) {
        if (!tile.in_world()) return false;
        const SquareId id = SquareId::of(tile.point());
        const auto [entry, is_new] = terrains_.try_emplace(id);
        if (is_new) entry->second = source_.square(id).terrain;
        return entry->second &&
               (entry->second->at(tile.level, tile.x % kSquareSize, tile.y % kSquareSize).flags & kTileUnderRoof) != 0;
    }

    const Source& source_;
    std::map<SquareId, std::optional<Terrain>> terrains_;
    std::set<u32> tiles_;
};

}  // namespace

std::vector<MapArea> bank_floors(const Activities& tables, const Source& source) {
    Roofs roofs(source);
    for (const PlacedLoc& loc : tables.locs) {
        const LocKind* kind = tables.find(loc.id);
        if (kind != nullptr && !kind->options.empty() && is_same_name(kind->name, "Bank booth"))
            roofs.fill_from(loc.at);
    }
    return roofs.areas();
}

}  // namespace rc
