#pragma once

// The figures of an attack and the rolling of its hits, in the game's integer steps. Ticks and queries both use these.

#include "sim/script/interpreter.hpp"

namespace rc {

/// Of one attack, whatever a script asks for.
inline constexpr int kMostHits = 16;

struct HitOdds {
    i64 times = 0;
    i64 in = 1;
};

/// Of an attack roll beating a defence roll. With `twice`, the better of two attack rolls counts.
HitOdds odds_of_hit(i32 attack_roll, i32 defence_roll, bool twice = false);

/// The register `hit_chance` counts in parts of this.
inline constexpr i32 kWholeChance = 10'000;

/// Rolls the accuracy of one hit, by the context's registers.
bool rolls_hit(Context& context);

/// How a player attacks.
struct Manner {
    Style style = Style::crush;
    Stance stance = Stance::accurate;
    SeqId animation;
    SpellId spell;
    SpecialId special;
};

/// By the chosen option and the autocast spell, or with `spell` by casting that.
Manner manner_of(const World& world, PlayerId id, SpellId spell = {});

/// A player's attack on the context's target. Making one sets the context's registers.
class PlayerAttack {
public:
    PlayerAttack(Context& context, const Manner& manner);

    /// Rolls hit `number` of the register `hits`, and leaves it in `accurate` and `damage`.
    void roll(int number);
    /// After the last hit.
    void end() { run_stage(&AttackScripts::end); }
    const Spell* spell() const { return spell_; }
    const Special* special() const { return special_; }

private:
    void choose_effects();
    void set_levels(const Manner& manner);
    void set_rolls();
    void run_stage(Effects AttackScripts::*stage);
    void run_rules(Effects AttackScripts::*stage);

    Context& context_;
    const Spell* spell_;
    const Special* special_;
    Missile missile_ = Missile::standard;
    /// The gear effects that apply.
    EffectBits effects_{};
    /// Those of the target, if it is an NPC.
    std::span<const u32> rules_;
};

/// Sets the registers for an NPC's attack. `stance` stands in for that of a player who is its target.
void plan_npc_attack(Context& context, const NpcAttack& attack, std::optional<Stance> stance = {});
void roll_npc_hit(Context& context, const NpcAttack& attack, int number);

}  // namespace rc
