#include "sim/systems/combat/rolls.hpp"

#include "formats/rules/attack_figures.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/equipment/gear_scripts.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"

namespace rc {
namespace {

using R = Register;

/// What a protection prayer keeps off of a player's hit on another, in percent.
constexpr int kProtectionFromPlayers = 40;
/// In percent.
constexpr int kWeakestPrayer = 5;

i32 percent_of(i64 figure, i64 percent) {
    return limited(figure * percent / 100);
}

int prayed(int level, int percent) {
    return level * (100 + percent) / 100;
}

/// Scripts can put anything into a register.
Style style_in(const Context& context, Register which) {
    return enum_in<Style>(context[which]);
}

i32 npc_defence_roll(const World& world, Actor npc, Style style, Missile missile) {
    const NpcStats& stats = stats_of(world, *npc_of(world, npc));
    const NpcDefence& defence = stats.defence;
    const std::array against_missile = {defence.standard, defence.light, defence.heavy,
                                        static_cast<i16>((defence.standard + defence.light + defence.heavy) / 3)};
    const int lost = world.has(Subsystem::combat) ? world.all<NpcFighter>()[npc.npc().slot].magic_defence_lost : 0;
    const ByStyle bonuses{defence.stab, defence.slash, defence.crush, against_missile[static_cast<size_t>(missile)],
                          static_cast<i16>(std::max(defence.magic - lost, std::min<int>(defence.magic, 0)))};
    const Skill skill = style == Style::magic ? Skill::magic : Skill::defence;
    return roll_of(level_of(world, npc.npc().slot, stats, skill) + kNpcLevelBonus, bonuses[style]);
}

i32 defence_roll(const World& world, Actor target, Style style, Missile missile, std::optional<Stance> chosen = {}) {
    if (npc_of(world, target) != nullptr) return npc_defence_roll(world, target, style, missile);
    const Player* player = player_of(world, target);
    if (player == nullptr) return 0;
    const PlayerId id = target.player();
    const Prayers& prayers = world.part<Prayers>(id);
    int level = prayed(player->level(Skill::defence), prayers.defence);
    if (style == Style::magic)
        level = prayed(player->level(Skill::magic), prayers.accuracy.magic) * 7 / 10 + level * 3 / 10;
    const Stance stance = chosen ? *chosen : manner_of(world, id).stance;
    if (stance == Stance::defensive || stance == Stance::longrange) level += 3;
    if (stance == Stance::controlled) level += 1;
    return roll_of(level + 8, world.part<Equipment>(id).defence[style]);
}

[[gnu::noinline]] void run_defending_gear(Context& context) {
    std::swap(context.self, context.target);
    run_gear(context, Occasion::defend);
    std::swap(context.self, context.target);
}

/// Lets the target's gear change the rolls.
void defend(Context& context) {
    if (context.target.is_player() && has_gear_for(context.game.world, context.target.player(), Occasion::defend))
        run_defending_gear(context);
}

void roll_base(Context& context, int number) {
    Dice& dice = context.game.dice;
    context[R::hit] = number;
    context[R::is_exact] = 0;
    context[R::accurate] = rolls_hit(context);
    context[R::damage] = context[R::accurate] != 0 ? dice.between(context[R::min_hit], context[R::max_hit]) : 0;
}

/// What the target does to a hit that is rolled: armour, protection and its own script.
void soften(Context& context) {
    const World& world = context.game.world;
    const Style style = style_in(context, R::style);
    const NpcState* npc = npc_of(world, context.target);
    const NpcStats* stats = npc != nullptr ? &stats_of(world, *npc) : nullptr;
    i32& damage = context[R::damage];
    damage = limited(damage);
    if (stats != nullptr && context[R::accurate] != 0 && style < Style::magic) damage -= stats->defence.flat_armour;
    if (style != Style::typeless && protection_of(world, context.target) == protection_against(style))
        damage = percent_of(damage, 100 - std::clamp(context[R::protection], 0, 100));
    if (stats != nullptr && stats->on_attacked) {
        std::swap(context.self, context.target);
        run(context, stats->on_attacked);
        std::swap(context.self, context.target);
    }
    damage = std::max(limited(damage), 0);
}

i32 most_dragonfire(const Context& context) {
    const Dragonfire& left = context.game.content.dragonfire;
    const World& world = context.game.world;
    const PlayerId id = context.target.player();
    int percent = context[R::accurate] != 0 ? 100 : left.defended;
    if (context[R::protection] > 0 && protection_of(world, context.target) == Protection::magic) percent = left.prayed;
    if (has_gear_that(world, id, &GearEffect::stops_dragonfire)) percent = left.shielded;
    const PlayerFighter& fighter = world.part<PlayerFighter>(id);
    const int resistance = world.now() < fighter.fire_resistance_until ? fighter.fire_resistance : 0;
    return resistance > 1 ? 0 : percent_of(context[R::max_hit], percent) - resistance * left.antifire;
}

/// For an NPC that is boosted or drained.
NpcAttack::Plan changed_plan_of(const World& world, size_t slot, const NpcAttack& attack) {
    const NpcStats& stats = stats_of(world, world.npcs()[slot]);
    return plan_of(stats, attack, [&](Skill skill) { return level_of(world, slot, stats, skill); });
}

/// For a player who has a special attack armed, or a spell to cast.
[[gnu::noinline]] Manner unusual_manner_of(const World& world, PlayerId id) {
    const PlayerFighter& fighter = world.part<PlayerFighter>(id);
    const ItemStats* weapon = weapon_of(world, id);
    if (const Special* special =
            weapon != nullptr && fighter.special_is_armed ? world.content().find(weapon->special) : nullptr;
        special != nullptr && special->is_spell)
        return {.style = Style::magic, .special = weapon->special};
    if (world.content().find(fighter.autocast) != nullptr) {
        const Stance stance = fighter.casts_defensively ? Stance::defensive_autocast : Stance::autocast;
        return {.style = Style::magic, .stance = stance, .spell = fighter.autocast};
    }
    const CombatOption& option = weapon_type_of(world, id).option(fighter.option);
    const bool is_special = weapon != nullptr && fighter.special_is_armed;
    return {option.style, option.stance, option.animation, {}, is_special ? weapon->special : SpecialId()};
}

}  // namespace

HitOdds odds_of_hit(i32 attack_roll, i32 defence_roll, bool twice) {
    // A negative roll counts from 2 nearer to 0, and two negative ones trade places.
    i64 attack = attack_roll < 0 ? std::min(limited(attack_roll) + 2, 0) : limited(attack_roll);
    i64 defence = defence_roll < 0 ? std::min(limited(defence_roll) + 2, 0) : limited(defence_roll);
    if (attack < 0 && defence >= 0) return {};
    if (attack >= 0 && defence < 0) return {(1 - defence) * (attack + 1) - 1, (1 - defence) * (attack + 1)};
    if (attack < 0) attack = -std::exchange(defence, -attack);
    if (attack <= defence) {
        return twice ? HitOdds{attack * (4 * attack + 5), 6 * (attack + 1) * (defence + 1)}
                     : HitOdds{attack, 2 * (defence + 1)};
    }
    const i64 in = twice ? 6 * (attack + 1) * (attack + 1) : 2 * (attack + 1);
    return {in - (defence + 2) * (twice ? 2 * defence + 3 : 1), in};
}

bool rolls_hit(Context& context) {
    constexpr int kMostRolls = 4;
    Dice& dice = context.game.dice;
    if (style_in(context, R::defended_as) == Style::typeless) return true;
    if (context[R::hit_chance] > 0) return dice.chance(context[R::hit_chance], kWholeChance);
    const HitOdds odds = odds_of_hit(context[R::attack_roll], context[R::defence_roll], context[R::double_roll] != 0);
    for (int left = std::clamp(context[R::accuracy_rolls], 1, kMostRolls); left > 0; --left) {
        if (dice.chance(odds.times, odds.in)) return true;
    }
    return false;
}

Manner manner_of(const World& world, PlayerId id, SpellId spell) {
    if (spell) return {.style = Style::magic, .stance = Stance::manual_cast, .spell = spell};
    const PlayerFighter& fighter = world.part<PlayerFighter>(id);
    if (fighter.special_is_armed || fighter.autocast) return unusual_manner_of(world, id);
    const CombatOption& option = weapon_type_of(world, id).option(fighter.option);
    return {option.style, option.stance, option.animation};
}

[[gnu::flatten]] PlayerAttack::PlayerAttack(Context& context, const Manner& manner)
    : context_(context),
      spell_(context.game.content.find(manner.spell)),
      special_(context.game.content.find(manner.special)) {
    const World& world = context.game.world;
    if (const NpcState* npc = npc_of(world, context.target)) rules_ = stats_of(world, *npc).rules;
    set_levels(manner);
    choose_effects();
    run_stage(&AttackScripts::levels);
    run_rules(&AttackScripts::levels);
    set_rolls();
}

void PlayerAttack::set_levels(const Manner& manner) {
    Context& c = context_;
    const World& world = c.game.world;
    const PlayerId id = c.self.player();
    const ItemStats* weapon = weapon_of(world, id);
    const WeaponType& type = weapon_type_of(world, id);
    const Prayers& prayers = world.part<Prayers>(id);
    const Equipment& equipment = world.part<Equipment>(id);
    const Style style = manner.style;
    const auto level = [&](Skill for_melee, const ByClass& percent) {
        const int own = world.player(id).level(skill_of(style, for_melee));
        // The weakest prayers of strength always add a level.
        const bool is_raised = for_melee == Skill::strength && percent[style] == kWeakestPrayer;
        return std::max(prayed(own, percent[style]), own + (is_raised ? 1 : 0)) + 8;
    };
    const int accurate = manner.stance == Stance::accurate ? 1 : 0;
    const int controlled = manner.stance == Stance::controlled ? 1 : 0;
    const int strong = style == Style::ranged ? accurate : static_cast<int>(manner.stance == Stance::aggressive);
    missile_ = type.missile;
    c[R::style] = c[R::defended_as] = static_cast<i32>(style);
    c[R::stance] = static_cast<i32>(manner.stance);
    c[R::spell] = manner.spell.value;
    c[R::special] = special_ != nullptr;
    c[R::item] = equipment[Slot::weapon].item.value;
    c[R::attack_level] =
        level(Skill::attack, prayers.accuracy) + (style == Style::magic ? 1 + 2 * accurate : 3 * accurate + controlled);
    c[R::strength_level] = level(Skill::strength, prayers.strength) + 3 * strong + controlled;
    c[R::attack_bonus] = equipment.attack[style];
    c[R::strength_bonus] = equipment.strength[style];
    c[R::magic_damage] = 10 * prayers.strength.magic;
    c[R::speed] = spell_ != nullptr ? spell_->speed
                                    : (weapon != nullptr ? weapon->speed : ItemStats().speed) -
                                          (manner.stance == Stance::rapid ? 1 : 0);
    // A spell that covers an area flies to the target's south-west tile.
    const Area aim = place_of(world, c.target).area;
    const int distance =
        distance_between(place_of(world, c.self).area, spell_ != nullptr && spell_->radius > 0 ? Area{aim.at} : aim);
    c[R::delay] = is_melee(style) ? 0 : (spell_ != nullptr ? spell_->flight : type.flight).ticks(distance);
    c[R::hits] = 1;
    c[R::protection] = c.target.is_player() ? kProtectionFromPlayers : 100;
    c[R::base_max_hit] = spell_ != nullptr ? value_of(c, spell_->max_hit) : 0;
}

void PlayerAttack::choose_effects() {
    const Content& content = context_.game.content;
    const auto clash = [](const GearEffect& one, const GearEffect& other) {
        return std::find_first_of(one.groups.begin(), one.groups.end(), other.groups.begin(), other.groups.end()) !=
               one.groups.end();
    };
    for_each_effect(context_.game.world, context_.self.player(), Occasion::attack, [&](const GearEffect& effect) {
        bool is_shut_out = false;
        if (!effect.groups.empty()) {
            for_each_effect(content, effects_,
                            [&](const GearEffect& earlier) { is_shut_out = is_shut_out || clash(effect, earlier); });
        }
        if (is_shut_out || !holds(context_, effect.when)) return;
        const auto place = static_cast<size_t>(&effect - content.gear_effects.data());
        effects_[place / 64] |= u64{1} << place % 64;
    });
}

void PlayerAttack::set_rolls() {
    Context& c = context_;
    const World& world = c.game.world;
    c[R::attack_roll] = c[R::base_roll] = roll_of(c[R::attack_level], c[R::attack_bonus]);
    if (style_in(c, R::style) == Style::magic) {
        const i64 base = c[R::base_max_hit];
        c[R::max_hit] = limited(base + base * limited(i64{c[R::strength_bonus]} + c[R::magic_damage]) / 1000);
    } else {
        c[R::max_hit] = c[R::base_max_hit] = max_hit_of(c[R::strength_level], c[R::strength_bonus]);
    }
    c[R::defence_roll] = defence_roll(world, c.target, style_in(c, R::defended_as), missile_);
    defend(c);
    run_stage(&AttackScripts::rolls);
    run_rules(&AttackScripts::rolls);
    const NpcState* npc = spell_ != nullptr && spell_->element != Element::none ? npc_of(world, c.target) : nullptr;
    if (npc != nullptr && stats_of(world, *npc).weakness == spell_->element) {
        const int severity = stats_of(world, *npc).severity;
        c[R::attack_roll] = limited(c[R::attack_roll]) + percent_of(c[R::base_roll], severity);
        c[R::max_hit] = limited(c[R::max_hit]) + percent_of(c[R::base_max_hit], severity);
    }
    run_stage(&AttackScripts::totals);
    run_rules(&AttackScripts::totals);
}

void PlayerAttack::run_rules(Effects AttackScripts::*stage) {
    for (const u32 rule : rules_) run(context_, context_.game.content.npc_rules[rule].attack.*stage);
}

void PlayerAttack::run_stage(Effects AttackScripts::*stage) {
    if (spell_ != nullptr) run(context_, spell_->attack.*stage);
    for_each_effect(context_.game.content, effects_,
                    [&](const GearEffect& effect) { run(context_, effect.attack.*stage); });
    if (special_ != nullptr) run(context_, special_->attack.*stage);
}

void PlayerAttack::roll(int number) {
    roll_base(context_, number);
    run_stage(&AttackScripts::damage);
    if (context_[R::accurate] != 0 && context_[R::max_hit] > 0 && context_[R::is_exact] == 0)
        context_[R::damage] = std::max(context_[R::damage], 1);
    run_rules(&AttackScripts::damage);
    soften(context_);
}

[[gnu::flatten]] void plan_npc_attack(Context& context, const NpcAttack& attack, std::optional<Stance> stance) {
    Context& c = context;
    const World& world = c.game.world;
    const size_t slot = c.self.npc().slot;
    const NpcState& npc = world.npcs()[slot];
    const NpcStats& stats = stats_of(world, npc);
    const bool is_changed = npc.is_affected && world.all<NpcFighter>()[slot].has_changed_levels();
    const NpcAttack::Plan plan = is_changed ? changed_plan_of(world, slot, attack) : attack.plan;
    c[R::style] = static_cast<i32>(attack.style);
    c[R::defended_as] = static_cast<i32>(plan.rolled_as);
    c[R::spell] = -1;
    c[R::speed] = plan.speed;
    c[R::delay] =
        plan.flight.frames != 0 ? plan.flight.ticks(distance_between(npc.area(), place_of(world, c.target).area)) : 0;
    c[R::hits] = attack.hits;
    c[R::protection] = attack.protection;
    c[R::attack_roll] = plan.attack_roll;
    c[R::defence_roll] = defence_roll(world, c.target, plan.rolled_as, Missile::standard, stance);
    c[R::max_hit] = attack.max_hit ? value_of(c, attack.max_hit) : plan.max_hit;
    for (const u32 rule : stats.rules) run(c, c.game.content.npc_rules[rule].on_aim);
    defend(c);
}

void roll_npc_hit(Context& context, const NpcAttack& attack, int number) {
    roll_base(context, number);
    const i32 protection = context[R::protection];
    if (attack.dragonfire && context.target.is_player()) {
        context[R::damage] = context.game.dice.between(0, most_dragonfire(context));
        context[R::protection] = 0;
    }
    run(context, attack.damage);
    soften(context);
    context[R::protection] = protection;
}

}  // namespace rc
