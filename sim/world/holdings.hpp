#pragma once

// The parts that hold items.

#include "formats/rules/terms.hpp"
#include "sim/world/handles.hpp"
#include "sim/world/parts.hpp"

namespace rc {

struct ItemStats;
struct WeaponType;

inline bool are_sound(std::span<const ItemStack> stacks) {
    return std::all_of(stacks.begin(), stacks.end(), [](ItemStack stack) { return stack.count > 0; });
}

/// An empty slot has no item, and a count of 1.
struct Inventory {
    static constexpr PartKey kPart{5, Extent::per_player};
    static constexpr size_t kSlots = 28;

    static constexpr size_t kPouchSlots = 4;

    std::array<ItemStack, kSlots> slots;
    /// Runes that spells can take, and that need no slot.
    std::array<ItemStack, kPouchSlots> pouch;

    bool is_sound() const { return are_sound(slots) && are_sound(pouch); }

    RC_FIELDS(Inventory, slots, pouch);
};

struct Equipment {
    static constexpr PartKey kPart{6, Extent::per_player};

    std::array<ItemStack, kSlotCount> worn;
    /// The sums over what is worn, and a bit for each gear effect whose items are all worn.
    ByStyle attack;
    ByStyle defence;
    ByClass strength;
    i16 prayer = 0;
    u8 restores_energy = 0;
    std::array<u64, 2> effects{};
    std::array<u64, 2> more_effects{};
    /// These follow from the effects too, and are not stored: the most that any saves, and a bit for each Occasion in
    /// which one has a part.
    u8 saves_ammunition = 0;
    u8 saves_energy = 0;
    u8 occasions = 0;
    /// The rows of the weapon that was worn when the sums were made. They are not stored, and are null for bare hands.
    ItemId known_weapon;
    const ItemStats* weapon = nullptr;
    const WeaponType* weapon_type = nullptr;

    ItemStack& operator[](Slot slot) { return worn[static_cast<size_t>(slot)]; }
    const ItemStack& operator[](Slot slot) const { return worn[static_cast<size_t>(slot)]; }
    bool is_sound() const { return are_sound(worn); }

    RC_FIELDS(Equipment, worn, attack, defence, strength, prayer, restores_energy, effects, more_effects);
};

/// What is left in a player's item that is not new. It holds for whichever item of that kind the player wears.
struct Charges {
    static constexpr PartKey kPart{15, Extent::list};
    static constexpr size_t kRoomPerPlayer = 24;

    PlayerId owner;
    ItemId item;
    i32 left = 0;

    bool is_sound() const { return left >= 0; }

    RC_FIELDS(Charges, owner, item, left);
};

/// The banks of all players are one list.
struct BankEntry {
    static constexpr PartKey kPart{7, Extent::list};

    PlayerId owner;
    ItemStack stack;

    bool is_sound() const { return stack.count > 0; }

    RC_FIELDS(BankEntry, owner, stack);
};

struct Appetite {
    static constexpr PartKey kPart{8, Extent::per_player};

    /// For each Course, the tick from which it can be taken.
    std::array<i32, 3> ready_at{};

    RC_FIELDS(Appetite, ready_at);
};

/// An item on the ground. With a `spawn`, it stands for the absence of that item spawn of the pack.
struct GroundItem {
    static constexpr PartKey kPart{9, Extent::list};

    ItemStack stack;
    Tile at;
    /// Before `public_at`, only its owner can see and take it.
    PlayerId owner;
    i32 public_at = 0;
    i32 until = 0;
    i32 spawn = -1;

    bool is_sound() const { return stack.count > 0; }

    RC_FIELDS(GroundItem, stack, at, owner, public_at, until, spawn);
};

}  // namespace rc
