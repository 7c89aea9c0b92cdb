#include "sim/tick/player_input.hpp"

#include "sim/route/route_finder.hpp"
#include "sim/systems/activities/activities.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/consumables/consumables.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/inventory/bank.hpp"
#include "sim/systems/loot/ground.hpp"
#include "sim/systems/magic/magic.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/tick/intents.hpp"
#include "sim/tick/stories.hpp"

namespace rc {
namespace {

using A = ActionType;

/// The bit of the subsystem that each action belongs to, if any. A spell's depends on its target.
constexpr auto kNeeds = [] {
    std::array<u16, size_t{UINT8_MAX} + 1> needs{};
    const auto need = [&](Subsystem subsystem, std::initializer_list<ActionType> types) {
        for (const ActionType type : types) needs[static_cast<size_t>(type)] = 1u << static_cast<int>(subsystem);
    };
    need(Subsystem::combat, {A::attack, A::style, A::autocast, A::special, A::retaliate});
    need(Subsystem::prayer, {A::pray});
    need(Subsystem::equipment, {A::equip, A::unequip});
    need(Subsystem::consumables, {A::consume});
    need(Subsystem::loot, {A::take});
    need(Subsystem::inventory, {A::drop, A::deposit, A::withdraw});
    return needs;
}();

bool is_available(const World& world, const Action& action) {
    if (action.type == A::cast) return world.has(action.target() ? Subsystem::combat : Subsystem::skills);
    return (kNeeds[static_cast<size_t>(action.type)] & ~world.rules().subsystems.bits) == 0;
}

/// These can be set while the player is stunned or busy.
bool is_switch(ActionType type) {
    return type == A::pace || type == A::style || type == A::autocast || type == A::retaliate || type == A::pray;
}

/// Fills in what a walk, a run or a teleport leaves to the world.
Refusal resolve_goal(const World& world, PlayerId id, Action& action) {
    if (action.npc) {
        const NpcState* npc = world.find(action.npc);
        if (npc == nullptr || !npc->is_present()) return Refusal::no_such_npc;
        action.goal = Goal::beside(npc->area());
        action.level = static_cast<i8>(npc->at.level);
    }
    if (action.type == A::teleport) return world.map().is_loaded(action.tile()) ? Refusal::none : Refusal::outside_map;
    if (!action.tile().in_world()) return Refusal::outside_map;
    if (action.level != world.player(id).at.level) return Refusal::other_level;
    return is_frozen(world, id) ? Refusal::frozen : Refusal::none;
}

class Input {
public:
    Input(Game& game, PlayerId id)
        : game_(game), world_(game.world), id_(id), player_(world_.player(id)), switches_(world_, id) {}

    /// Gives whether it leaves a walk or a run to be routed.
    bool take_all() {
        for (Action& action : std::span(&player_.actions[0], player_.actions.size())) {
            if (action.level == -1) action.level = static_cast<i8>(player_.at.level);
            if (action.type != A::pray && action.type != A::equip && action.type != A::unequip) switches_.add_up();
            const Refusal barred = why_barred(action);
            const Refusal reason = barred != Refusal::none ? barred : take(action);
            if (reason != Refusal::none) refuse(world_, id_, action.type, reason);
        }
        if (std::exchange(player_.surplus_actions, 0) != 0) refuse(world_, id_, A::stop, Refusal::too_many_actions);
        player_.actions.clear();
        if (journey_ != nullptr && journey_->level == player_.at.level) player_.actions.push_back(*journey_);
        return !player_.actions.empty();
    }

private:
    Refusal why_barred(const Action& action) const {
        if (!is_available(world_, action)) return Refusal::subsystem_off;
        if (!player_.is_alive()) return Refusal::dead;
        if (is_switch(action.type)) return Refusal::none;
        if (world_.now() < player_.busy_until) return Refusal::busy;
        return action.type != A::consume && is_stunned(world_, id_) ? Refusal::stunned : Refusal::none;
    }

    Refusal take(Action& action) {
        const bool on = action.count != 0;
        switch (action.type) {
            case A::stop: stop(); return Refusal::none;
            case A::walk:
            case A::run:
            case A::teleport: return travel(action);
            case A::pace: player_.running = on && player_.energy > 0; return Refusal::none;
            case A::attack: return intend(action, check_attack(game_, id_, action));
            case A::style: return choose_option(world_, id_, action.choice, action.count > 1);
            case A::autocast: return choose_autocast(world_, id_, SpellId(action.choice), action.count > 1);
            case A::cast: return cast(action);
            case A::special: return use_special(game_, id_, on);
            case A::retaliate: world_.edit<PlayerFighter>(id_).retaliates = on; return Refusal::none;
            case A::pray: return set_prayer(switches_, PrayerId(action.choice), on);
            case A::equip: return interrupting(equip(switches_, action.item));
            case A::unequip: return interrupting(unequip(switches_, action.item));
            case A::consume: return interrupting(consume(game_, id_, action.item));
            case A::drop: return interrupting(drop_item(world_, id_, {action.item, action.count}));
            case A::take:
                // With a count of 0 it has no tile, and means the player's own.
                if (!on)
                    action = {.type = A::take,
                              .goal = Goal::tile(player_.at.point()),
                              .level = action.level,
                              .item = action.item};
                return intend(action);
            case A::interact:
            case A::use:
            case A::gather:
            case A::make:
            case A::travel: return pursue(action);
            case A::deposit: return deposit(world_, id_, {action.item, action.count});
            case A::withdraw: return withdraw(world_, id_, {action.item, action.count});
            case A::buy:
            case A::sell:
            case A::proceed:
            case A::choose: return take_story_action(game_, id_, action);
        }
        return Refusal::not_allowed;
    }

    void stop() {
        journey_ = nullptr;
        stop_player(player_);
    }

    Refusal travel(Action& action) {
        if (const Refusal reason = resolve_goal(world_, id_, action); reason != Refusal::none) return reason;
        if (action.type != A::teleport) {
            journey_ = &action;
        } else {
            stop();
            teleport(world_, Actor::of(id_), action.tile());
        }
        return Refusal::none;
    }

    Refusal cast(const Action& action) {
        const Spell* spell = game_.content.find(SpellId(action.choice));
        if (spell == nullptr) return Refusal::no_such_choice;
        if (action.target()) return intend(action, check_attack(game_, id_, action));
        if (spell->on == SpellTarget::opponent) return Refusal::wrong_target;
        return cast_at_once(game_, id_, SpellId(action.choice), action.item);
    }

    /// Makes it the player's intent, unless there is a reason against it.
    Refusal intend(const Action& action, Refusal reason = Refusal::none) {
        if (reason != Refusal::none) return reason;
        const Approach approach = approach_of(world_, id_, action);
        if (approach.refusal != Refusal::none) return approach.refusal;
        if (approach.level != player_.at.level) return Refusal::other_level;
        journey_ = nullptr;
        // Asking again for what is under way keeps its route.
        if (action != player_.intent) stop_player(player_);
        player_.intent = action;
        return Refusal::none;
    }

    Refusal pursue(const Action& action) {
        const Refusal reason = start_activity(game_, id_, action);
        if (reason == Refusal::none) journey_ = nullptr;
        return reason;
    }

    /// As in the game, handling an item ends an attack or other intent, but not a plain walk.
    Refusal interrupting(Refusal reason) {
        if (reason == Refusal::none && player_.has_intent()) stop_player(player_);
        return reason;
    }

    Game& game_;
    World& world_;
    PlayerId id_;
    Player& player_;
    Switches switches_;
    /// Among the player's actions.
    const Action* journey_ = nullptr;
};

}  // namespace

bool take_player_input(Game& game) {
    bool any_sets_out = false;
    for (PlayerId id(0); id.value < std::ssize(game.world.players()); ++id.value) {
        if (!game.world.player(id).actions.empty() && Input(game, id).take_all()) any_sets_out = true;
    }
    return any_sets_out;
}

void find_player_routes(Game& game) {
    World& world = game.world;
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        Player& player = world.player(id);
        if (player.actions.empty()) continue;
        const Action& journey = player.actions.front();
        player.actions.clear();
        const Route route = game.routes.find(world.map(), {.from = player.at, .goal = journey.goal});
        if (route.end == RouteEnd::none) {
            refuse(world, id, journey.type, Refusal::unreachable);
            continue;
        }
        stop_player(player);
        player.goal = journey.goal;
        player.travelling = true;
        player.route = route.waypoints;
        player.running = journey.type == ActionType::run && player.energy > 0;
    }
}

}  // namespace rc
