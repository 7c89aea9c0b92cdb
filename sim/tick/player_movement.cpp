#include "sim/tick/player_movement.hpp"

#include "sim/route/route_finder.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/tick/intents.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

/// Of the usual cost of running.
constexpr int kStaminaPercent = 30;

bool take_step(World& world, PlayerId id) {
    Player& player = world.player(id);
    if (player.route.empty()) return false;
    const Point step = step_toward(world.map(), player.at, player.route.front(), 1);
    if (step == Point()) {
        player.route.clear();
        return false;
    }
    world.move_player(id, player.at.moved(step.x, step.y));
    if (player.at.point() == player.route.front()) player.route.pop_front();
    return true;
}

[[gnu::noinline, gnu::flatten]] int take_steps(World& world, PlayerId id) {
    if (!take_step(world, id)) return 0;
    return world.player(id).running && take_step(world, id) ? 2 : 1;
}

void update_energy(World& world, PlayerId id, bool ran) {
    Player& player = world.player(id);
    if (!ran && player.energy == kMostEnergy) return;
    const int agility = player.level(Skill::agility);
    const int change =
        ran ? -run_energy_cost(agility, player.weight) *
                  (world.now() < player.stamina_until ? kStaminaPercent : 100 - energy_saved(world, id)) / 100
            : run_energy_regained(agility) * (100 + world.part<Equipment>(id).restores_energy) / 100;
    player.energy = static_cast<i16>(std::clamp(player.energy + change, 0, kMostEnergy));
    if (player.energy > 0) return;
    player.running = false;
    world.bus().emit({.type = EventType::exhausted, .player = id, .at = player.at});
}

/// Whether the player attacks someone who is in reach, as in most ticks of a fight.
bool is_in_position(World& world, PlayerId id) {
    const Player& player = world.player(id);
    if (player.intent.type != ActionType::attack || !world.has(Subsystem::combat)) return false;
    const NpcState* npc = world.find(player.intent.npc);
    return npc != nullptr && npc->mode < NpcMode::dying && is_in_reach(world, id, *npc);
}

/// Gives the steps that it took.
[[gnu::noinline]] int approach_intent(Game& game, PlayerId id) {
    World& world = game.world;
    Player& player = world.player(id);
    const ActionType type = player.intent.type;
    const Approach approach = approach_of(world, id, player.intent);
    if (approach.refusal != Refusal::none || approach.level != player.at.level) {
        stop_player(player);
        // A fight just ends when its target is gone.
        if (type != ActionType::attack)
            refuse(world, id, type, approach.refusal != Refusal::none ? approach.refusal : Refusal::other_level);
        return 0;
    }
    int steps = 0;
    if (!approach.is_met(world.map(), player.at)) {
        if (is_frozen(world, id)) return 0;
        // A target that has moved is routed to anew once the last turn is behind.
        if (player.route.empty() || (player.route.size() == 1 && player.goal != approach.goal)) {
            player.route = game.routes.find_again(world.map(), {.from = player.at, .goal = approach.goal}).waypoints;
            player.goal = approach.goal;
        }
        steps = take_steps(world, id);
        if (steps == 0) {
            stop_player(player);
            refuse(world, id, type, Refusal::unreachable);
        }
        if (steps == 0 || !approach.is_met(world.map(), player.at)) return steps;
    }
    end_journey(player);
    // An attack has a phase of its own.
    if (type != ActionType::attack) carry_out_intent(game, id);
    return steps;
}

[[gnu::noinline, gnu::flatten]] int follow_intent(Game& game, PlayerId id) {
    if (!is_in_position(game.world, id)) return approach_intent(game, id);
    end_journey(game.world.player(id));
    return 0;
}

}  // namespace

void move_players(Game& game) {
    World& world = game.world;
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        Player& player = world.player(id);
        const int steps =
            player.has_intent() ? follow_intent(game, id) : (player.route.empty() ? 0 : take_steps(world, id));
        update_energy(world, id, steps == 2);
        if (!player.travelling || !player.route.empty()) continue;
        const bool arrived = has_reached(world.map(), player.at, 1, player.goal);
        world.bus().emit(
            {.type = arrived ? EventType::arrived : EventType::stopped_short, .player = id, .at = player.at});
        end_journey(player);
    }
}

int run_energy_cost(int agility, int weight_in_grams) {
    const int kilograms = std::clamp(weight_in_grams / 1000, 0, 64);
    return (60 + 67 * kilograms / 64) * (300 - agility) / 300;
}

int run_energy_regained(int agility) {
    return 15 + agility / 10;
}

}  // namespace rc
