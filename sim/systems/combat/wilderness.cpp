#include "sim/systems/combat/wilderness.hpp"

#include "sim/systems/combat/hits.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc {

int wilderness_level(const Content& content, Tile tile) {
    constexpr int kEdge = 3520;
    constexpr int kTilesPerLevel = 8;
    // Caves lie so far to the north of what is above them.
    constexpr int kCaveOffset = 6400;
    if (!content.is_in(AreaKind::wilderness, tile)) return 0;
    return std::max((tile.y % kCaveOffset - kEdge) / kTilesPerLevel + 1, 1);
}

Refusal check_player_target(const World& world, PlayerId attacker, PlayerId target) {
    if (attacker == target) return Refusal::wrong_target;
    const int level = std::min(wilderness_level(world.content(), world.player(attacker).at),
                               wilderness_level(world.content(), world.player(target).at));
    if (level == 0) return world.rules().player_combat ? Refusal::none : Refusal::wrong_target;
    const int difference = combat_level_of(world, Actor::of(attacker)) - combat_level_of(world, Actor::of(target));
    return std::abs(difference) > level ? Refusal::level_difference : Refusal::none;
}

void note_player_attack(World& world, PlayerId attacker, PlayerId target) {
    if (wilderness_level(world.content(), world.player(target).at) == 0) return;
    if (std::ranges::count(world.part<PlayerFighter>(target).prey, attacker) > 0) return;
    PlayerFighter& own = world.edit<PlayerFighter>(attacker);
    own.skulled_until = world.after(kSkullTicks);
    if (own.prey[0] != target) own.prey = {target, own.prey[0]};
}

bool is_skulled(const World& world, PlayerId id) {
    return world.now() < world.part<PlayerFighter>(id).skulled_until || has_gear_that(world, id, &GearEffect::skulls);
}

PlayerId heir_of(const World& world, PlayerId dead) {
    const Fighter& fighter = world.part<PlayerFighter>(dead).fighter;
    const bool was_killed = player_of(world, fighter.attacker) != nullptr &&
                            world.now() - fighter.attacked_at <= 2 * kLockTicks &&
                            wilderness_level(world.content(), world.player(dead).at) > 0;
    return was_killed ? fighter.attacker.player() : dead;
}

}  // namespace rc
