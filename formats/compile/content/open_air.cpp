#include "formats/compile/content/open_air.hpp"

namespace rc {

bool OpenAir::contains(Tile tile) {
    // The largest place above the ground that build 237 encloses has 28,234.
    constexpr size_t kMostEnclosed = 65536;
    if (tile.level == 0 || !map_.is_loaded(tile)) return false;
    const auto [own, is_new] = searches_.emplace(tile_value(tile), is_open_.size());
    if (!is_new) return is_open_[own->second];
    const size_t search = is_open_.size();
    bool is_open = false;
    std::vector<Tile> tiles{tile};
    for (size_t next = 0; next < tiles.size() && !is_open; ++next) {
        for (int rotation = 0; rotation < 4; ++rotation) {
            const Point side = side_of(rotation);
            const Tile to = tiles[next].moved(side.x, side.y);
            if (map_.has_any(to.x, to.y, to.level, kSolid | wall_toward(-side.x, -side.y))) continue;
            const auto [found, is_first] = searches_.emplace(tile_value(to), search);
            if (is_first) tiles.push_back(to);
            is_open = is_open || tiles.size() > kMostEnclosed || (found->second != search && is_open_[found->second]);
        }
    }
    is_open_.push_back(is_open);
    return is_open;
}

void remove_ways_into_the_air(Activities& tables, OpenAir& air, GapLog& gaps) {
    const auto ends_in_it = [&](const auto& row) {
        if (!air.contains(row.to)) return false;
        gaps.add({GapType::misfit, "the transport to " + to_string(row.to),
                  "no walls enclose its end, so a player could walk on air from there", row.to});
        return true;
    };
    std::erase_if(tables.transports, ends_in_it);
    std::erase_if(tables.stops, ends_in_it);
}

}  // namespace rc
