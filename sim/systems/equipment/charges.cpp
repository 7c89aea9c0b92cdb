#include "sim/systems/equipment/charges.hpp"

#include "sim/systems/loot/items.hpp"

namespace rc {
namespace {

const ItemStats* item_in(const World& world, PlayerId id, Slot slot) {
    return static_cast<size_t>(slot) < kSlotCount ? world.content().find(world.part<Equipment>(id)[slot].item)
                                                  : nullptr;
}

void replace_spent(World& world, PlayerId id, Slot slot, const ItemStats& spent) {
    world.erase_if<Charges>([&](const Charges& entry) { return entry.owner == id && entry.item == spent.id; });
    ItemStack& worn = world.edit<Equipment>(id)[slot];
    worn = worn.count > 1 ? ItemStack{spent.id, worn.count - 1} : ItemStack();
    announce(world, EventType::item_destroyed, Actor::of(id), spent.id.value, 1);
    const ItemStats* left = spent.crumbles ? nullptr : world.content().find(spent.leaves);
    if (left != nullptr && left->slot == slot && !worn.item) {
        worn = {left->id};
        announce(world, EventType::item_created, Actor::of(id), left->id.value, 1);
    } else if (left != nullptr) {
        give_item(world, id, {left->id});
    }
    refresh_equipment(world, id);
}

}  // namespace

i32 charges_in(const World& world, PlayerId id, const ItemStats& item) {
    for (const Charges& entry : world.all<Charges>()) {
        if (entry.item == item.id && entry.owner == id) return entry.left;
    }
    return item.charges;
}

i32 charges_in(const World& world, PlayerId id, Slot slot) {
    const ItemStats* item = item_in(world, id, slot);
    return item != nullptr ? charges_in(world, id, *item) : 0;
}

bool set_charges(World& world, PlayerId id, ItemId item, i32 left) {
    for (Charges& entry : world.all<Charges>()) {
        if (entry.item != item || entry.owner != id) continue;
        entry.left = left;
        return true;
    }
    return world.append(Charges{id, item, left}) != nullptr;
}

void use_charges(World& world, PlayerId id, Slot slot, i32 count) {
    const ItemStats* item = item_in(world, id, slot);
    if (item == nullptr || item->charges == 0 || count <= 0) return;
    const i32 left = std::max(charges_in(world, id, *item) - count, 0);
    if (left == 0 && (item->crumbles || item->leaves)) return replace_spent(world, id, slot, *item);
    if (!set_charges(world, id, item->id, left)) report_overflow(world, Overflow::charges, Actor::of(id));
}

}  // namespace rc
