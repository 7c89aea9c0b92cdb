#pragma once

#include "sim/systems/inventory/inventory.hpp"

namespace rc {

/// Whether the player has the bank open, or stands in one of the content's banks.
bool is_at_bank(const World& world, PlayerId id);
/// The same, but not at a deposit box.
bool may_withdraw(const World& world, PlayerId id);
i32 count_banked(const World& world, PlayerId id, ItemId item);

/// Puts items into the bank from nowhere, a note as what it stands for. Gives how many fit.
i32 add_to_bank(World& world, PlayerId id, ItemStack stack);

/// Up to so many. Without an item, `deposit` takes the whole inventory. Asking for a note withdraws notes.
Refusal deposit(World& world, PlayerId id, ItemStack stack);
Refusal withdraw(World& world, PlayerId id, ItemStack stack);

}  // namespace rc
