#include "libs/text/strings.hpp"
#include "sim/route/line.hpp"
#include "sim/world/actors.hpp"
#include "view/panels/ground_pen.hpp"
#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

/// In tiles from the place that is looked at. Farther marks would be a blur.
constexpr int kMarkedTiles = 20;
constexpr ImU32 kWalkColour = IM_COL32(255, 60, 50, 255);
constexpr ImU32 kProjectileColour = IM_COL32(70, 170, 255, 255);
constexpr ImU32 kGoodColour = IM_COL32(90, 255, 120, 255);
constexpr ImU32 kBridgeColour = IM_COL32(220, 110, 255, 255);

constexpr ImU32 faded(ImU32 colour, u32 alpha = 90) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// `flags` has the walls in the bits of walking.
void draw_walls(const GroundPen& pen, Point tile, CollisionFlags flags, double inset, ImU32 colour) {
    const Vec2 middle = vec_of(tile) + 0.5;
    for (int i = 0; i < 9; ++i) {
        const Vec2 way(i % 3 - 1, std::floor(i / 3.0) - 1);
        if ((flags & wall_toward(i % 3 - 1, i / 3 - 1)) == 0) continue;
        const Vec2 at = middle + way * (0.5 - inset);
        const Vec2 along = Vec2(way.y, -way.x) * (way.x != 0 && way.y != 0 ? 0.1 : 0.5 - inset);
        pen.line(at - along, at + along, colour, 1.5F);
    }
}

void draw_flags(Ui& ui, const GroundPen& pen, Tile middle) {
    const World& world = ui.observer.session.world();
    for (int dx = -kMarkedTiles; dx <= kMarkedTiles; ++dx) {
        for (int dy = -kMarkedTiles; dy <= kMarkedTiles; ++dy) {
            const Tile tile = middle.moved(dx, dy);
            if (!tile.in_world()) continue;
            const CollisionFlags flags = world.map().flags(tile);
            if (ui.shows(Marks::bridges) && ui.observer.land.is_bridge(tile.point()))
                pen.fill(tile.point(), faded(kBridgeColour));
            if (ui.shows(Marks::walk)) {
                if ((flags & kSolid) != 0) pen.fill(tile.point(), faded(kWalkColour));
                draw_walls(pen, tile.point(), flags, 0.04, kWalkColour);
            }
            if (ui.shows(Marks::projectiles)) {
                if ((flags & for_projectiles(kLocFills)) != 0)
                    pen.fill(tile.point(), faded(kProjectileColour, 150), 0.25);
                draw_walls(pen, tile.point(), flags / for_projectiles(1), 0.14, kProjectileColour);
            }
        }
    }
}

void draw_borders(Ui& ui, const GroundPen& pen) {
    const Vec2 middle = ui.observer.shot.middle / double{kTileSize};
    const double reach = std::floor(ui.observer.shot.reach / kTileSize);
    for (const auto& square : ui.observer.squares) {
        const Vec2 low = glm::max(vec_of(square->id.origin()), middle - reach);
        const Vec2 high = glm::min(vec_of(square->id.origin()) + double{kSquareSize}, middle + reach);
        if (high.x - low.x < 4 || high.y - low.y < 4) continue;
        if (low.x == square->id.origin().x) pen.line(low, {low.x, high.y}, kAccentColour, 1.5F);
        if (low.y == square->id.origin().y) pen.line(low, {high.x, low.y}, kAccentColour, 1.5F);
        pen.label(glm::clamp(middle + 2.0, low + 2.0, high - 2.0), fmt::format("square {}", to_string(square->id)),
                  kAccentColour);
    }
}

void draw_spawn(const GroundPen& pen, const NpcState& npc) {
    const ImU32 colour = colour_of(ThingType::npc);
    const double range = npc.wander_range;
    pen.fill(npc.home, faded(colour, 150), 0.15);
    pen.outline(vec_of(npc.home) - range, Vec2(2 * range + npc.size), faded(colour, 170));
    pen.line(vec_of(npc.home) + 0.5, vec_of(npc.at.point()) + npc.size / 2.0, faded(colour, 170));
}

void draw_movers(Ui& ui, const GroundPen& pen, Tile middle) {
    const World& world = ui.observer.session.world();
    const auto is_near = [&](Tile at) {
        return at.level == middle.level && distance_between({at.point()}, {middle.point()}) <= kMarkedTiles;
    };
    for (const NpcState& npc : world.npcs()) {
        if (!npc.id || !is_near(npc.at)) continue;
        if (ui.shows(Marks::spawns)) draw_spawn(pen, npc);
        if (ui.shows(Marks::routes)) pen.outline(vec_of(npc.at.point()), Vec2(npc.size), colour_of(ThingType::npc));
    }
    for (const Player& player : world.players()) {
        if (!ui.shows(Marks::routes) || player.at.level != middle.level) continue;
        pen.outline(vec_of(player.at.point()), Vec2(1), IM_COL32_WHITE);
        if (player.travelling) pen.path(player.at.point(), {player.route.begin(), player.route.end()}, IM_COL32_WHITE);
    }
}

void draw_box(const GroundPen& pen, Vec low, Vec high) {
    for (int corner = 0; corner < 8; ++corner) {
        const auto at = [&](int bits) { return glm::mix(low, high, Vec(bits & 1, bits >> 1 & 1, bits >> 2)); };
        for (const int bit : {1, 2, 4}) {
            if ((corner & bit) == 0) pen.stroke(at(corner), at(corner | bit), kAccentColour);
        }
    }
}

void draw_selection(Ui& ui, Thing thing) {
    Observer& observer = ui.observer;
    if (const Performer* actor = observer.session.cast().find(thing)) thing = actor->thing;
    const GroundPen pen(
        ui, thing.type == ThingType::tile ? std::max(observer.land.walked_level(thing.at), 0) : thing.at.level);
    if (thing.type == ThingType::tile) return pen.outline(vec_of(thing.at.point()), Vec2(1), kAccentColour, 2);
    observer.list.for_each_part([&](const Batch& batch, const Part& part) {
        if (part.thing == thing)
            draw_box(pen, batch.corner() + Vec(part.bounds.low), batch.corner() + Vec(part.bounds.high));
    });
}

}  // namespace

void Overlays::draw_probe(Ui& ui) {
    const Probe& probe = *ui.probe;
    const GroundPen pen(ui, probe.from.level);
    pen.outline(vec_of(probe.from.point()), Vec2(probe.size), kGoodColour, 2);
    if (!probe.to && !ui.hovered) return;
    const Point to = probe.to ? *probe.to : ui.hovered->point();
    const auto& map = ui.observer.session.world().map();
    const Route route = routes_.find(map, {probe.from, probe.size, Goal::tile(to)});
    pen.path(probe.from.point(), {route.waypoints.begin(), route.waypoints.end()},
             route.end == RouteEnd::goal ? kGoodColour : kAccentColour);
    size_t steps = 0;
    Point at = probe.from.point();
    for (const Point turn : route.waypoints) {
        steps += static_cast<size_t>(distance_between({at}, {turn}));
        at = turn;
    }
    const Area from = Area::square(probe.from.point(), probe.size);
    const bool sees = has_line_of_sight(map, probe.from.level, from, {to});
    const auto chest = [&](Vec2 place) { return ui.observer.land.on_ground(place, probe.from.level) + Vec(0, 0, 120); };
    pen.stroke(chest(middle_of(from.at, probe.size)), chest(middle_of(to)), sees ? kProjectileColour : kWalkColour, 2);
    pen.outline(vec_of(to), Vec2(1), IM_COL32_WHITE, 2);
    const std::string found = route.end == RouteEnd::none
                                  ? "none"
                                  : fmt::format("{}{}", count_of(steps, "step"),
                                                at == to ? "" : fmt::format(", ending short at {},{}", at.x, at.y));
    if (const auto pixel = ui.on_screen(chest(middle_of(to)))) {
        draw_label(*ImGui::GetBackgroundDrawList(), *pixel,
                   fmt::format("Route: {}\nLine of sight: {}\nLine of walk: {}", found, sees ? "clear" : "blocked",
                               has_line_of_walk(map, probe.from.level, from, {to}) ? "clear" : "blocked"),
                   IM_COL32_WHITE, {0.5F, 1.1F});
    }
}

void Overlays::draw(Ui& ui) {
    const Rig& rig = ui.observer.rig;
    const Vec2 ahead = rig.is_flying ? Vec2(rig.camera().forward()) * double{kMarkedTiles * kTileSize} * 0.7 : Vec2(0);
    const Tile middle(tile_under(Vec2(rig.focus) + ahead), rig.level);
    const GroundPen pen(ui, middle.level);
    if (ui.shows(Marks::walk) || ui.shows(Marks::projectiles) || ui.shows(Marks::bridges)) draw_flags(ui, pen, middle);
    if (ui.shows(Marks::squares)) draw_borders(ui, pen);
    if (ui.shows(Marks::spawns) || ui.shows(Marks::routes)) draw_movers(ui, pen, middle);
    if (ui.hovered)
        GroundPen(ui, ui.hovered->level).outline(vec_of(ui.hovered->point()), Vec2(1), faded(IM_COL32_WHITE, 110));
    if (ui.selected && ui.is_open(Panel::inspector)) draw_selection(ui, *ui.selected);
    if (ui.probe) draw_probe(ui);
}

}  // namespace rc::view
