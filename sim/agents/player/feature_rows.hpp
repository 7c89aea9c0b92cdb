#pragma once

// The rows of the player interface's observation. Each field is a feature of its name, and agents are trained on their
// order, so it never changes. A list of three is for melee, ranged and magic.
//
// The rows that every step has are whole numbers, which are then divided by their units many at a time. The defaults
// are the units, except for those that depend on the content.

#include "sim/world/fighters.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/movers.hpp"

namespace rc {

inline constexpr float kFeatureBound = 4;
inline constexpr int kTicksUnit = 8;
inline constexpr int kTilesUnit = 16;

using ThreeStyles = std::array<float, 3>;
using ThreeCounts = std::array<i32, 3>;

struct OwnRow {
    i32 alive = 1;
    i32 hitpoints = 100;
    i32 prayer = 100;
    i32 x = kSquareSize;
    i32 y = kSquareSize;
    i32 energy = kMostEnergy;
    i32 running = 1;
    i32 moving = 1;
    i32 special_energy = kMostSpecialEnergy;
    i32 special_armed = 1;
    i32 attack_wait = kTicksUnit;
    i32 food_wait = kTicksUnit;
    i32 potion_wait = kTicksUnit;
    i32 combination_wait = kTicksUnit;
    i32 spell_wait = kTicksUnit;
    i32 frozen = kTicksUnit;
    i32 stunned = kTicksUnit;
    i32 overheads_blocked = kTicksUnit;
    i32 poisoned = 1;
    i32 envenomed = 1;
    i32 stamina = 200;
    i32 antifire = 200;
    i32 antipoison = 200;
    ThreeCounts protected_from = {1, 1, 1};
    ThreeCounts attacks_with = {1, 1, 1};
    i32 reach = kTilesUnit;
    i32 style = 4;
    i32 autocast = 1;
    i32 retaliates = 1;
    i32 target = 1;
    i32 working = 1;
    i32 free_slots = Inventory::kSlots;
    i32 damage_taken = 64;
    i32 delayed = Player::kActionsPerTick;
    i32 screen = 3;
    i32 line = 1;
    i32 wave = 1;
    i32 wave_won = 1;
    i32 time = 1;
    ThreeCounts hits_in_1 = {1, 1, 1};
    ThreeCounts hits_in_2 = {1, 1, 1};
    ThreeCounts hits_in_3 = {1, 1, 1};
    ThreeCounts hits_later = {1, 1, 1};

    RC_FIELDS(OwnRow, alive, hitpoints, prayer, x, y, energy, running, moving, special_energy, special_armed,
              attack_wait, food_wait, potion_wait, combination_wait, spell_wait, frozen, stunned, overheads_blocked,
              poisoned, envenomed, stamina, antifire, antipoison, protected_from, attacks_with, reach, style, autocast,
              retaliates, target, working, free_slots, damage_taken, delayed, screen, line, wave, wave_won, time,
              hits_in_1, hits_in_2, hits_in_3, hits_later);
};

struct SkillRow {
    i32 base = 100;
    i32 boost = 32;

    RC_FIELDS(SkillRow, base, boost);
};

struct SlotRow {
    float item = 0;
    float count = 0;

    RC_FIELDS(SlotRow, item, count);
};

/// Of an NPC, or of another player.
struct ActorRow {
    i32 present = 1;
    i32 kind = 1;
    i32 hitpoints = 1;
    i32 size = 8;
    i32 dx = kTilesUnit;
    i32 dy = kTilesUnit;
    i32 distance = kTilesUnit;
    i32 beside = 1;
    i32 in_sight = 1;
    i32 in_reach = 1;
    i32 frozen = kTicksUnit;
    i32 is_target = 1;
    i32 attacks_agent = 1;
    i32 attacks_other = 1;
    i32 ready_in = kTicksUnit;
    i32 last_attack = 1;
    ThreeCounts tell = {kTicksUnit, kTicksUnit, kTicksUnit};
    ThreeCounts threatens = {1, 1, 1};
    ThreeCounts protected_from = {1, 1, 1};
    i32 hit_style = 4;
    i32 hit_wait = kTicksUnit;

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
