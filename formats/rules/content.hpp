#pragma once

// The rules and figures that a tick runs on, as opposed to the map and the art. docs/reference.md has their JSON.

#include <memory>

#include "formats/rules/item_tables.hpp"
#include "formats/rules/npc_tables.hpp"
#include "formats/rules/quick_code.hpp"
#include "libs/base/not_null.hpp"

namespace rc {

struct Prayer {
    static constexpr std::string_view kNoun = "prayer";
    static constexpr size_t kMost = 64;

    std::string name;
    std::vector<SkillLevel> requirements;
    /// What it adds to the drain counter each tick.
    u8 drain = 0;
    /// It turns off every prayer with which it shares a group.
    std::vector<TagId> groups;
    /// Percentages of the levels. Magic's `strength` is of the damage.
    ByClass accuracy;
    ByClass strength;
    i16 defence = 0;
    Protection protection = Protection::none;
    /// Its frame in the sprite "headicons_prayer", or -1.
    i8 overhead = -1;
    /// Ticks for a hitpoint, for a drained level and for a boost to move by one. 0 is the usual 100.
    u8 heal_ticks = 0;
    u8 restore_ticks = 0;
    u8 decay_ticks = 0;
    /// How many more items are kept on death.
    u8 keeps_items = 0;
    /// When the player's hit has landed, when one on the player has, and at the player's last hitpoint.
    Effects on_hit;
    Effects on_damaged;
    Effects on_death;

    /// It is not stored: a bit for each prayer with which it shares a group.
    u64 excluded = 0;

    bool excludes(PrayerId other) const { return (excluded >> other.value & 1) != 0; }

    RC_FIELDS(Prayer, name, requirements, drain, groups, accuracy, strength, defence, protection, overhead, heal_ticks,
              restore_ticks, decay_ticks, keeps_items, on_hit, on_damaged, on_death);
};

enum class SpellTarget : u8 { opponent, self, item };
RC_ENUM_NAMES(SpellTarget, "opponent", "self", "item");

struct Spell {
    static constexpr std::string_view kNoun = "spell";

    std::string name;
    SpellTarget on = SpellTarget::opponent;
    u8 level = 1;
    std::vector<ItemStack> runes;
    Experience experience;
    /// One of these has to be worn, if there are any.
    ItemSetId worn;
    Condition when;
    /// Ticks until the next attack or spell.
    u8 speed = 5;
    /// Without one, it does no damage.
    Formula max_hit;
    Element element = Element::none;
    /// In multi-combat it also hits those within so many tiles of the target.
    u8 radius = 0;
    bool autocast = true;
    Flight flight{46, 10};
    AttackScripts attack;
    /// For a spell on oneself or on an item.
    Effects effects;
    Looks looks;

    TagId book;
    std::vector<TagId> tags;

    RC_FIELDS(Spell, name, on, level, runes, experience, worn, when, speed, max_hit, element, radius, autocast, flight,
              attack, effects, looks, book, tags);
};

enum class AreaKind : u8 { multi_combat, wilderness, bank, no_fires };
RC_ENUM_NAMES(AreaKind, "multi_combat", "wilderness", "bank", "no_fires");

struct MapArea {
    std::string name;
    AreaKind kind = AreaKind::multi_combat;
    /// None is all.
    std::vector<u8> levels;
    /// A polygon through the middles of its outermost tiles, or just two opposite corners.
    std::vector<Point> corners;

    bool contains(Tile tile) const;

    RC_FIELDS(MapArea, name, kind, levels, corners);
};

/// The tables of the other subsystems. Each has a header and a chunk of its own.
struct Activities;
struct Stories;
/// What is left of a dragon's breath, which burns whether or not it is accurate. The defaults are what a pack that does
/// not state them was made with.
struct Dragonfire {
    /// Percentages of its maximum hit: after a won defence roll, with Protect from Magic, and behind a shield.
    u8 defended = 60;
    u8 prayed = 20;
    u8 shielded = 10;
    /// The hitpoints that an antifire potion then takes off. A super antifire takes off all.
    u8 antifire = 15;

    RC_FIELDS(Dragonfire, defended, prayed, shielded, antifire);
};

struct Encounters;
class Gamevals;
class Junctions;

/// The least rectangle around one of the areas.
struct AreaBounds {
    Point south_west;
    Point north_east;
    u32 area = 0;
};

struct Content {
    /// Address 0 holds an `end`.
    std::vector<Operation> code{Operation()};
    std::vector<std::string> texts;
    std::vector<std::string> tags;
    std::vector<Variable> variables;
    std::vector<Routine> routines;
    std::vector<ItemSet> item_sets;
    /// Both are in rising order of id.
    std::vector<ItemStats> items;
    std::vector<NpcStats> npcs;
    /// The entries that set fields of all items that match, as JSON, so that items added later get them too.
    std::vector<std::string> item_rules;
    /// The first is that of bare hands.
    std::vector<WeaponType> weapon_types;
    std::vector<GearEffect> gear_effects;
    std::vector<Special> specials;
    std::vector<Consumable> consumables;
    std::vector<Prayer> prayers;
    std::vector<Spell> spells;
    std::vector<MapArea> areas;
    /// In rising order of x.
    std::vector<ItemSpawn> item_spawns;
    /// Whether it was exported after the release of format version 1, so that no snapshot of that version is of it.
    bool is_after_version_1 = false;
    Dragonfire dragonfire;
    /// In rising order of address.
    std::vector<SourceLine> lines;
    std::vector<std::string> source_files;
    std::vector<ValueNote> value_notes;
    /// Unless it is 0, the code from this address on is that of compile_dialogue_graphs. It has to stay at the end,
    /// since snapshots of format version 1 hold the addresses of all other scripts.
    i32 graphs_from = 0;
    std::vector<NpcRule> npc_rules;

    /// These are not stored with the fields. The pointers are null if there are no such tables.
    std::shared_ptr<const Activities> activities;
    std::shared_ptr<const Stories> stories;
    std::shared_ptr<const Encounters> encounters;
    /// Those of the cache that it comes from, if any.
    std::shared_ptr<const Gamevals> gamevals;
    /// For each id, its place in the table plus one.
    std::vector<u32> item_places;
    std::vector<u32> npc_places;
    /// By an item's id, the grams that a slot of it adds to a player's weight.
    std::vector<i32> slot_weights;
    /// The defaults, with no hitpoints, for an NPC that is not among `npcs`.
    NpcStats unknown_npc;
    QuickCode quick;
    std::shared_ptr<const Junctions> junctions;
    /// By AreaKind.
    std::array<std::vector<AreaBounds>, static_cast<size_t>(AreaKind::no_fires) + 1> area_bounds;

    /// A bit for each prayer that changes how fast levels move back, and for each that has a script for hits.
    u64 pace_prayers = 0;
    u64 hit_prayers = 0;
    /// The gear effects that need no item, and the `occasions`, `saves_ammunition` and `saves_energy` of them all.
    EffectBits effects_of_all{};
    u8 occasions_of_all = 0;
    u8 ammunition_saved_by_all = 0;
    u8 energy_saved_by_all = 0;
    /// Those that have a part in each Occasion.
    std::array<EffectBits, static_cast<size_t>(Occasion::wounded) + 1> effects_by_occasion{};
    /// In rising order: each item of a gear effect's first set, with that effect's place.
    std::vector<std::pair<ItemId, u32>> effects_by_item;

    /// The most frames that a script takes while it waits for a tick, and while it waits for a player's answer.
    u8 frames_per_wait = 1;
    u8 frames_per_dialogue = 0;

    // Each of these takes a second to compile, so only one file does.
    Content();
    Content(const Content& other);
    Content(Content&& other) noexcept;
    Content& operator=(const Content& other);
    Content& operator=(Content&& other) noexcept;
    ~Content();

    /// Checks that the tables fit each other, as those of an untrusted pack may not, and fills what follows from them.
    void link();

    /// These are null for an id that is not there.
    const ItemStats* find(ItemId id) const { return placed(items, item_places, id.value); }
    const NpcStats* find(NpcId id) const { return placed(npcs, npc_places, id.value); }
    const ItemSet* find(ItemSetId id) const { return row(item_sets, id); }
    const WeaponType* find(WeaponTypeId id) const { return row(weapon_types, id); }
    const Special* find(SpecialId id) const { return row(specials, id); }
    const Consumable* find(ConsumableId id) const { return row(consumables, id); }
    const Prayer* find(PrayerId id) const { return row(prayers, id); }
    const Spell* find(SpellId id) const { return row(spells, id); }

    /// In `npcs`, plus one. It is 0 for an id that is not there.
    u32 place_of(NpcId id) const { return place_in(npc_places, id.value); }

    template <class T>
    static const T* row(const std::vector<T>& table, Id<T> id) {
        // In bytes, the size takes no division.
        const u64 place = static_cast<u32>(id.value);
        return place * sizeof(T) < std::span(table).size_bytes() ? not_null(table.data() + place) : nullptr;
    }

    bool is_in(ItemSetId set, ItemId item) const { return find(set) != nullptr && find(set)->contains(item); }
    bool is_in(AreaKind kind, Tile tile) const;
    std::string_view text(TextId id) const;
    TagId tag_named(std::string_view name) const;
    size_t variable_count(Scope scope) const;
    /// Where an instruction comes from, such as "golem.rcs:12:5". It is empty if that is not known.
    std::string source_of(i32 address) const;

    RC_FIELDS(Content, code, texts, tags, variables, routines, item_sets, items, npcs, item_rules, weapon_types,
              gear_effects, specials, consumables, prayers, spells, areas, item_spawns, is_after_version_1, dragonfire,
              lines, source_files, value_notes, graphs_from, npc_rules);

private:
    static u32 place_in(const std::vector<u32>& places, i32 id) {
        return static_cast<size_t>(id) < places.size() ? places[static_cast<size_t>(id)] : 0;
    }
    template <class T>
    static const T* placed(const std::vector<T>& table, const std::vector<u32>& places, i32 id) {
        const u32 place = place_in(places, id);
        return place != 0 ? not_null(table.data() + place - 1) : nullptr;
    }
};

/// The most that ids of items and NPCs, and the number of a scope's variables, can be.
inline constexpr i32 kMostContentId = 1 << 20;
inline constexpr i32 kMostVariables = 4096;

}  // namespace rc
