#include "sim/agents/player/inputs.hpp"

#include "sim/route/step.hpp"
#include "sim/systems/inventory/inventory.hpp"

namespace rc {
namespace {

using A = ActionType;

constexpr u32 bits_of(auto... types) {
    return ((u32{1} << static_cast<int>(types)) | ...);
}

/// Tells which of a player's actions would change nothing, after those before them.
class IdleActions {
public:
    IdleActions(const World& world, PlayerId id)
        : world_(world),
          id_(id),
          player_(world.player(id)),
          fighter_(world.part<PlayerFighter>(id)),
          prayers_(world.part<Prayers>(id)) {}

    bool has(const Action& action) const {
        const bool on = action.count != 0;
        if (action.type == A::pray) return prayers_.has(PrayerId(action.choice)) == on && !is_switched(action.choice);
        switch (action.type) {
            case A::equip:
                // More of what stacks is added to what is worn.
                return std::ranges::count(world_.part<Equipment>(id_).worn, action.item, &ItemStack::item) > 0 &&
                       !(is_stackable(world_.content(), action.item) && count_item(world_, id_, action.item) > 0);
            case A::attack:
                return player_.intent.type == A::attack && player_.intent.target() == action.target() &&
                       !follows(~bits_of(A::pray, A::special, A::style, A::pace));
            case A::pace: return player_.running == on && !follows(bits_of(A::pace, A::walk, A::run));
            case A::special: return fighter_.special_is_armed == on && !follows(bits_of(A::special, A::equip));
            case A::retaliate: return fighter_.retaliates == on && !follows(bits_of(A::retaliate));
            case A::style:
                return fighter_.option == action.choice && !fighter_.autocast &&
                       !follows(bits_of(A::style, A::autocast));
            default: return false;
        }
    }

    /// For each that is kept.
    void note(const Action& action) {
        types_ |= bits_of(action.type);
        if (action.type == A::pray) switched_ |= u64{1} << (action.choice & 63);
    }

private:
    bool follows(u32 types) const { return (types_ & types) != 0; }
    bool is_switched(i32 prayer) const { return (switched_ >> (prayer & 63) & 1) != 0; }

    const World& world_;
    PlayerId id_;
    const Player& player_;
    const PlayerFighter& fighter_;
    const Prayers& prayers_;
    /// A bit for each type, and for each prayer, of the actions before.
    u32 types_ = 0;
    u64 switched_ = 0;
};

}  // namespace

void misclick(const World& world, PlayerId id, float chance, Random& random, std::vector<Action>& actions) {
    constexpr int kOutOf = 1 << 24;
    const auto times = static_cast<int>(chance * kOutOf);
    actions.resize(drop_idle_actions(world, id, actions));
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

size_t drop_idle_actions(const World& world, PlayerId id, std::span<Action> actions) {
    IdleActions idle(world, id);
    Action* kept = actions.data();
    for (const Action& action : actions) {
        if (idle.has(action)) continue;
        idle.note(action);
        if (kept != &action) *kept = action;
        ++kept;
    }
    return static_cast<size_t>(kept - actions.data());
}

}  // namespace rc
