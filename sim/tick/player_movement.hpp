#pragma once

#include "sim/world/world.hpp"

namespace rc {

/// One step along each player's route, or two when running, and the change of run energy. Players pass through other
/// movers.
void move_players(World& world);

void end_journey(Player& player);

/// The energy that a tick of two steps costs, and that any other tick gives back.
int run_energy_cost(int agility, int weight_in_grams);
int run_energy_regained(int agility);

}  // namespace rc
