#include "sim/systems/encounter/primitives.hpp"

#include "sim/route/step.hpp"
#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/npc_combat.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc {
namespace {

using P = EncounterPrimitive;

int bounded(i32 count) {
    return std::clamp(count, -Arena::kMostSide, Arena::kMostSide);
}

bool fits(const World& world, const Arena& arena, Point at, int size) {
    for (int y = at.y; y < at.y + size; ++y) {
        for (int x = at.x; x < at.x + size; ++x) {
            if (!arena.contains({x, y}) || world.map().has_any(x, y, arena.origin.level, kSolid)) return false;
        }
    }
    return true;
}

i32 random_spot(Game& game, const Arena& arena, Area around, int radius, int size, int least) {
    const Point from(std::max<int>(around.at.x - radius, arena.origin.x),
                     std::max<int>(around.at.y - radius, arena.origin.y));
    const Point to(std::min(around.east() + radius, arena.origin.x + arena.width - 1),
                   std::min(around.north() + radius, arena.origin.y + arena.height - 1));
    const auto will_do = [&](Point at) {
        return distance_between(around, {at}) >= least && fits(game.world, arena, at, size);
    };
    // A few blind tries nearly always find one, and are as fair as the count that follows.
    constexpr int kTries = 8;
    for (int i = 0; i < kTries && from.x <= to.x && from.y <= to.y; ++i) {
        const int x = game.dice.between(from.x, to.x);
        const Point at(x, game.dice.between(from.y, to.y));
        if (will_do(at)) return tile_value({at, arena.origin.level});
    }
    i32 chosen = 0;
    int found = 0;
    for (int y = from.y; y <= to.y; ++y) {
        for (int x = from.x; x <= to.x; ++x) {
            if (will_do({x, y}) && game.dice.chance(1, ++found)) chosen = tile_value({x, y, arena.origin.level});
        }
    }
    return chosen;
}

/// From the middle of one to that of the other, in half tiles.
Point offset_between(Area from, Area to) {
    return {to.at.x + to.east() - from.at.x - from.east(), to.at.y + to.north() - from.at.y - from.north()};
}

/// So many steps along a direction, to the nearest tile.
Point along(Point direction, int steps) {
    const int longest = std::max({std::abs(direction.x), std::abs(direction.y), 1});
    const auto share = [&](int part) { return (2 * part * steps + sign_of(part * steps) * longest) / (2 * longest); };
    return {share(direction.x), share(direction.y)};
}

i32 nearest_npc(const World& world, Area from, Actor asker, NpcId kind) {
    i32 nearest = 0;
    int least = INT32_MAX;
    for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        if (!npc.id || npc.id != kind || npc.mode >= NpcMode::dying) continue;
        const Actor found = Actor::of(world.handle_of(slot));
        const int distance = found == asker ? kWorldSize : distance_between(from, npc.area());
        if (distance >= least) continue;
        least = distance;
        nearest = found.value;
    }
    return nearest;
}

i32 ask_of_hazards(const World& world, P primitive, Place place, i32 wanted) {
    const HazardKind* kind = Content::row(encounter_in(world.content())->hazards, Id<HazardKind>(wanted));
    if (kind == nullptr) return 0;
    if (primitive == P::inside) return is_inside(world, *kind, place.area);
    i32 answer = 0;
    int least = INT32_MAX;
    for (const Hazard& hazard : world.all<Hazard>()) {
        if (hazard.kind != wanted || hazard.stage == Hazard::Stage::gone) continue;
        if (primitive == P::hazards) ++answer;
        if (primitive != P::nearest_hazard || distance_between(place.area, {hazard.at}) >= least) continue;
        least = distance_between(place.area, {hazard.at});
        answer = tile_value({hazard.at, place.level});
    }
    return answer;
}

i32 ask_of_place(Context& context, const Encounter& encounter, P primitive, const i32* arguments) {
    const World& world = context.game.world;
    const Place place = context.place(arguments[0]);
    if (!place) return 0;
    const Arena& arena = encounter.arena_at(place.area.at);
    switch (primitive) {
        case P::column: return place.area.at.x - arena.origin.x;
        case P::row: return place.area.at.y - arena.origin.y;
        case P::fits: return fits(world, arena, place.area.at, bounded(arguments[1]));
        case P::random_spot:
            return random_spot(context.game, arena, place.area, bounded(arguments[1]), bounded(arguments[2]),
                               arguments[3]);
        case P::toward: {
            const Place other = context.place(arguments[1]);
            const Point by = other ? along(offset_between(place.area, other.area), bounded(arguments[2])) : Point();
            return tile_value(place.tile().moved(by.x, by.y));
        }
        case P::nearest: return nearest_npc(world, place.area, {arguments[0]}, NpcId(arguments[1]));
        default: return ask_of_hazards(world, primitive, place, arguments[1]);
    }
}

i32 ask(Context& context, const Encounter& encounter, P primitive, const i32* arguments) {
    const World& world = context.game.world;
    const EncounterState& state = encounter_state(world);
    const i32 first = arguments[0];
    switch (primitive) {
        case P::spot: return tile_value(encounter.arena.spot(first % kWorldSize, arguments[1] % kWorldSize));
        case P::entry:
        case P::length: {
            if (static_cast<size_t>(first) >= encounter.tables.size()) return 0;
            const std::vector<i32>& table = encounter.tables[static_cast<size_t>(first)];
            const auto size = static_cast<i32>(table.size());
            return primitive == P::length || size == 0
                       ? size
                       : table[static_cast<size_t>((arguments[1] % size + size) % size)];
        }
        case P::living:
            return static_cast<i32>(std::count_if(world.npcs().begin(), world.npcs().end(), [&](const NpcState& npc) {
                return npc.id && npc.id.value == first && npc.mode < NpcMode::dying;
            }));
        case P::foes: return count_foes(world, false);
        case P::hazards: return ask_of_hazards(world, primitive, {}, first);
        case P::wave: return state.wave;
        case P::in_phase: return state.phase == first;
        case P::phase_ticks: return world.now() - state.phase_began;
        case P::has_stepped:
            return npc_of(world, {first}) != nullptr &&
                   world.all<NpcFighter>()[Actor{first}.npc().slot].stepped_at == world.now();
        case P::team_size: return static_cast<i32>(world.players().size());
        case P::teammate:
            return static_cast<size_t>(first) < world.players().size() ? Actor::of(PlayerId(first)).value : 0;
        default: return ask_of_place(context, encounter, primitive, arguments);
    }
}

void strike(Game& game, const Encounter& encounter, Actor who, i32 name, Actor target) {
    World& world = game.world;
    const NpcState* npc = npc_of(world, who);
    const Role* role = npc != nullptr ? encounter.role_of(npc->id) : nullptr;
    if (role == nullptr) return;
    const auto attack = std::find(role->attacks.begin(), role->attacks.end(), name) - role->attacks.begin();
    const i32 next_attack = fighter_of(world, who)->next_attack;
    make_npc_attack(game, who, target, static_cast<size_t>(attack));
    if (Fighter* fighter = fighter_of(world, who)) fighter->next_attack = next_attack;
}

void put_at(World& world, Actor who, Tile to) {
    if (who.is_player()) {
        end_journey(world.player(who.player()));
        return world.move_player(who.player(), to);
    }
    NpcState& npc = *npc_of(world, who);
    if (npc.destination == npc.at.point()) npc.destination = to.point();
    world.move_npc(who.npc().slot, to);
}

void step(World& world, Actor who, Point goal, int tiles) {
    for (; tiles > 0; --tiles) {
        const Place place = place_of(world, who);
        const Point by = step_toward(world.map(), place.tile(), goal, place.area.width);
        if (by == Point()) return;
        put_at(world, who, place.tile().moved(by.x, by.y));
    }
}

void glide(World& world, Actor who, Point goal, int tiles) {
    const Tile from = place_of(world, who).tile();
    const Tile to = from.moved(std::clamp(goal.x - from.x, -tiles, tiles), std::clamp(goal.y - from.y, -tiles, tiles));
    if (world.map().is_loaded(to)) put_at(world, who, to);
}

void set_max_hitpoints(World& world, Actor who, i32 amount) {
    constexpr auto kHitpoints = static_cast<size_t>(Skill::hitpoints);
    if (Player* player = player_of(world, who)) {
        player->base_levels[kHitpoints] = static_cast<u8>(std::clamp(amount, 1, UINT8_MAX));
        player->levels[kHitpoints] = std::min(player->levels[kHitpoints], player->base_levels[kHitpoints]);
        return;
    }
    NpcState& npc = *npc_of(world, who);
    NpcFighter& fighter = world.all<NpcFighter>()[who.npc().slot];
    npc.is_affected = true;
    fighter.changes[kHitpoints] =
        static_cast<i16>(std::clamp(std::max(amount, 1) - stats_of(world, npc).hitpoints, INT16_MIN, INT16_MAX));
    fighter.damage = std::min(fighter.damage, base_level_of(world, who, Skill::hitpoints) - 1);
}

void do_to_teammate(World& world, P primitive, PlayerId id, i32 amount) {
    if (primitive == P::shorten_reach)
        world.edit<PlayerFighter>(id).reach_lost = static_cast<u8>(std::clamp(amount, 0, UINT8_MAX));
    if (primitive == P::pin_gear) world.edit<PlayerFighter>(id).gear_pinned_until = world.after(amount);
    if (primitive == P::destroy_worn && world.has(Subsystem::equipment) && static_cast<size_t>(amount) < kSlotCount) {
        const ItemStack gone = std::exchange(world.edit<Equipment>(id).worn[static_cast<size_t>(amount)], {});
        refresh_equipment(world, id);
        if (gone.item) announce(world, EventType::item_destroyed, id, gone.item.value, gone.count);
    }
    if (primitive != P::revive || world.player(id).is_alive()) return;
    restore_after_death(world, id);
    announce(world, EventType::spawned, Actor::of(id));
}

bool step_around(Game& game, Actor who, Place to, bool is_tile, int tiles) {
    const Goal goal = is_tile ? Goal::tile(to.area.at) : Goal::beside(to.area);
    int taken = 0;
    while (taken < tiles && step_by_route(game, who.npc().slot, goal)) ++taken;
    return taken > 0;
}

void push(World& world, Actor who, Area from, int tiles) {
    const Place start = place_of(world, who);
    Point direction = offset_between(from, start.area);
    if (direction == Point()) direction = kSteps[static_cast<size_t>(world.random().below(4))];
    Tile at = start.tile();
    for (int i = 1; i <= std::abs(tiles); ++i) {
        const Point by = along(direction, tiles < 0 ? -i : i);
        const Tile to = start.tile().moved(by.x, by.y);
        if (!can_step(world.map(), at, to.x - at.x, to.y - at.y, start.area.width)) break;
        at = to;
    }
    if (Player* player = player_of(world, who)) stop_player(*player);
    put_at(world, who, at);
}

/// For one that is alive.
void do_to_actor(Context& context, const Encounter& encounter, P primitive, const i32* arguments) {
    World& world = context.game.world;
    const Actor who{arguments[0]};
    NpcState* npc = npc_of(world, who);
    const Place other = context.place(arguments[1]);
    if (primitive == P::strike) strike(context.game, encounter, who, arguments[1], {arguments[2]});
    if (primitive == P::step && other) step(world, who, other.area.at, bounded(arguments[2]));
    if (primitive == P::push && other) push(world, who, other.area, bounded(arguments[2]));
    if (primitive == P::glide && other && npc != nullptr)
        glide(world, who, other.area.at, std::max(bounded(arguments[2]), 0));
    if (primitive == P::set_max_hitpoints) set_max_hitpoints(world, who, arguments[1]);
    if (primitive == P::walk && other && npc != nullptr) {
        set_target(world, who, {});
        npc->hunt_range = 0;
        npc->destination = other.area.at;
    }
    if (primitive == P::set_hitpoints && npc != nullptr) {
        npc->is_affected = true;
        world.all<NpcFighter>()[who.npc().slot].damage =
            base_level_of(world, who, Skill::hitpoints) - std::clamp(arguments[1], 1, 1 << 24);
    }
    if (primitive == P::disarm && who.is_player() && static_cast<size_t>(arguments[1]) < kSlotCount) {
        const ItemId worn = world.part<Equipment>(who.player()).worn[static_cast<size_t>(arguments[1])].item;
        Switches switches(world, who.player());
        if (worn) unequip(switches, worn);
    }
}

void harm(Context& context, const i32* arguments) {
    const std::array<i32, kMostArguments> as_hurt = {
        arguments[0], arguments[1], arguments[3], arguments[4], static_cast<i32>(Splat::damage), context.self.value};
    const size_t first = context.game.world.all<PendingHit>().size();
    context.game.primitives(context, static_cast<i32>(CorePrimitive::hurt), as_hurt.data());
    blame_hits(context.game.world, first, TagId(arguments[2]));
}

void clear(const Context& context, i32 wanted, i32 where) {
    World& world = context.game.world;
    const Place place = context.place(where);
    for (Hazard& hazard : world.all<Hazard>()) {
        const HazardKind* kind = kind_of(world, hazard);
        if (kind != nullptr && hazard.kind == wanted && (where == 0 || (place && covers(*kind, hazard, place.area))))
            end_hazard(world, hazard);
    }
}

}  // namespace

i32 call_encounter_primitive(Context& context, EncounterPrimitive primitive, const i32* arguments) {
    World& world = context.game.world;
    const Encounter* encounter = encounter_of(world);
    if (encounter == nullptr) return 0;
    if (primitive < P::place || primitive == P::team_size || primitive == P::teammate || primitive == P::has_stepped)
        return ask(context, *encounter, primitive, arguments);
    if (!encounter_state(world).is_on) return 0;
    switch (primitive) {
        case P::place: place_hazard(context, arguments); break;
        case P::clear: clear(context, arguments[0], arguments[1]); break;
        case P::go: begin_phase(context.game, static_cast<size_t>(arguments[0])); break;
        case P::win: end_encounter(world, Ending::won); break;
        case P::lose: end_encounter(world, Ending::lost); break;
        case P::harm: harm(context, arguments); break;
        case P::cue: announce(world, EventType::cue, Actor{arguments[0]}, arguments[1], arguments[2]); break;
        case P::revive:
        case P::shorten_reach:
        case P::pin_gear:
        case P::destroy_worn:
            if (player_of(world, {arguments[0]}) != nullptr)
                do_to_teammate(world, primitive, Actor{arguments[0]}.player(), arguments[1]);
            break;
        case P::step_around:
            return Actor{arguments[0]}.is_npc() && is_alive(world, {arguments[0]}) && context.place(arguments[1]) &&
                   step_around(context.game, {arguments[0]}, context.place(arguments[1]), is_tile_value(arguments[1]),
                               bounded(arguments[2]));
        default:
            if (is_alive(world, {arguments[0]})) do_to_actor(context, *encounter, primitive, arguments);
    }
    return 0;
}

}  // namespace rc
