#include "sim/tick/tick.hpp"

#include "sim/tick/player_input.hpp"
#include "sim/tick/player_movement.hpp"
#include "sim/tick/wander.hpp"

namespace rc {

// docs/simulation.md has the whole order of phases, with the places of the optional subsystems.
void tick(World& world, TickScratch& scratch) noexcept {
    world.bus().clear();
    take_player_input(world);
    find_player_routes(world, scratch.routes);
    take_npc_turns(world, scratch.routes);
    move_players(world);
    world.set_ticks(world.ticks() + 1);
}

}  // namespace rc
