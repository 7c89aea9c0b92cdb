#pragma once

// An inventory's slots. These only move items: what makes or uses up one goes through sim/systems/loot/items.hpp.

#include "sim/world/actors.hpp"
#include "sim/world/holdings.hpp"

namespace rc {

bool is_stackable(const Content& content, ItemId item);
i32 count_of(const Inventory& inventory, ItemId item);
bool holds_item(const Inventory& inventory, ItemId item);
int free_slots(const Inventory& inventory);
/// How many more of the item fit.
i32 room_for(const Content& content, const Inventory& inventory, ItemId item);
/// For a caller that has counted the free slots.
i32 room_for(const Content& content, const Inventory& inventory, ItemId item, int free);

/// These give how many they moved. They work on any inventory, so a change can be tried on a copy first.
i32 add_to(const Content& content, Inventory& inventory, ItemStack stack);
i32 remove_from(Inventory& inventory, ItemStack stack);

/// The same for a player's own, whose weight they keep. Without the subsystem they move nothing.
i32 add_item(World& world, PlayerId id, ItemStack stack);
i32 remove_item(World& world, PlayerId id, ItemStack stack);
i32 count_item(const World& world, PlayerId id, ItemId item);

/// Sums what the player carries and wears. Stacks weigh nothing.
void weigh(World& world, PlayerId id);

}  // namespace rc
