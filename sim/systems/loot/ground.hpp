#pragma once

// Items on the ground. The pack's item spawns take no room in a world until they are taken.

#include "sim/systems/inventory/inventory.hpp"

namespace rc {

/// Ticks for which a dropped item is its owner's alone, and for which it lies there in all.
inline constexpr int kPrivateTicks = 100;
inline constexpr int kGroundTicks = 200;

/// Lays items down that come from somewhere else in the world. It gives false, and changes nothing, if there is no
/// room.
bool lay_down(World& world, ItemStack stack, Tile at, PlayerId owner, int ticks = kGroundTicks);

/// How many of the item the player can take from the tile.
i32 count_on_ground(const World& world, PlayerId id, ItemId item, Tile at);

/// All that the player can see within `range` tiles of a point, on any level. This allocates.
std::vector<GroundItem> ground_items_near(const World& world, PlayerId id, Point centre, int range);

/// The nearest tile within `range` on the player's level on which the player sees the item.
std::optional<Tile> nearest_lying(const World& world, PlayerId id, ItemId item, int range);

Refusal drop_item(World& world, PlayerId id, ItemStack stack);
/// One stack, or one item that does not stack.
Refusal pick_up(World& world, PlayerId id, ItemId item, Tile at);

/// Takes away what has lain long enough, and brings spawns back.
void age_ground_items(World& world);

}  // namespace rc
