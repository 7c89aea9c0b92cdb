#pragma once

// The small types that the tables of content are made of. A field's name is also its key in reference files.

#include <algorithm>

#include "formats/assets/ids.hpp"
#include "formats/assets/skill.hpp"
#include "formats/rules/script.hpp"

namespace rc {

using SpotanimId = Id<struct Spotanim>;
using TagId = Id<struct Tag>;
using TextId = Id<struct Phrase>;
using ItemSetId = Id<struct ItemSet>;
using WeaponTypeId = Id<struct WeaponType>;
using SpecialId = Id<struct Special>;
using ConsumableId = Id<struct Consumable>;
using PrayerId = Id<struct Prayer>;
using SpellId = Id<struct Spell>;

/// Items and NPCs that content defines, but no cache has, get ids from here on.
inline constexpr i32 kFirstOwnId = 100'000;

enum class Style : u8 { stab, slash, crush, ranged, magic, typeless };
RC_ENUM_NAMES(Style, "stab", "slash", "crush", "ranged", "magic", "typeless");

constexpr bool is_melee(Style style) {
    return style <= Style::crush;
}

enum class Stance : u8 {
    accurate,
    aggressive,
    controlled,
    defensive,
    rapid,
    longrange,
    autocast,
    defensive_autocast,
    manual_cast
};
RC_ENUM_NAMES(Stance, "accurate", "aggressive", "controlled", "defensive", "rapid", "longrange", "autocast",
              "defensive_autocast", "manual_cast");

enum class Slot : u8 { head, cape, neck, weapon, body, shield, legs, hands, feet, ring, ammo, none };
RC_ENUM_NAMES(Slot, "head", "cape", "neck", "weapon", "body", "shield", "legs", "hands", "feet", "ring", "ammo",
              "none");
inline constexpr size_t kSlotCount = static_cast<size_t>(Slot::none);

enum class Element : u8 { none, air, water, earth, fire };
RC_ENUM_NAMES(Element, "none", "air", "water", "earth", "fire");

enum class Splat : u8 { damage, poison, venom, heal };
RC_ENUM_NAMES(Splat, "damage", "poison", "venom", "heal");

/// What a protection prayer keeps off.
enum class Protection : u8 { none, melee, ranged, magic };
RC_ENUM_NAMES(Protection, "none", "melee", "ranged", "magic");

constexpr Protection protection_against(Style style) {
    if (is_melee(style)) return Protection::melee;
    if (style == Style::typeless) return Protection::none;
    return style == Style::ranged ? Protection::ranged : Protection::magic;
}

/// A number for each style of attack.
struct ByStyle {
    i16 stab = 0;
    i16 slash = 0;
    i16 crush = 0;
    i16 ranged = 0;
    i16 magic = 0;

    int operator[](Style style) const {
        static constexpr std::array kMembers = {&ByStyle::stab, &ByStyle::slash, &ByStyle::crush, &ByStyle::ranged,
                                                &ByStyle::magic};
        return style != Style::typeless ? this->*kMembers[static_cast<size_t>(style)] : 0;
    }

    RC_FIELDS(ByStyle, stab, slash, crush, ranged, magic);
};

/// The same, where the three kinds of melee are one.
struct ByClass {
    i16 melee = 0;
    i16 ranged = 0;
    i16 magic = 0;

    int operator[](Style style) const {
        static constexpr std::array kMembers = {&ByClass::melee, &ByClass::melee, &ByClass::melee, &ByClass::ranged,
                                                &ByClass::magic};
        return style != Style::typeless ? this->*kMembers[static_cast<size_t>(style)] : 0;
    }

    RC_FIELDS(ByClass, melee, ranged, magic);
};

/// In JSON, a number from 0 to 1, or a fraction such as "1/128".
struct Chance {
    static constexpr i32 kSure = 1'000'000'000;

    i32 billionths = kSure;

    RC_FIELDS(Chance, billionths);
};

/// In JSON, points, such as 37.5.
struct Experience {
    i32 tenths = 0;

    RC_FIELDS(Experience, tenths);
};

/// In JSON, a number or [least, most].
struct Range {
    i32 least = 1;
    i32 most = 1;

    RC_FIELDS(Range, least, most);
};

/// In JSON also an item alone, or [item, count].
struct ItemStack {
    ItemId item;
    i32 count = 1;

    RC_FIELDS(ItemStack, item, count);
};

/// In JSON, a list of these is an object such as {"attack": 60}.
struct SkillLevel {
    Skill skill = Skill::attack;
    u8 level = 1;

    RC_FIELDS(SkillLevel, skill, level);
};

/// How long a projectile flies, in the client's frames: so many, and more for each tile. All zeros is no flight.
struct Flight {
    static constexpr int kFramesPerTick = 30;

    i16 frames = 0;
    i16 per_tile = 0;

    /// Until it lands on a player. On an NPC it lands a tick later, as every hit does.
    int ticks(int distance) const { return frames == 0 ? 0 : (frames + per_tile * distance) / kFramesPerTick; }

    RC_FIELDS(Flight, frames, per_tile);
};

/// What an attack or a spell looks like. The ids are a cache's, and none of them affects a result.
struct Looks {
    SeqId animation;
    SpotanimId launch;
    SpotanimId projectile;
    SpotanimId impact;
    SoundId sound;

    RC_FIELDS(Looks, animation, launch, projectile, impact, sound);
};

/// In JSON, an id or a name, or a list of them. In a name, * stands for any text and | separates names; one that
/// starts with ! takes items out again.
struct ItemSet {
    std::vector<std::string> patterns;
    /// In rising order.
    std::vector<ItemId> items;

    bool contains(ItemId item) const {
        // Most sets are a few ids that lie close together, and most items are not in them.
        return !items.empty() && item >= items.front() && item <= items.back() &&
               std::binary_search(items.begin(), items.end(), item);
    }
    /// The same for stacks, of which some may be empty.
    bool has_any_of(std::span<const ItemStack> stacks) const {
        if (items.empty()) return false;
        const auto least = static_cast<u32>(items.front().value);
        const u32 spread = static_cast<u32>(items.back().value) - least;
        return std::any_of(stacks.begin(), stacks.end(), [&](const ItemStack& stack) {
            return static_cast<u32>(stack.item.value) - least <= spread && stack.item && contains(stack.item);
        });
    }

    RC_FIELDS(ItemSet, patterns, items);
};

}  // namespace rc
