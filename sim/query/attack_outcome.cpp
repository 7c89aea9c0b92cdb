#include "sim/query/attack_outcome.hpp"

#include <map>

#include "sim/systems/combat/hits.hpp"

namespace rc {
namespace {

using R = Register;

/// Plays an attack hit by hit. A hit can depend on those before it only through the registers, so all ways that lead
/// to the same registers go on as one.
class Unfolding {
public:
    explicit Unfolding(Context& context) : context_(context) {}

    /// `plan` sets the registers, and gives what rolls a hit by its number.
    template <class Plan>
    AttackOutcome run(const Plan& plan) {
        double likeliest = 0;
        Branches plans;
        do {
            context_.registers = {};
            context_.game.dice.branches = &plans;
            auto roll = plan();
            const double share = plans.probability();
            if (share > likeliest) {
                likeliest = share;
                outcome_.attack_roll = context_[R::attack_roll];
                outcome_.defence_roll = context_[R::defence_roll];
                outcome_.ticks = std::max(context_[R::speed], 1);
            }
            add_hits(share, roll);
        } while (plans.next());
        context_.game.dice.branches = nullptr;
        return outcome_;
    }

private:
    using Registers = decltype(Context::registers);
    struct Reached {
        double probability = 0;
        i64 most = 0;
    };

    /// `play` runs once for each way in which its rolls can fall, from these registers, and `take` gets its chance.
    template <class Play, class Take>
    void each_way(const Registers& from, Play&& play, Take&& take) {
        constexpr int kMostWays = 4'000'000;
        Branches branches;
        context_.game.dice.branches = &branches;
        do {
            if (++played_ > kMostWays) fail("the attack can fall in more than {} ways", kMostWays);
            context_.registers = from;
            play();
            take(branches.probability());
        } while (branches.next());
    }

    template <class Roll>
    void add_hits(double share, Roll& roll) {
        std::map<Registers, Reached> states{{context_.registers, {share}}};
        bool has_hit = false;
        each_way(
            states.begin()->first, [&] { has_hit = rolls_hit(context_); },
            [&](double chance) { outcome_.accuracy += has_hit ? share * chance : 0; });
        for (int number = 0; !states.empty(); ++number) {
            std::map<Registers, Reached> next;
            for (const auto& state : states) {
                const Reached before = state.second;
                context_.registers = state.first;
                if (number >= std::min(context_[R::hits], kMostHits)) {
                    outcome_.max_hit = std::max(outcome_.max_hit, before.most);
                    outcome_.expected_ticks += before.probability * std::max(context_[R::speed], 1);
                    continue;
                }
                each_way(
                    state.first, [&] { roll(number); }, [&](double chance) { add_hit(before, chance, next); });
            }
            states = std::move(next);
        }
    }

    void add_hit(Reached before, double chance, std::map<Registers, Reached>& next) {
        const i32 damage = std::exchange(context_[R::damage], 0);
        context_[R::accurate] = context_[R::is_exact] = 0;
        Reached& after = next[context_.registers];
        after = {after.probability + before.probability * chance, std::max(after.most, before.most + damage)};
        outcome_.expected_damage += before.probability * chance * damage;
    }

    Context& context_;
    AttackOutcome outcome_;
    int played_ = 0;
};

}  // namespace

AttackOutcome outcome_of_attack(Game& game, PlayerId player, Actor target, const Manner& manner) {
    Context context{game, Actor::of(player), target};
    return Unfolding(context).run(
        [&] { return [attack = PlayerAttack(context, manner)](int number) mutable { attack.roll(number); }; });
}

AttackOutcome outcome_of_attack(Game& game, Actor npc, PlayerId player, const NpcAttack& attack, Stance stance) {
    Context context{game, npc, Actor::of(player)};
    const auto roll = [&](int number) {
        roll_npc_hit(context, attack, number);
        std::swap(context.self, context.target);
        run_gear_of_victim(context, stance);
        std::swap(context.self, context.target);
        context[R::damage] = std::max(context[R::damage], 0);
    };
    return Unfolding(context).run([&] {
        plan_npc_attack(context, attack, stance);
        return roll;
    });
}

void write_outcome(const AttackOutcome& outcome, JsonWriter& out) {
    constexpr double kSecondsPerTick = 0.6;
    out.field("attack_roll", outcome.attack_roll);
    out.field("defence_roll", outcome.defence_roll);
    out.field("max_hit", outcome.max_hit);
    out.field("accuracy", outcome.accuracy);
    out.field("attack_ticks", outcome.ticks);
    out.field("expected_damage", outcome.expected_damage);
    out.field("dps", outcome.expected_damage / (outcome.expected_ticks * kSecondsPerTick));
}

}  // namespace rc
