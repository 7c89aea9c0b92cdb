#include "sim/tick/npc_turns.hpp"

#include "sim/systems/combat/npc_combat.hpp"
#include "sim/tick/wander.hpp"
#include "sim/world/player_index.hpp"

namespace rc {

[[gnu::noinline, gnu::flatten]] void take_npc_turns(Game& game) {
    const NpcState* npcs = game.world.npcs().data();
    const size_t count = game.world.npc_end();
    game.players_near.rebuild(game.world);
    // In a fight there is mostly no wanderer to gather.
    size_t first = 0;
    for (; first < count; ++first) {
        const NpcState& npc = npcs[first];
        if (npc.mode == NpcMode::wandering && npc.id) {
            if (!stands_still(npc)) break;
            if (npc.hunt_range != 0) hunt(game, first);
        }
        if (npc.mode == NpcMode::fighting || npc.mode == NpcMode::retreating) pursue(game, first);
    }
    if (first < count) take_turns_among_wanderers(game, first, count);
}

}  // namespace rc
