#pragma once

// The rows of the player interface's observation. Each field is a feature of its name, and agents are trained on their
// order, so it never changes. A list of three is for melee, ranged and magic.

#include "libs/base/fields.hpp"

namespace rc {

using ThreeStyles = std::array<float, 3>;

struct OwnRow {
    float alive = 0;
    float hitpoints = 0;
    float prayer = 0;
    float x = 0;
    float y = 0;
    float energy = 0;
    float running = 0;
    float moving = 0;
    float special_energy = 0;
    float special_armed = 0;
    float attack_wait = 0;
    float food_wait = 0;
    float potion_wait = 0;
    float combination_wait = 0;
    float spell_wait = 0;
    float frozen = 0;
    float stunned = 0;
    float overheads_blocked = 0;
    float poisoned = 0;
    float envenomed = 0;
    float stamina = 0;
    float antifire = 0;
    float antipoison = 0;
    ThreeStyles protected_from{};
    ThreeStyles attacks_with{};
    float reach = 0;
    float style = 0;
    float autocast = 0;
    float retaliates = 0;
    float target = 0;
    float working = 0;
    float free_slots = 0;
    float damage_taken = 0;
    float delayed = 0;
    float screen = 0;
    float line = 0;
    float wave = 0;
    float wave_won = 0;
    float time = 0;
    ThreeStyles hits_in_1{};
    ThreeStyles hits_in_2{};
    ThreeStyles hits_in_3{};
    ThreeStyles hits_later{};

    RC_FIELDS(OwnRow, alive, hitpoints, prayer, x, y, energy, running, moving, special_energy, special_armed,
              attack_wait, food_wait, potion_wait, combination_wait, spell_wait, frozen, stunned, overheads_blocked,
              poisoned, envenomed, stamina, antifire, antipoison, protected_from, attacks_with, reach, style, autocast,
              retaliates, target, working, free_slots, damage_taken, delayed, screen, line, wave, wave_won, time,
              hits_in_1, hits_in_2, hits_in_3, hits_later);
};

struct SkillRow {
    float base = 0;
    float boost = 0;

    RC_FIELDS(SkillRow, base, boost);
};

struct SlotRow {
    float item = 0;
    float count = 0;

    RC_FIELDS(SlotRow, item, count);
};

/// Of an NPC, or of another player.
struct ActorRow {
    float present = 0;
    float kind = 0;
    float hitpoints = 0;
    float size = 0;
    float dx = 0;
    float dy = 0;
    float distance = 0;
    float beside = 0;
    float in_sight = 0;
    float in_reach = 0;
    float frozen = 0;
    float is_target = 0;
    float attacks_agent = 0;
    float attacks_other = 0;
    float ready_in = 0;
    float last_attack = 0;
    ThreeStyles tell{};
    ThreeStyles threatens{};
    ThreeStyles protected_from{};
    float hit_style = 0;
    float hit_wait = 0;

    RC_FIELDS(ActorRow, present, kind, hitpoints, size, dx, dy, distance, beside, in_sight, in_reach, frozen, is_target,
              attacks_agent, attacks_other, ready_in, last_attack, tell, threatens, protected_from, hit_style,
              hit_wait);
};

/// What follows the ActorRow of another player.
struct OutfitRow {
    float is_rival = 0;
    float weapon = 0;
    ThreeStyles wields{};
    ThreeStyles defence{};

    RC_FIELDS(OutfitRow, is_rival, weapon, wields, defence);
};

struct HazardRow {
    float present = 0;
    float kind = 0;
    float dx = 0;
    float dy = 0;
    float heading_x = 0;
    float heading_y = 0;
    float wait = 0;
    float covers = 0;

    RC_FIELDS(HazardRow, present, kind, dx, dy, heading_x, heading_y, wait, covers);
};

/// Of a loc, or of an item on the ground.
struct ThingRow {
    float present = 0;
    float kind = 0;
    float count = 0;
    float dx = 0;
    float dy = 0;
    float is_target = 0;

    RC_FIELDS(ThingRow, present, kind, count, dx, dy, is_target);
};

struct EntryRow {
    float present = 0;
    float item = 0;
    float count = 0;
    float text = 0;

    RC_FIELDS(EntryRow, present, item, count, text);
};

struct CueRow {
    float fresh = 0;
    float amount = 0;
    float dx = 0;
    float dy = 0;

    RC_FIELDS(CueRow, fresh, amount, dx, dy);
};

/// What no player can see: of the world, and of each NPC and other player.
struct HiddenRow {
    float phase = 0;
    float phase_ticks = 0;
    float drain_counter = 0;
    float damage_coming = 0;

    RC_FIELDS(HiddenRow, phase, phase_ticks, drain_counter, damage_coming);
};

struct HiddenActorRow {
    float attack_wait = 0;
    float damage_coming = 0;
    float prayer = 0;
    float special_energy = 0;
    float free_slots = 0;

    RC_FIELDS(HiddenActorRow, attack_wait, damage_coming, prayer, special_energy, free_slots);
};

}  // namespace rc
