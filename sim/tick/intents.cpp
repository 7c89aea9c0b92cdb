#include "sim/tick/intents.hpp"

#include "sim/systems/activities/activities.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/loot/ground.hpp"

namespace rc {
namespace {

Approach approach_opponent(const World& world, PlayerId id, const Action& intent) {
    if (!world.has(Subsystem::combat)) return {Refusal::subsystem_off};
    const Place target = place_of_living(world, intent.target());
    if (!target) return {intent.npc ? Refusal::no_such_npc : Refusal::no_such_player};
    return {Refusal::none, Goal::beside(target.area), target.level, attack_range(world, id, intent)};
}

Approach approach_ground_item(const World& world, PlayerId id, const Action& intent) {
    const Tile at = intent.tile();
    if (count_on_ground(world, id, intent.item, at) == 0) return {Refusal::no_such_item};
    // What lies on a table is taken from beside it.
    const bool is_blocked = world.map().has_any(at.x, at.y, at.level, kSolid);
    return {Refusal::none, is_blocked ? Goal::beside({at.point()}) : Goal::tile(at.point()), at.level};
}

Approach approach_activity(const World& world, PlayerId id) {
    Approach approach{.level = world.player(id).at.level};
    approach.refusal = locate_activity(world, id, approach.goal, approach.range);
    return approach;
}

}  // namespace

bool Approach::is_met(const LiveMap& map, Tile player) const {
    if (range > 0) return is_in_reach(map, {{player.point()}, player.level}, {goal.area, level}, range);
    return player.level == level && has_reached(map, player, 1, goal);
}

Approach approach_of(const World& world, PlayerId id, const Action& intent) {
    switch (intent.type) {
        case ActionType::attack:
        case ActionType::cast: return approach_opponent(world, id, intent);
        case ActionType::take: return approach_ground_item(world, id, intent);
        default: return is_activity(intent.type) ? approach_activity(world, id) : Approach{Refusal::not_allowed};
    }
}

void carry_out_intent(Game& game, PlayerId id) {
    World& world = game.world;
    const Action intent = world.player(id).intent;
    if (is_activity(intent.type)) return arrive_at_activity(game, id);
    Refusal reason = Refusal::none;
    switch (intent.type) {
        case ActionType::take:
            world.player(id).intent = {};
            reason = pick_up(world, id, intent.item, intent.tile());
            break;
        default: break;  // Attacks have a phase of their own.
    }
    if (reason != Refusal::none) refuse(world, id, intent.type, reason);
}

}  // namespace rc
