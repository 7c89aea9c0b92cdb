#include "sim/replay/loc_goal.hpp"

#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "libs/text/strings.hpp"

namespace rc {

LocGoal find_loc_goal(const Pack& pack, Names& names, std::string_view loc, Tile at) {
    std::vector<i32> wanted = parse_integer(loc) ? std::vector<i32>() : names.all_named(Kind::loc, loc);
    if (wanted.empty()) wanted = {names.resolve(Kind::loc, loc)};
    const Library library(pack);
    std::optional<LocGoal> best;
    std::vector<std::string> others;
    for (const SquareId square : SquareId::of(at.point()).with_neighbours()) {
        for (const PackedLoc& placed : pack.locs(square).value_or(std::vector<PackedLoc>())) {
            const Point corner = placed.stored_tile().point();
            if (corner.x > at.x || corner.y > at.y || placed.visual_level < 0 ||
                (at.level >= 0 && placed.visual_level != at.level))
                continue;
            const Placement& placement = placed.placement;
            const Loc* definition = library.find(placement.loc);
            if (definition == nullptr) continue;
            const Area unturned{corner, static_cast<u8>(definition->size_x), static_cast<u8>(definition->size_y)};
            const Goal goal = Goal::loc(unturned, placement.shape, placement.rotation, definition->approach_mask);
            if (!goal.area.overlaps({at.point()})) continue;
            if (!std::ranges::binary_search(wanted, placement.loc.value)) {
                others.push_back(fmt::format("{} ({})", placement.loc.value, definition->name));
            } else if (!best || placed.visual_level < best->level) {
                best = {goal, placed.visual_level};
            }
        }
    }
    if (!best)
        fail("there is no loc \"{}\" on tile {},{}{}{}", loc, at.x, at.y, others.empty() ? "" : "; it has ",
             join(others, ", "));
    return *best;
}

}  // namespace rc
