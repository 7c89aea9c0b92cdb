#include "sim/agents/env/grid.hpp"

#include "sim/systems/encounter/hazards.hpp"

namespace rc {
namespace {

enum class GridLayer : u8 { solid, npc, hazard, marker };
RC_ENUM_NAMES(GridLayer, "solid", "npc", "hazard", "marker");

}  // namespace

std::vector<std::string> grid_names(int radius) {
    std::vector<std::string> names;
    if (radius == 0) return names;
    for (const std::string_view layer : enum_names(GridLayer{})) {
        for (int dy = -radius; dy <= radius; ++dy) {
            for (int dx = -radius; dx <= radius; ++dx) names.push_back(fmt::format("grid.{}.{}.{}", layer, dx, dy));
        }
    }
    return names;
}

[[gnu::noinline]] void draw_grid(const World& world, Tile middle, int radius, float* out, bool shows_unmarked) {
    const int side = 2 * radius + 1;
    const Area window = Area::square(middle.moved(-radius, -radius).point(), side);
    const auto paint = [&](GridLayer layer, Area area, float value, auto&& is_on) {
        for (int y = std::max(area.at.y, window.at.y); y <= std::min(area.north(), window.north()); ++y) {
            float* row = out + (static_cast<std::ptrdiff_t>(layer) * side + y - window.at.y) * side;
            for (int x = std::max(area.at.x, window.at.x); x <= std::min(area.east(), window.east()); ++x) {
                if (is_on(Point(x, y))) row[x - window.at.x] = std::max(row[x - window.at.x], value);
            }
        }
    };
    const LiveMap map = world.map();
    paint(GridLayer::solid, window, 1, [&](Point at) { return map.has_any(at.x, at.y, middle.level, kSolid); });
    for (const NpcState& npc : world.npcs()) {
        if (npc.is_present() && npc.at.level == middle.level)
            paint(GridLayer::npc, npc.area(), 1, [](Point /*at*/) { return true; });
    }
    for (const Hazard& hazard : world.all<Hazard>()) {
        const HazardKind* kind = kind_of(world, hazard);
        if (kind == nullptr || (kind->unmarked && !shows_unmarked)) continue;
        const float urgency = 1 / static_cast<float>(1 + std::max(hazard.first - world.now(), 0));
        paint(kind->harmless ? GridLayer::marker : GridLayer::hazard, window, urgency,
              [&](Point at) { return covers(*kind, hazard, at); });
    }
}

}  // namespace rc
