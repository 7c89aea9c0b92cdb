#include "sim/agents/env/grid.hpp"

#include <cstring>

#include "sim/systems/encounter/hazards.hpp"

namespace rc {
namespace {

enum class GridLayer : u8 { solid, npc, hazard, marker };
RC_ENUM_NAMES(GridLayer, "solid", "npc", "hazard", "marker");

/// Four cells for each four bits.
constexpr auto kCellsOfBits = [] {
    std::array<std::array<float, 4>, 16> cells{};
    for (size_t i = 0; i < cells.size() * 4; ++i) cells[i / 4][i % 4] = static_cast<float>(i / 4 >> i % 4 & 1);
    return cells;
}();

/// Writes a cell for each bit that it is given, four at a time. `flush` fills the last four up with zeros.
class CellWriter {
public:
    /// At a time.
    static constexpr int kMostBits = 60;

    explicit CellWriter(float* cells) : next_(cells) {}

    /// No bit above them may be set.
    void add(u64 bits, int count) {
        waiting_ |= bits << count_;
        for (count_ += count; count_ >= 4; count_ -= 4, waiting_ >>= 4, next_ += 4) flush();
    }
    void flush() { std::memcpy(next_, kCellsOfBits[waiting_ & 15].data(), sizeof kCellsOfBits[0]); }

private:
    float* next_;
    u64 waiting_ = 0;
    int count_ = 0;
};

struct Grid {
    Area window;
    int level = 0;
    float* cells = nullptr;

    int side() const { return window.width; }
    float* layer(GridLayer which) const { return cells + static_cast<std::ptrdiff_t>(which) * side() * side(); }

    template <class Visit>
    void for_each_in(GridLayer which, Area area, Visit&& visit) const {
        const int west = std::max(area.at.x, window.at.x);
        const int east = std::min(area.east(), window.east());
        for (int y = std::max(area.at.y, window.at.y); west <= east && y <= std::min(area.north(), window.north());
             ++y) {
            float* row = layer(which) + std::ptrdiff_t{y - window.at.y} * side();
            for (int x = west; x <= east; ++x) visit(Point(x, y), row[x - window.at.x]);
        }
    }

    /// It writes up to three cells of the next layer too.
    void draw_solids(const LiveMap& map) const {
        const CollisionMap& fixed = map.fixed();
        const Area area = window;
        const int x = area.at.x & 63;
        CellWriter writer(cells);
        for (int y = area.at.y; y <= area.north();) {
            const int end = std::min((y | 63), area.north()) + 1;
            if (x + area.width <= kSquareSize && area.width <= CellWriter::kMostBits) {
                const u64* row = fixed.plane(fixed.layer(area.at.x, y, level)[kSolidPlane]) + (y & 63);
                const u64 kept = (u64{1} << area.width) - 1;
                for (; y < end; ++y) writer.add(*row++ >> x & kept, area.width);
            }
            for (; y < end; ++y) {
                for (int first = 0; first < area.width; first += CellWriter::kMostBits) {
                    const int count = std::min(area.width - first, CellWriter::kMostBits);
                    writer.add(fixed.row(area.at.x + first, y, level, kSolid) & ((u64{1} << count) - 1), count);
                }
            }
        }
        writer.flush();
        if (!map.is_patched()) return;
        for (const auto patches : {map.patches(), map.more_patches(window.at.x, window.east())}) {
            for (const CollisionPatch& patch : patches) {
                if (patch.at.level != level) continue;
                for_each_in(GridLayer::solid, {patch.at.point(), patch.width, patch.height},
                            [&](Point at, float& cell) {
                                cell = (patch.sets & kSolid) != 0 || map.has_any(at.x, at.y, level, kSolid) ? 1 : 0;
                            });
            }
        }
    }
};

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

void draw_grid(const World& world, Tile middle, int radius, float* out, bool shows_unmarked) {
    const Grid grid{Area::square(middle.moved(-radius, -radius).point(), 2 * radius + 1), middle.level, out};
    grid.draw_solids(world.map());
    std::fill(grid.layer(GridLayer::npc), grid.layer(GridLayer::marker) + std::ptrdiff_t{grid.side()} * grid.side(),
              0.0F);
    for (const NpcState& npc : world.npcs().first(world.npc_end())) {
        if (npc.is_present() && npc.at.level == middle.level)
            grid.for_each_in(GridLayer::npc, npc.area(), [](Point /*at*/, float& cell) { cell = 1; });
    }
    for (const Hazard& hazard : world.all<Hazard>()) {
        const HazardKind* kind = kind_of(world, hazard);
        if (kind == nullptr || (kind->unmarked && !shows_unmarked)) continue;
        const Area part = part_in_reach(*kind, hazard, grid.window);
        if (part.width == 0) continue;
        const float urgency = 1 / static_cast<float>(1 + std::max(hazard.first - world.now(), 0));
        const bool is_whole = is_rectangle(*kind);
        grid.for_each_in(kind->harmless ? GridLayer::marker : GridLayer::hazard, part, [&](Point at, float& cell) {
            if (cell < urgency && (is_whole || covers(*kind, hazard, at))) cell = urgency;
        });
    }
}

}  // namespace rc
