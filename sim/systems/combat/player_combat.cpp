#include "sim/systems/combat/player_combat.hpp"

#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/wilderness.hpp"
#include "sim/systems/equipment/charges.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/magic/magic.hpp"

namespace rc {
namespace {

using R = Register;

constexpr int kLongestRange = 10;

/// Of shot ammunition, in percent.
constexpr int kBreaks = 20;

SpellId spell_in(const Action& action) {
    return SpellId(action.type == ActionType::cast ? action.choice : -1);
}

Manner manner_for(const World& world, PlayerId id, const Action& action) {
    return manner_of(world, id, spell_in(action));
}

/// The slot that a ranged attack uses up, if any.
Slot ammunition_slot(const World& world, PlayerId id, const Manner& manner) {
    const ItemStats* weapon = weapon_of(world, id);
    if (weapon == nullptr || manner.style != Style::ranged) return Slot::none;
    const Shot shot = weapon_type_of(world, id).shoots;
    if (shot == Shot::itself && weapon->stackable) return Slot::weapon;
    return weapon->ammunition ? Slot::ammo : Slot::none;
}

[[gnu::noinline]] bool gear_lets_attack(Context context, const Manner& manner) {
    context[R::style] = static_cast<i32>(manner.style);
    context[R::stance] = static_cast<i32>(manner.stance);
    context[R::spell] = manner.spell.value;
    bool lets = true;
    for_each_effect(context.game.world, context.self.player(), Occasion::check,
                    [&](const GearEffect& effect) { lets = lets && holds(context, effect.can_attack); });
    return lets;
}

void spend_ammunition(Game& game, PlayerId id, Slot slot, Tile target) {
    World& world = game.world;
    if (slot == Slot::none || !world.part<Equipment>(id)[slot].item) return;
    Equipment& equipment = world.edit<Equipment>(id);
    const int saved = ammunition_saved(world, id);
    const int roll = game.dice.between(0, 99);
    if (roll < saved) return;
    const ItemId item = equipment[slot].item;
    if (--equipment[slot].count == 0) {
        equipment[slot] = {};
        refresh_equipment(world, id);
    }
    roll < saved + kBreaks ? announce(world, EventType::item_destroyed, Actor::of(id), item.value, 1)
                           : let_fall(world, {item}, target, id);
}

void reward(World& world, PlayerId id, const Manner& manner, int damage) {
    // In hundredths of a point for each point of damage.
    const auto add = [&](Skill skill, i64 rate) {
        if (rate != 0)
            add_experience(world, id, skill, {static_cast<i32>(std::min<i64>(damage * rate / 10, INT32_MAX))});
    };
    const bool defends = manner.stance == Stance::longrange || manner.stance == Stance::defensive_autocast;
    if (manner.style == Style::magic) {
        add(Skill::magic, defends ? 133 : 200);
        add(Skill::defence, defends ? 100 : 0);
    } else if (manner.style == Style::ranged) {
        add(Skill::ranged, defends ? 200 : 400);
        add(Skill::defence, defends ? 200 : 0);
    } else if (manner.stance == Stance::controlled) {
        for (const Skill skill : {Skill::attack, Skill::strength, Skill::defence}) add(skill, 133);
    } else {
        const Skill other = manner.stance == Stance::aggressive ? Skill::strength : Skill::defence;
        add(manner.stance == Stance::accurate ? Skill::attack : other, 400);
    }
    add(Skill::hitpoints, 133);
}

/// The weapon's looks over its option's, with those of what it shoots; a spell's or a special attack's over both.
Looks looks_of(const Content& content, const PlayerAttack& attack, const Manner& manner, const ItemStats* weapon,
               ItemId shot) {
    if (attack.spell() != nullptr) return attack.spell()->looks;
    Looks looks{manner.animation};
    const auto lay_over = [&](const Looks& more) {
        looks.apply_fields(
            [&](auto&... ids) { more.apply_fields([&](auto... others) { ((ids = others ? others : ids), ...); }); });
    };
    if (const ItemStats* missile = content.find(shot)) lay_over(missile->looks);
    if (weapon != nullptr) lay_over(weapon->looks);
    if (attack.special() != nullptr) lay_over(attack.special()->looks);
    return looks;
}

/// Rolls and queues all hits on one target. Gives the ticks to the next attack. `splash` is 0 for the main target.
[[gnu::noinline, gnu::flatten]] int strike(Game& game, PlayerId id, const Manner& manner, Actor target, i32 splash) {
    World& world = game.world;
    const bool is_main_target = splash == 0;
    Context context{game, Actor::of(id), target};
    context[R::splash] = splash;
    PlayerAttack attack(context, manner);
    // A hit that a script adds as it goes takes no ammunition.
    const int shots = is_main_target ? context[R::hits] : 0;
    const ItemStats* weapon = weapon_of(world, id);
    const Slot slot = ammunition_slot(world, id, manner);
    const ItemId shot = slot != Slot::none ? world.part<Equipment>(id)[slot].item : ItemId();
    const ItemStats* poisoner = is_melee(manner.style) ? weapon : game.content.find(shot);
    const Tile aim = place_of(world, target).tile();
    note_attack(context, manner.spell.value);
    if (target.is_player()) note_player_attack(world, id, target.player());
    Looks looks = looks_of(game.content, attack, manner, weapon, shot);
    show_looks(world, is_main_target ? looks : Looks{.impact = looks.impact}, context.self, target, context[R::delay]);
    const Effects on_hit = attack.spell() != nullptr
                               ? attack.spell()->attack.on_hit
                               : (attack.special() != nullptr ? attack.special()->attack.on_hit : Effects());
    int left = level_of(world, target, Skill::hitpoints);
    const int before = left;
    for (int number = 0; number < std::min(context[R::hits], kMostHits); ++number) {
        attack.roll(number);
        queue_rolled_hit(context, on_hit, left);
        context[R::damage] = std::min(context[R::damage], left);
        left -= context[R::damage];
        if (context[R::damage] > 0 && poisoner != nullptr && poisoner->poison != 0 &&
            game.dice.chance(1, is_melee(manner.style) ? 4 : 8))
            poison(world, target, poisoner->poison);
    }
    if (is_main_target) attack.end();
    for (int number = 0; number < std::min(shots, kMostHits); ++number) spend_ammunition(game, id, slot, aim);
    if (before > left) reward(world, id, manner, before - left);
    return context[R::speed];
}

[[gnu::noinline]] void strike_around(Game& game, PlayerId id, const Manner& manner, Actor main_target, int radius) {
    constexpr int kMostOthers = 8;
    const World& world = game.world;
    const Place centre = place_of(world, main_target);
    if (!is_multi_combat(world, centre.tile())) return;
    const size_t count = main_target.is_npc() ? world.npcs().size() : world.players().size();
    int struck = 0;
    for (size_t i = 0; i < count && struck < kMostOthers; ++i) {
        const Actor other =
            main_target.is_npc() ? Actor::of(world.handle_of(i)) : Actor::of(PlayerId(static_cast<i32>(i)));
        // It is the south-west tiles that count, also of large NPCs.
        if (other == main_target || distance_between({place_of(world, other).area.at}, {centre.area.at}) > radius ||
            check_target(world, id, other) != Refusal::none)
            continue;
        strike(game, id, manner, other, 1);
        ++struck;
    }
}

bool has_target_in_reach(World& world, PlayerId id) {
    const Player& player = world.player(id);
    if (const NpcState* npc = world.find(player.intent.npc)) return is_in_reach(world, id, *npc);
    return is_in_reach(world.map(), place_of(player), place_of(world, player.intent.target()),
                       attack_range(world, id, player.intent));
}

[[gnu::noinline, gnu::flatten]] void attack_if_able(Game& game, PlayerId id) {
    World& world = game.world;
    Player& player = world.player(id);
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    const Action intent = player.intent;
    const bool is_ready = world.now() >= fighter.fighter.next_attack;

    Manner manner = manner_for(world, id, intent);
    const Special* special = game.content.find(manner.special);
    if (special != nullptr && is_ready &&
        (fighter.special_energy < 10 * special->energy || !holds(game, special->when, Actor::of(id)))) {
        fighter.special_is_armed = false;
        special = nullptr;
        manner = manner_for(world, id, intent);
    }
    if (special != nullptr && fighter.special_energy < 10 * special->energy) return;
    const bool is_instant = special != nullptr && special->instant;
    if ((!is_ready && !is_instant) || is_stunned(world, id) || !has_target_in_reach(world, id)) return;
    if (const Refusal reason = check_attack(game, id, intent); reason != Refusal::none) {
        stop_player(player);
        return refuse(world, id, intent.type, reason);
    }
    if (!manner.spell) fighter.special_is_armed = false;
    if (special != nullptr) fighter.special_energy = static_cast<i16>(fighter.special_energy - 10 * special->energy);
    if (manner.spell) pay_for_spell(game, id, manner.spell);
    if (intent.type == ActionType::cast) player.intent = {};
    const int speed = strike(game, id, manner, intent.target(), 0);
    if (!is_instant) fighter.fighter.next_attack = world.after(std::max(speed, 1));
    if (const Spell* spell = game.content.find(manner.spell); spell != nullptr && spell->radius > 0)
        strike_around(game, id, manner, intent.target(), spell->radius);
}

}  // namespace

Refusal check_target(const World& world, PlayerId id, Actor target) {
    const Actor self = Actor::of(id);
    const Place place = place_of_living(world, target);
    if (!place) return target.is_player() ? Refusal::no_such_player : Refusal::no_such_npc;
    if (const NpcState* npc = npc_of(world, target)) {
        const NpcStats& stats = stats_of(world, *npc);
        if (!stats.attackable) return Refusal::wrong_target;
        if (stats.hitpoints == 0) return Refusal::no_stats;
        if (world.has(Subsystem::slayer) && world.player(id).level(Skill::slayer) < stats.slayer_level)
            return Refusal::level_too_low;
    } else if (const Refusal reason = check_player_target(world, id, target.player()); reason != Refusal::none) {
        return reason;
    }
    if (place.level != world.player(id).at.level) return Refusal::other_level;
    return may_engage(world, self, target) ? Refusal::none : Refusal::single_combat;
}

[[gnu::flatten]] Refusal check_attack(Game& game, PlayerId id, const Action& action) {
    const Refusal reason = check_target(game.world, id, action.target());
    return reason != Refusal::none ? reason : check_means_of_attack(game, id, action);
}

Refusal check_means_of_attack(Game& game, PlayerId id, const Action& action) {
    const World& world = game.world;
    const Manner manner = manner_for(world, id, action);
    if (has_gear_for(world, id, Occasion::check) && !gear_lets_attack({game, Actor::of(id), action.target()}, manner))
        return manner.style == Style::ranged ? Refusal::no_ammunition : Refusal::not_allowed;
    if (manner.spell) {
        const Spell* spell = game.content.find(manner.spell);
        if (spell == nullptr) return Refusal::no_such_choice;
        Context context{game, Actor::of(id), action.target()};
        return spell->on == SpellTarget::opponent ? check_spell(context, *spell) : Refusal::wrong_target;
    }
    const ItemStats* weapon = weapon_of(world, id);
    if (weapon != nullptr && weapon->needs_charges && charges_in(world, id, *weapon) == 0) return Refusal::no_charges;
    const bool lacks_ammunition = ammunition_slot(world, id, manner) == Slot::ammo &&
                                  !game.content.is_in(weapon->ammunition, world.part<Equipment>(id)[Slot::ammo].item);
    return lacks_ammunition ? Refusal::no_ammunition : Refusal::none;
}

[[gnu::flatten]] int attack_range(const World& world, PlayerId id, const Action& action) {
    const PlayerFighter& fighter = world.part<PlayerFighter>(id);
    if (spell_in(action)) return kLongestRange;
    const auto shortened = [&](int range) { return std::max(range - fighter.reach_lost, 1); };
    if (world.content().find(fighter.autocast) != nullptr) return shortened(kLongestRange);
    if (fighter.special_is_armed && manner_of(world, id).style == Style::magic) return kLongestRange;
    const ItemStats* weapon = weapon_of(world, id);
    const WeaponType& type = weapon_type_of(world, id);
    const int range = weapon != nullptr && weapon->range != 0 ? weapon->range : type.range;
    if (range >= kLongestRange || type.option(fighter.option).stance != Stance::longrange) return shortened(range);
    return shortened(std::min(range + 2, kLongestRange));
}

bool is_in_reach(World& world, PlayerId id, const NpcState& npc) {
    const Player& player = world.player(id);
    const int range = attack_range(world, id, player.intent);
    const Standoff now = standoff_of(player.at, npc.at, npc.size, static_cast<u32>(range));
    Standoff& settled = world.edit<PlayerFighter>(id).settled;
    const bool is_patched = world.map().is_patched();
    if (settled.is(now) && !is_patched && npc.at.level == player.at.level) return true;
    if (!is_in_reach(world.map(), place_of(player), place_of(npc), range)) return false;
    if (!is_patched) settled = now;
    return true;
}

bool splash_on(const Context& context, Actor other, i32 note) {
    const World& world = context.game.world;
    const PlayerId id = context.self.player();
    if (player_of(world, context.self) == nullptr || !world.has(Subsystem::combat) || context[R::splash] != 0 ||
        !is_multi_combat(world, place_of(world, other).tile()) || check_target(world, id, other) != Refusal::none)
        return false;
    const ItemStats* weapon = weapon_of(world, id);
    const Manner manner{enum_in<Style>(context[R::style]),
                        enum_in<Stance>(context[R::stance]),
                        {},
                        SpellId(context[R::spell]),
                        context[R::special] != 0 && weapon != nullptr ? weapon->special : SpecialId()};
    strike(context.game, id, manner, other, std::max(note, 1));
    return true;
}

void swing(const Context& context, Style style) {
    const World& world = context.game.world;
    if (player_of(world, context.self) == nullptr || !world.has(Subsystem::combat) || context[R::splash] != 0 ||
        !is_melee(style) || check_target(world, context.self.player(), context.target) != Refusal::none)
        return;
    strike(context.game, context.self.player(), {style, Stance::aggressive}, context.target, 1);
}

void take_player_attacks(Game& game) {
    for (PlayerId id(0); id.value < std::ssize(game.world.players()); ++id.value) {
        const PlayerFighter& fighter = game.world.edit<PlayerFighter>(id);
        if (game.world.now() < fighter.fighter.next_attack && !fighter.special_is_armed) continue;
        if (target_of(game.world, Actor::of(id))) attack_if_able(game, id);
    }
}

Refusal choose_option(World& world, PlayerId id, i32 option, bool is_stance) {
    const std::vector<CombatOption>& options = weapon_type_of(world, id).options;
    const auto has_stance = [stance = option](const CombatOption& one) {
        return static_cast<i32>(one.stance) == stance;
    };
    if (is_stance)
        option = static_cast<i32>(std::find_if(options.begin(), options.end(), has_stance) - options.begin());
    if (static_cast<size_t>(option) >= options.size()) return Refusal::no_such_choice;
    world.edit<PlayerFighter>(id).option = static_cast<u8>(option);
    world.edit<PlayerFighter>(id).autocast = {};
    return Refusal::none;
}

Refusal check_autocast(const World& world, PlayerId id, SpellId spell) {
    const Spell* chosen = world.content().find(spell);
    if (chosen == nullptr || chosen->on != SpellTarget::opponent || !chosen->autocast) return Refusal::no_such_choice;
    if (!weapon_type_of(world, id).autocasts) return Refusal::wrong_weapon;
    return world.player(id).level(Skill::magic) < chosen->level ? Refusal::level_too_low : Refusal::none;
}

Refusal check_special(Game& game, PlayerId id, const Special& special) {
    if (game.world.part<PlayerFighter>(id).special_energy < 10 * special.energy) return Refusal::no_energy;
    return holds(game, special.when, Actor::of(id)) ? Refusal::none : Refusal::not_allowed;
}

Refusal choose_autocast(World& world, PlayerId id, SpellId spell, bool defensively) {
    if (const Refusal reason = spell ? check_autocast(world, id, spell) : Refusal::none; reason != Refusal::none)
        return reason;
    world.edit<PlayerFighter>(id).autocast = spell;
    world.edit<PlayerFighter>(id).casts_defensively = spell && defensively;
    return Refusal::none;
}

Refusal use_special(Game& game, PlayerId id, bool on) {
    World& world = game.world;
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    const ItemStats* weapon = weapon_of(world, id);
    const Special* special = weapon != nullptr ? game.content.find(weapon->special) : nullptr;
    if (on && special == nullptr) return Refusal::wrong_weapon;
    if (const Refusal reason = on ? check_special(game, id, *special) : Refusal::none; reason != Refusal::none)
        return reason;
    fighter.special_is_armed = on && !special->effects;
    if (!on || !special->effects) return Refusal::none;
    fighter.special_energy = static_cast<i16>(fighter.special_energy - 10 * special->energy);
    show_looks(world, special->looks, Actor::of(id));
    run(game, special->effects, Actor::of(id));
    return Refusal::none;
}

}  // namespace rc
