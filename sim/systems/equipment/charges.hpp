#pragma once

// Charges are counted for each player and kind of item, so two of a kind take turns: the second is new once the first
// is spent.

#include "sim/systems/equipment/equipment.hpp"

namespace rc {

i32 charges_in(const World& world, PlayerId id, const ItemStats& item);
/// It is 0 for an empty slot.
i32 charges_in(const World& world, PlayerId id, Slot slot);

/// False if there is no room to note them.
bool set_charges(World& world, PlayerId id, ItemId item, i32 left);

/// With its last one, the item crumbles, turns into what it leaves, or stays empty.
void use_charges(World& world, PlayerId id, Slot slot, i32 count);

}  // namespace rc
