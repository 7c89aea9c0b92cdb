#include "sim/systems/inventory/inventory.hpp"

namespace rc {

bool is_stackable(const Content& content, ItemId item) {
    const ItemStats* stats = content.find(item);
    return stats != nullptr && stats->stackable;
}

i32 count_of(const Inventory& inventory, ItemId item) {
    i64 count = 0;
    for (const ItemStack& slot : inventory.slots) count += slot.item == item ? slot.count : 0;
    return item ? static_cast<i32>(std::min<i64>(count, INT32_MAX)) : 0;
}

bool holds_item(const Inventory& inventory, ItemId item) {
    return item && std::any_of(inventory.slots.begin(), inventory.slots.end(),
                               [&](ItemStack slot) { return slot.item == item; });
}

int free_slots(const Inventory& inventory) {
    return static_cast<int>(std::count(inventory.slots.begin(), inventory.slots.end(), ItemStack()));
}

i32 room_for(const Content& content, const Inventory& inventory, ItemId item, int free) {
    const ItemStats* stats = content.find(item);
    if (stats == nullptr || !stats->stackable) return stats != nullptr ? free : 0;
    const i32 held = count_of(inventory, item);
    return held > 0 || free > 0 ? INT32_MAX - held : 0;
}

i32 room_for(const Content& content, const Inventory& inventory, ItemId item) {
    return room_for(content, inventory, item, free_slots(inventory));
}

i32 add_to(const Content& content, Inventory& inventory, ItemStack stack) {
    const ItemStats* stats = content.find(stack.item);
    if (stats == nullptr || stack.count <= 0) return 0;
    const i32 wanted = stats->stackable ? std::min(stack.count, room_for(content, inventory, stack.item)) : stack.count;
    i32 left = wanted;
    for (ItemStack& slot : stats->stackable ? std::span<ItemStack>(inventory.slots) : std::span<ItemStack>()) {
        if (slot.item == stack.item) slot.count += std::exchange(left, 0);
    }
    for (ItemStack& slot : inventory.slots) {
        if (left == 0) break;
        if (slot.item) continue;
        slot = {stack.item, stats->stackable ? left : 1};
        left -= slot.count;
    }
    return wanted - left;
}

i32 remove_from(Inventory& inventory, ItemStack stack) {
    i32 removed = 0;
    for (ItemStack& slot : inventory.slots) {
        if (!stack.item || removed >= stack.count) break;
        if (slot.item != stack.item) continue;
        const i32 taken = std::min(slot.count, stack.count - removed);
        removed += taken;
        if ((slot.count -= taken) == 0) slot = {};
    }
    return removed;
}

i32 add_item(World& world, PlayerId id, ItemStack stack) {
    if (!world.has(Subsystem::inventory)) return 0;
    const i32 added = add_to(world.content(), world.edit<Inventory>(id), stack);
    if (!is_stackable(world.content(), stack.item)) weigh(world, id);
    return added;
}

i32 remove_item(World& world, PlayerId id, ItemStack stack) {
    if (!world.has(Subsystem::inventory)) return 0;
    const i32 removed = remove_from(world.edit<Inventory>(id), stack);
    if (!is_stackable(world.content(), stack.item)) weigh(world, id);
    return removed;
}

i32 count_item(const World& world, PlayerId id, ItemId item) {
    return count_of(world.part<Inventory>(id), item);
}

void weigh(World& world, PlayerId id) {
    i64 grams = 0;
    const std::span<const i32> weights = world.content().slot_weights;
    const auto add = [&](const auto& stacks) {
#pragma GCC unroll 14
        for (const ItemStack& stack : stacks) {
            if (const auto item = static_cast<size_t>(stack.item.value); item < weights.size()) grams += weights[item];
        }
    };
    add(world.part<Inventory>(id).slots);
    add(world.part<Equipment>(id).worn);
    world.player(id).weight = static_cast<i32>(std::clamp<i64>(grams, INT32_MIN, INT32_MAX));
}

}  // namespace rc
