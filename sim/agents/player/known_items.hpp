#pragma once

// The items that an environment has features and choices for. Any other is reached by its slot in the inventory.

#include "formats/rules/content.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/world.hpp"

namespace rc {

struct KnownItem {
    /// A potion's has no doses.
    std::string name;
    /// It is the fullest, for a potion or a pie.
    ItemId id;
    Slot slot = Slot::none;
    /// None unless it is eaten or drunk.
    std::optional<Course> course;
};

/// What one look through a player's inventory and gear finds.
struct Belongings {
    /// What was looked through.
    Inventory inventory;
    std::array<ItemStack, kSlotCount> worn;
    /// How often they were found changed. It is 0 before the first look.
    u32 changes = 0;

    /// A bit for each slot of the inventory that holds something.
    u32 filled = 0;
    int free_slots = 0;
    /// Whether any of them is a weapon.
    bool has_weapon = false;
    /// For each known item, the first of its kind in the inventory, if any.
    std::vector<ItemId> first;
    /// A bit for each kind of rune that is at hand, and the same once any of the inventory is worn.
    u64 runes = 0;
    u64 runes_after_switch = 0;
};

class KnownItems {
public:
    /// Those that any player of the worlds wears or carries, and the named ones.
    KnownItems(std::span<const World> worlds, std::span<const std::string> names);

    std::span<const KnownItem> all() const { return items_; }

    struct Entry {
        /// Among `all`, or -1.
        i32 place = -1;
        /// How many doses or bites are in one.
        i32 portions = 1;
        bool is_weapon = false;
        /// Its feature: its place among the content's items, from 1, as a share of them all.
        float kind = 0;
        /// A bit for each rune that one of it pays for, and that it stands in for when it is worn.
        u64 pays = 0;
        u64 provides = 0;
    };
    const Entry& entry_of(const Content& content, ItemId item) const {
        const auto number = static_cast<size_t>(item.value);
        return entries_[number < content.item_places.size() ? content.item_places[number] : 0];
    }

    /// Whether the player could have the spell's runes, going by their kinds alone. It spares most spells a full check.
    static bool may_pay(u64 at_hand, u64 needed) { return (needed & ~at_hand) == 0; }
    /// Brings `found` up to date.
    void look_through(const World& world, PlayerId id, Belongings& found) const;
    u64 runes_of(SpellId spell) const { return spell_runes_[static_cast<size_t>(spell.value)]; }

private:
    void add(const Content& content, ItemId item);
    void learn_runes(const Content& content);

    std::vector<KnownItem> items_;
    /// First for an item that the content lacks, and then for each of the content's.
    std::vector<Entry> entries_;
    std::vector<u64> spell_runes_;
};

}  // namespace rc
