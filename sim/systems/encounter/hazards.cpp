#include "sim/systems/encounter/hazards.hpp"

#include "sim/route/step.hpp"
#include "sim/world/collision.hpp"

namespace rc {
namespace {

using Stage = Hazard::Stage;

Area box_of(const HazardKind& kind, const Hazard& hazard) {
    const Area own = Area::square(hazard.at, hazard.size);
    const Point to =
        kind.shape == HazardShape::box && is_tile_value(hazard.to) ? tile_in_value(hazard.to).point() : own.at;
    const Point corner(std::min(own.at.x, to.x) - kind.radius, std::min(own.at.y, to.y) - kind.radius);
    const auto side = [&](int from, int own_end, int other) {
        return static_cast<u8>(std::min(std::max(own_end, other) + kind.radius - from + 1, UINT8_MAX));
    };
    return {corner, side(corner.x, own.east(), to.x), side(corner.y, own.north(), to.y)};
}

bool is_in_beam(const HazardKind& kind, const Hazard& hazard, Point tile) {
    const Point from(hazard.at.x + hazard.size / 2, hazard.at.y + hazard.size / 2);
    const Tile to = tile_in_value(hazard.to);
    const i64 east = to.x - from.x;
    const i64 north = to.y - from.y;
    const i64 along = east * (tile.x - from.x) + north * (tile.y - from.y);
    const i64 across = std::abs(east * (tile.y - from.y) - north * (tile.x - from.x));
    if (east == 0 && north == 0) return tile == from;
    if (kind.shape == HazardShape::cone) return along > 0 && across <= along;
    return along >= 0 && 2 * across <= (2 * kind.radius + 1) * std::max(std::abs(east), std::abs(north));
}

[[gnu::noinline]] bool is_in_shape(const HazardKind& kind, const Hazard& hazard, Point tile) {
    const int dx = std::max({0, hazard.at.x - tile.x, tile.x - hazard.at.x - hazard.size + 1});
    const int dy = std::max({0, hazard.at.y - tile.y, tile.y - hazard.at.y - hazard.size + 1});
    const auto is_within = [&](int radius) {
        return std::max(dx, dy) <= radius &&
               (kind.shape != HazardShape::circle || dx * dx + dy * dy <= radius * (radius + 1));
    };
    if (is_within(kind.hole)) return false;
    switch (kind.shape) {
        case HazardShape::cross: return std::min(dx, dy) == 0 && is_within(kind.radius);
        case HazardShape::diagonals: return dx == dy && is_within(kind.radius);
        case HazardShape::box: return box_of(kind, hazard).overlaps({tile});
        case HazardShape::line: return is_in_beam(kind, hazard, tile);
        case HazardShape::cone: return is_within(kind.radius) && is_in_beam(kind, hazard, tile);
        default: return is_within(kind.radius);
    }
}

/// Whether the tile is more than so many steps from what it was placed on.
bool is_beyond(int radius, const Hazard& hazard, Point tile) {
    const auto side = static_cast<u32>(hazard.size + 2 * radius);
    return static_cast<u32>(tile.x + radius - hazard.at.x) >= side ||
           static_cast<u32>(tile.y + radius - hazard.at.y) >= side;
}

/// A quick way to tell that most tiles are not in its shape.
bool is_far_from(const HazardKind& kind, const Hazard& hazard, Point tile) {
    return kind.shape < HazardShape::box && is_beyond(kind.radius, hazard, tile);
}

/// Whether it only blocks or shows, while it is active.
bool is_inert(const HazardKind& kind) {
    return kind.moves == Motion::no && !kind.npc_effects && !kind.effects && !kind.spent;
}

/// Whether it does nothing, while it is active, unless a player is near.
bool lies_still(const HazardKind& kind) {
    return kind.moves == Motion::no && !kind.npc_effects && !kind.inverted && kind.shape < HazardShape::box;
}

bool has_lost_source(const World& world, const HazardKind& kind, const Hazard& hazard) {
    return kind.bound && hazard.source && !is_alive(world, hazard.source);
}

/// The first of those from `next` on with which this tick may have to do anything, or else their end. Pools and bricks
/// come in dozens, and mostly nobody is near.
[[gnu::noinline, gnu::flatten]] Hazard* skip_idle(World& world, Hazard* next) {
    const Hazard* const end = std::to_address(world.all<Hazard>().end());
    const std::span<const Player> players = world.players();
    const Point first_at = players.empty() ? Point() : players.front().at.point();
    const i32 now = world.now();
    while (next != end) {
        const HazardKind* kind = kind_of(world, *next);
        if (kind == nullptr) {
            ++next;
            continue;
        }
        if (has_lost_source(world, *kind, *next)) return next;
        const bool does_nothing = is_inert(*kind);
        const bool is_still = does_nothing || lies_still(*kind);
        const int radius = kind->radius;
        // What is known by now holds for all that follow of the same kind and source.
        for (const auto like = std::pair(next->kind, next->source);
             next != end && std::pair(next->kind, next->source) == like; ++next) {
            if (now < next->first) continue;
            if (!is_still || next->stage != Stage::active || now >= next->last) return next;
            if (does_nothing) continue;
            const auto is_away = [&](const Player& player) { return is_beyond(radius, *next, player.at.point()); };
            if (players.size() == 1 ? !is_beyond(radius, *next, first_at) : !std::ranges::all_of(players, is_away))
                return next;
        }
    }
    return next;
}

CollisionPatch patch_of(const World& world, const HazardKind& kind, const Hazard& hazard) {
    const Area area = box_of(kind, hazard);
    return {{area.at, tile_of(world, hazard).level},
            area.width,
            area.height,
            kLocFills | (kind.blocks == Blocking::sight ? for_projectiles(kLocFills) : 0)};
}

void start_blocking(World& world, const HazardKind& kind, Hazard& hazard) {
    if (kind.blocks == Blocking::nothing || hazard.is_blocking) return;
    hazard.is_blocking = add_collision(world, patch_of(world, kind, hazard));
    if (!hazard.is_blocking) report_overflow(world, Overflow::hazards, hazard.source);
}

/// A box, a line or a cone keeps its form.
void shift(const HazardKind& kind, Hazard& hazard, int dx, int dy) {
    hazard.at = {hazard.at.x + dx, hazard.at.y + dy};
    if (kind.shape >= HazardShape::box && kind.moves != Motion::toward)
        hazard.to = tile_value(tile_in_value(hazard.to).moved(dx, dy));
}

[[gnu::noinline]] void take_step(const World& world, const HazardKind& kind, Hazard& hazard, Point watched) {
    const Arena& arena = encounter_in(world.content())->arena_at(hazard.at);
    Point& heading = hazard.heading;
    if (kind.moves == Motion::toward) {
        const Place prey = place_of(world, Actor{hazard.to});
        Point goal = is_tile_value(hazard.to) ? tile_in_value(hazard.to).point() : (prey ? prey.area.at : hazard.at);
        if (Actor{hazard.to}.is_player() && world.players().size() == 1) goal = watched;
        heading = {sign_of(goal.x - hazard.at.x), sign_of(goal.y - hazard.at.y)};
    }
    const auto is_blocked = [&](int dx, int dy) {
        const Point to(hazard.at.x + dx, hazard.at.y + dy);
        return !arena.contains(to) || world.map().has_any(to.x, to.y, arena.origin.level, kSolid);
    };
    if (kind.moves == Motion::bouncing && is_blocked(heading.x, heading.y)) {
        const bool in_x = is_blocked(heading.x, 0);
        const bool in_y = is_blocked(0, heading.y);
        heading = {in_x || !in_y ? -heading.x : heading.x, in_y || !in_x ? -heading.y : heading.y};
        if (is_blocked(heading.x, heading.y)) return;
    }
    shift(kind, hazard, heading.x, heading.y);
    if (kind.moves == Motion::straight && !arena.contains(hazard.at)) hazard.last = 0;
}

void run_for(Game& game, const HazardKind& kind, const Hazard& hazard, Effects effects, Actor target) {
    if (!effects) return;
    const Tile here = tile_of(game.world, hazard);
    Context context{
        .game = game, .self = hazard.source, .target = target, .arguments = {tile_value(here), hazard.value}};
    const size_t first = game.world.all<PendingHit>().size();
    run(context, effects);
    blame_hits(game.world, first, kind.tag);
}

/// Moves it, and gives whether it struck a player.
bool strike_players(Game& game, const HazardKind& kind, Hazard& hazard, bool is_due) {
    World& world = game.world;
    // Each player sees it make the same move.
    const std::optional<Hazard> before = world.players().size() > 1 ? std::optional(hazard) : std::nullopt;
    bool struck = false;
    for (PlayerId id(0); id.value < std::ssize(world.players()) && hazard.stage != Stage::gone; ++id.value) {
        if (before) hazard = *before;
        const bool is_on_it = move_hazard(world, hazard, world.now(), world.player(id).at.point());
        if (!is_on_it || !is_due || !is_alive(world, Actor::of(id))) continue;
        struck = true;
        run_for(game, kind, hazard, kind.effects, Actor::of(id));
    }
    return struck;
}

void strike_npcs(Game& game, const HazardKind& kind, const Hazard& hazard) {
    const World& world = game.world;
    for (size_t slot = 0; slot < world.npcs().size() && hazard.stage != Stage::gone; ++slot) {
        const Actor npc = Actor::of(world.handle_of(slot));
        if (npc != hazard.source && is_alive(world, npc) && covers(kind, hazard, world.npcs()[slot].area()))
            run_for(game, kind, hazard, kind.npc_effects, npc);
    }
}

void advance_hazard(Game& game, const HazardKind& kind, Hazard& hazard) {
    World& world = game.world;
    const i32 now = world.now();
    const Actor player = Actor::of(PlayerId(0));
    const bool lands = hazard.stage == Stage::warning;
    if (lands) {
        // One with no warning that was placed late in a tick lands in the next.
        hazard.last = static_cast<i32>(std::min<i64>(i64{hazard.last} + now - hazard.first, INT32_MAX));
        hazard.first = now;
        hazard.stage = Stage::active;
        start_blocking(world, kind, hazard);
        if (kind.spotanim) {
            const Tile at = tile_of(world, hazard);
            world.bus().emit({.type = EventType::spotanim, .at = at, .id = kind.spotanim.value});
        }
        run_for(game, kind, hazard, kind.on_land, player);
    }
    const bool is_due = kind.period == 1 || (now - hazard.first) % kind.period == 0;
    const bool struck = strike_players(game, kind, hazard, is_due);
    if (is_due && kind.npc_effects) strike_npcs(game, kind, hazard);
    if (lands && !struck && hazard.stage != Stage::gone) run_for(game, kind, hazard, kind.on_miss, player);
    if (struck && kind.spent) end_hazard(world, hazard);
    if (now < hazard.last || hazard.stage == Stage::gone) return;
    end_hazard(world, hazard);
    run_for(game, kind, hazard, kind.on_end, player);
}

}  // namespace

const HazardKind* kind_of(const World& world, const Hazard& hazard) {
    if (hazard.stage == Stage::gone) return nullptr;
    return Content::row(encounter_in(world.content())->hazards, Id<HazardKind>(hazard.kind));
}

Tile tile_of(const World& world, const Hazard& hazard) {
    return {hazard.at, encounter_in(world.content())->arena_at(hazard.at).origin.level};
}

bool covers(const HazardKind& kind, const Hazard& hazard, Point tile) {
    return (!is_far_from(kind, hazard, tile) && is_in_shape(kind, hazard, tile)) != kind.inverted;
}

Area part_in_reach(const HazardKind& kind, const Hazard& hazard, Area area) {
    if (kind.inverted || kind.shape == HazardShape::line) return area;
    const bool is_box = kind.shape == HazardShape::box;
    const Area own = is_box ? box_of(kind, hazard) : Area::square(hazard.at, hazard.size);
    const int margin = is_box ? 0 : kind.radius;
    const int west = std::max<int>(own.at.x - margin, area.at.x);
    const int south = std::max<int>(own.at.y - margin, area.at.y);
    const int width = std::min(own.east() + margin, area.east()) - west + 1;
    const int height = std::min(own.north() + margin, area.north()) - south + 1;
    if (width <= 0 || height <= 0) return {{}, 0, 0};
    return {{west, south}, static_cast<u8>(width), static_cast<u8>(height)};
}

bool covers(const HazardKind& kind, const Hazard& hazard, Area area) {
    if (area.width == 1 && area.height == 1)
        return (!is_far_from(kind, hazard, area.at) || kind.inverted) && covers(kind, hazard, area.at);
    for (int y = area.at.y; y <= area.north(); ++y) {
        for (int x = area.at.x; x <= area.east(); ++x) {
            if (covers(kind, hazard, Point(x, y))) return true;
        }
    }
    return false;
}

bool is_inside(const World& world, const HazardKind& kind, Area area) {
    const auto wanted = static_cast<size_t>(&kind - encounter_in(world.content())->hazards.data());
    const bool may_be_far = area.width == 1 && area.height == 1 && !kind.inverted && kind.shape < HazardShape::box;
    const int radius = kind.radius;
    for (const Hazard& hazard : world.all<Hazard>()) {
        if ((may_be_far && is_beyond(radius, hazard, area.at)) || hazard.kind != wanted) continue;
        if (hazard.stage != Stage::gone && covers(kind, hazard, area)) return true;
    }
    return false;
}

[[gnu::flatten]] bool move_hazard(const World& world, Hazard& hazard, i32 tick, Point watched) {
    const HazardKind* kind = kind_of(world, hazard);
    if (kind == nullptr) return false;
    if (const Place source = kind->moves == Motion::with ? place_of(world, hazard.source) : Place())
        shift(*kind, hazard, source.area.at.x - hazard.at.x, source.area.at.y - hazard.at.y);
    const bool steps = kind->moves != Motion::no && kind->moves != Motion::with && tick > hazard.first &&
                       (tick - hazard.first) % kind->pace == 0;
    if (!steps) return covers(*kind, hazard, watched);
    bool has_covered = false;
    for (int i = 0; i < kind->speed; ++i) {
        take_step(world, *kind, hazard, watched);
        has_covered = has_covered || covers(*kind, hazard, watched);
    }
    return has_covered;
}

void place_hazard(const Context& context, const i32* arguments) {
    World& world = context.game.world;
    const Place at = context.place(arguments[1]);
    const std::vector<HazardKind>& kinds = encounter_in(world.content())->hazards;
    if (!at || static_cast<size_t>(arguments[0]) >= kinds.size()) return;
    const HazardKind& kind = kinds[static_cast<size_t>(arguments[0])];
    const Place aim = context.place(arguments[2]);
    const Tile to = aim ? aim.tile() : at.tile();
    const i32 warning = arguments[3] >= 0 ? arguments[3] : kind.warning;
    const i32 lasts = arguments[4] != 0 ? arguments[4] : kind.lasts;
    const i32 first = world.after(warning);
    Hazard* hazard = world.append(
        Hazard{.kind = static_cast<u8>(arguments[0]),
               .size = at.area.width,
               .at = at.area.at,
               .to = kind.moves == Motion::toward && aim ? arguments[2] : tile_value(to),
               .heading = {sign_of(to.x - at.area.at.x), sign_of(to.y - at.area.at.y)},
               .source = context.self,
               .first = first,
               .last = lasts < 0 ? INT32_MAX : static_cast<i32>(std::min<i64>(i64{first} + lasts - 1, INT32_MAX)),
               .value = arguments[5]});
    if (hazard == nullptr) return report_overflow(world, Overflow::hazards, context.self);
    if (warning == 0) start_blocking(world, kind, *hazard);
}

void end_hazard(World& world, Hazard& hazard) {
    const HazardKind* kind = kind_of(world, hazard);
    if (kind != nullptr && hazard.is_blocking) remove_collision(world, patch_of(world, *kind, hazard));
    hazard.stage = Stage::gone;
    world.agenda().wake(Chore::sweeping);
}

void sweep_hazards(World& world) {
    if (!world.is_due(Chore::sweeping)) return;
    world.agenda().put_off(Chore::sweeping);
    const size_t kinds = encounter_in(world.content())->hazards.size();
    world.erase_if<Hazard>([&](const Hazard& hazard) { return hazard.stage == Stage::gone || hazard.kind >= kinds; });
}

void advance_hazards(Game& game) {
    World& world = game.world;
    // Scripts can add hazards, which land now too if they have no warning. The list's room bounds such a chain.
    for (Hazard* next = world.all<Hazard>().data();
         (next = skip_idle(world, next)) != std::to_address(world.all<Hazard>().end()); ++next) {
        if (const HazardKind* kind = kind_of(world, *next))
            has_lost_source(world, *kind, *next) ? end_hazard(world, *next) : advance_hazard(game, *kind, *next);
    }
    sweep_hazards(world);
}

void blame_hits(World& world, size_t first, TagId cause) {
    for (PendingHit& hit : world.all<PendingHit>().subspan(first)) {
        if (hit.cause < 0) hit.cause = static_cast<i16>(cause.value);
    }
}

}  // namespace rc
