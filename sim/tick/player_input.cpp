#include "sim/tick/player_input.hpp"

#include "sim/tick/player_movement.hpp"

namespace rc {
namespace {

void refuse(World& world, PlayerId id, ActionType action, Refusal reason) {
    world.bus().emit(
        {.type = EventType::refused, .action = action, .reason = reason, .player = id, .at = world.player(id).at});
}

/// Fills in what the action leaves to the world.
Refusal resolve(const World& world, const Player& player, Action& action) {
    if (action.type == ActionType::stop) return Refusal::none;
    if (action.npc) {
        const NpcState* npc = world.find(action.npc);
        if (npc == nullptr) return Refusal::no_such_npc;
        action.goal = Goal::beside(npc->area());
        action.level = static_cast<i8>(npc->at.level);
    }
    if (action.level == -1) action.level = static_cast<i8>(player.at.level);
    const Tile target(action.goal.area.at, action.level);
    if (action.type == ActionType::teleport)
        return world.map().is_loaded(target) ? Refusal::none : Refusal::outside_map;
    if (!target.in_world()) return Refusal::outside_map;
    return target.level == player.at.level ? Refusal::none : Refusal::other_level;
}

void take_input_of(World& world, PlayerId id) {
    Player& player = world.player(id);
    std::optional<Action> journey;
    for (Action action : player.actions) {
        if (const Refusal reason = resolve(world, player, action); reason != Refusal::none) {
            refuse(world, id, action.type, reason);
        } else if (action.type == ActionType::walk || action.type == ActionType::run) {
            journey = action;
        } else {
            journey.reset();
            end_journey(player);
            if (action.type != ActionType::teleport) continue;
            world.move_player(id, {action.goal.area.at, action.level});
            world.bus().emit({.type = EventType::teleported, .player = id, .at = player.at});
        }
    }
    if (std::exchange(player.surplus_actions, 0) != 0) refuse(world, id, ActionType::stop, Refusal::too_many_actions);
    player.actions.clear();
    if (journey) player.actions.push_back(*journey);
}

}  // namespace

void take_player_input(World& world) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        if (!world.player(id).actions.empty()) take_input_of(world, id);
    }
}

void find_player_routes(World& world, RouteFinder& routes) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        Player& player = world.player(id);
        if (player.actions.empty()) continue;
        const Action journey = player.actions.front();
        player.actions.clear();
        const Route route = routes.find(world.map(), {.from = player.at, .goal = journey.goal});
        if (route.end == RouteEnd::none) {
            refuse(world, id, journey.type, Refusal::unreachable);
            continue;
        }
        player.goal = journey.goal;
        player.travelling = true;
        player.route = route.waypoints;
        player.running = journey.type == ActionType::run && player.energy > 0;
    }
}

}  // namespace rc
