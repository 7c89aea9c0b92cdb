#include "sim/tick/player_movement.hpp"

#include <algorithm>

#include "sim/route/step.hpp"

namespace rc {
namespace {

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

void update_energy(World& world, PlayerId id, bool ran) {
    Player& player = world.player(id);
    const int agility = player.level(Skill::agility);
    const int change = ran ? -run_energy_cost(agility, player.weight) : run_energy_regained(agility);
    player.energy = static_cast<i16>(std::clamp(player.energy + change, 0, kMostEnergy));
    if (player.energy > 0) return;
    player.running = false;
    world.bus().emit({.type = EventType::exhausted, .player = id, .at = player.at});
}

}  // namespace

void move_players(World& world) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        Player& player = world.player(id);
        const bool ran = take_step(world, id) && player.running && take_step(world, id);
        update_energy(world, id, ran);
        if (!player.travelling || !player.route.empty()) continue;
        const bool arrived = has_reached(world.map(), player.at, 1, player.goal);
        world.bus().emit(
            {.type = arrived ? EventType::arrived : EventType::stopped_short, .player = id, .at = player.at});
        end_journey(player);
    }
}

void end_journey(Player& player) {
    player.route.clear();
    player.travelling = false;
    player.goal = {};
}

int run_energy_cost(int agility, int weight_in_grams) {
    const int kilograms = std::clamp(weight_in_grams / 1000, 0, 64);
    return (60 + 67 * kilograms / 64) * (300 - agility) / 300;
}

int run_energy_regained(int agility) {
    return 15 + agility / 10;
}

}  // namespace rc
