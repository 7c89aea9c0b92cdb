#include "sim/world/actors.hpp"

#include "sim/route/line.hpp"

namespace rc {

bool is_in_reach(const LiveMap& map, Place from, Place to, int range) {
    const int distance = distance_between(from.area, to.area);
    if (!from || from.level != to.level || distance == 0 || distance > range) return false;
    return range == 1 ? touches(map, from.tile(), from.area.width, to.area)
                      : has_line_of_sight(map, from.level, from.area, to.area);
}

Event event_about(const World& world, EventType type, Actor actor) {
    const Place place = place_of(world, actor);
    return {.type = type, .player = actor.player(), .npc = actor.npc(), .at = place ? place.tile() : Tile()};
}

[[gnu::noinline, gnu::flatten]] void announce(World& world, EventType type, Actor actor, i32 id, i32 amount) {
    Event event = event_about(world, type, actor);
    event.id = id;
    event.amount = amount;
    world.bus().emit(event);
}

void refuse(World& world, PlayerId id, ActionType action, Refusal reason) {
    world.bus().emit(
        {.type = EventType::refused, .action = action, .reason = reason, .player = id, .at = world.player(id).at});
}

void report_overflow(World& world, Overflow what, Actor actor) {
    announce(world, EventType::overflow, actor, static_cast<i32>(what));
}

void stop_player(Player& player) {
    end_journey(player);
    player.intent = {};
    player.screen = Screen::none;
}

bool teleport(World& world, Actor actor, Tile to) {
    if (!world.map().is_loaded(to)) return false;
    if (Player* player = player_of(world, actor)) {
        stop_player(*player);
        world.move_player(actor.player(), to);
    } else if (NpcState* npc = npc_of(world, actor); npc != nullptr && npc->mode != NpcMode::away) {
        world.move_npc(actor.npc().slot, to);
        npc->destination = to.point();
    } else {
        return false;
    }
    announce(world, EventType::teleported, actor);
    return true;
}

}  // namespace rc
