#pragma once

#include "libs/base/function_ref.hpp"
#include "view/panels/ui.hpp"

namespace rc::view {

/// Four of these fill a side panel.
ImVec2 item_cell_size();

/// A button with an item's icon, or with its name if it has none. A click does the first offer, and a right-click lists
/// them all. The caller gives each cell an id of its own.
void item_cell(Ui& ui, ItemStack stack, FunctionRef<std::vector<Offer>()> offers, std::string_view empty_label = "");

/// As many in a row as fit.
void item_grid(Ui& ui, std::span<const ItemStack> stacks, FunctionRef<std::vector<Offer>(ItemId)> offers);

}  // namespace rc::view
