#include "sim/agents/player/inputs.hpp"

#include "sim/route/step.hpp"
#include "sim/systems/inventory/inventory.hpp"

namespace rc {
namespace {

bool is_idle(const World& world, PlayerId id, const Action& action, std::span<const Action> earlier) {
    using A = ActionType;
    const PlayerFighter& fighter = world.part<PlayerFighter>(id);
    const auto follows = [&](auto... types) {
        return std::ranges::any_of(earlier, [&](const Action& one) { return ((one.type == types) || ...); });
    };
    const bool on = action.count != 0;
    switch (action.type) {
        case A::pray:
            return world.part<Prayers>(id).has(PrayerId(action.choice)) == on &&
                   std::ranges::none_of(
                       earlier, [&](const Action& one) { return one.type == A::pray && one.choice == action.choice; });
        case A::equip:
            // More of what stacks is added to what is worn.
            return std::ranges::count(world.part<Equipment>(id).worn, action.item, &ItemStack::item) > 0 &&
                   !(is_stackable(world.content(), action.item) && count_item(world, id, action.item) > 0);
        case A::attack:
            return world.player(id).intent.type == A::attack && world.player(id).intent.target() == action.target() &&
                   std::ranges::all_of(earlier, [](const Action& one) {
                       return one.type == A::pray || one.type == A::special || one.type == A::style ||
                              one.type == A::pace;
                   });
        case A::pace: return world.player(id).running == on && !follows(A::pace, A::walk, A::run);
        case A::special: return fighter.special_is_armed == on && !follows(A::special, A::equip);
        case A::retaliate: return fighter.retaliates == on && !follows(A::retaliate);
        case A::style: return fighter.option == action.choice && !fighter.autocast && !follows(A::style, A::autocast);
        default: return false;
    }
}

}  // namespace

void misclick(const World& world, PlayerId id, float chance, Random& random, std::vector<Action>& actions) {
    constexpr int kOutOf = 1 << 24;
    const auto times = static_cast<int>(chance * kOutOf);
    drop_idle_actions(world, id, actions);
    size_t kept = 0;
    for (Action action : actions) {
        if (random.chance(times, kOutOf)) {
            const bool is_move = action.type == ActionType::walk || action.type == ActionType::run;
            const Place other = place_of(world, action.target());
            if (!is_move && !other) continue;
            const Point aim = other ? other.area.at : action.goal.area.at;
            const Point slip = kSteps[static_cast<size_t>(random.below(kSteps.size()))];
            if (!is_move) action.type = world.player(id).running ? ActionType::run : ActionType::walk;
            action = {action.type, Goal::tile({aim.x + slip.x, aim.y + slip.y})};
        }
        actions[kept++] = action;
    }
    actions.resize(kept);
}

void hold_back(i32 now, i32 ticks, std::vector<DelayedAction>& delayed, std::vector<Action>& actions) {
    const i32 due = std::max(now + ticks, delayed.empty() ? 0 : delayed.back().due);
    for (const Action& action : actions) delayed.push_back({due, action});
    actions.clear();
    for (const DelayedAction& one : delayed) {
        if (one.due <= now) actions.push_back(one.action);
    }
    std::erase_if(delayed, [&](const DelayedAction& one) { return one.due <= now; });
}

void drop_idle_actions(const World& world, PlayerId id, std::vector<Action>& actions) {
    size_t kept = 0;
    for (const Action& action : actions) {
        if (!is_idle(world, id, action, std::span(actions).first(kept))) actions[kept++] = action;
    }
    actions.resize(kept);
}

}  // namespace rc
