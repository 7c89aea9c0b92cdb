#include "sim/systems/equipment/equipment.hpp"

#include "sim/systems/levels/levels.hpp"

namespace rc {
namespace {

void disarm(World& world, PlayerId id) {
    if (!world.has(Subsystem::combat)) return;
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    fighter.special_is_armed = false;
    fighter.autocast = {};
}

/// Copies of a player's holdings, on which a change is tried.
struct Fitting {
    Inventory inventory;
    Equipment equipment;
    /// How many were put on.
    i32 count = 0;
};

/// For one that is carried: all but whether there is room for what comes off.
Refusal check_wearing(const World& world, PlayerId id, const ItemStats& item) {
    if (item.slot == Slot::none) return Refusal::not_wearable;
    return meets(world.player(id), item.requirements) ? Refusal::none : Refusal::level_too_low;
}

Refusal try_on(const World& world, PlayerId id, ItemId item, Fitting& fitting) {
    const Content& content = world.content();
    const ItemStats* stats = content.find(item);
    if (stats == nullptr || !holds_item(world.part<Inventory>(id), item)) return Refusal::no_such_item;
    if (const Refusal reason = check_wearing(world, id, *stats); reason != Refusal::none) return reason;
    Inventory& inventory = fitting.inventory = world.part<Inventory>(id);
    Equipment& equipment = fitting.equipment = world.part<Equipment>(id);
    ItemStack& source = *std::find_if(inventory.slots.begin(), inventory.slots.end(),
                                      [&](ItemStack slot) { return slot.item == item; });
    ItemStack& worn = equipment[stats->slot];
    const i32 count = fitting.count = source.count;
    if (worn.item == item && stats->stackable) {
        if (worn.count > INT32_MAX - count) return Refusal::inventory_full;
        worn.count += std::exchange(source, {}).count;
    } else if (std::swap(source, worn);
               is_stackable(content, source.item) && count_of(inventory, source.item) > source.count) {
        const ItemStack back = std::exchange(source, {});
        if (add_to(content, inventory, back) < back.count) return Refusal::inventory_full;
    }
    const ItemStats* weapon = content.find(equipment[Slot::weapon].item);
    if (weapon != nullptr && weapon->two_handed && equipment[Slot::shield].item) {
        const ItemStack other = std::exchange(equipment[stats->slot == Slot::shield ? Slot::weapon : Slot::shield], {});
        if (add_to(content, inventory, other) < other.count) return Refusal::inventory_full;
    }
    return Refusal::none;
}

}  // namespace

Refusal check_equipping(const World& world, PlayerId id, ItemId item) {
    const ItemStats* stats = world.content().find(item);
    if (stats == nullptr) return Refusal::no_such_item;
    if (const Refusal reason = check_wearing(world, id, *stats); reason != Refusal::none) return reason;
    // Mostly two items just trade places.
    const Equipment& worn = world.part<Equipment>(id);
    const ItemStats* weapon = stats->slot == Slot::weapon ? stats : weapon_of(world, id);
    const bool lacks_a_hand =
        weapon != nullptr && weapon->two_handed && (stats->slot == Slot::shield || worn[Slot::shield].item);
    if (!lacks_a_hand && !is_stackable(world.content(), worn[stats->slot].item)) return Refusal::none;
    Fitting fitting;
    return try_on(world, id, item, fitting);
}

Refusal equip(Switches& switches, ItemId item) {
    World& world = switches.world();
    const PlayerId id = switches.player();
    Fitting fitting;
    if (const Refusal reason = try_on(world, id, item, fitting); reason != Refusal::none) return reason;
    if (fitting.equipment[Slot::weapon].item != world.part<Equipment>(id)[Slot::weapon].item) disarm(world, id);
    world.edit<Inventory>(id) = fitting.inventory;
    world.edit<Equipment>(id) = fitting.equipment;
    switches.note_gear();
    announce(world, EventType::equipped, id, item.value, fitting.count);
    return Refusal::none;
}

Refusal unequip(Switches& switches, ItemId item) {
    World& world = switches.world();
    const PlayerId id = switches.player();
    Equipment& equipment = world.edit<Equipment>(id);
    for (ItemStack& worn : equipment.worn) {
        if (!item || worn.item != item) continue;
        if (world.now() < world.part<PlayerFighter>(id).gear_pinned_until) {
            announce(world, EventType::unequipped, Actor::of(id), item.value, 0);
            return Refusal::none;
        }
        if (room_for(world.content(), world.part<Inventory>(id), item) < worn.count) return Refusal::inventory_full;
        if (&worn == &equipment[Slot::weapon]) disarm(world, id);
        const i32 count = add_to(world.content(), world.edit<Inventory>(id), std::exchange(worn, {}));
        switches.note_gear();
        announce(world, EventType::unequipped, id, item.value, count);
        return Refusal::none;
    }
    return Refusal::no_such_item;
}

void refresh_equipment(World& world, PlayerId id) {
    add_up_equipment(world, id);
    weigh(world, id);
}

std::vector<std::string> lacks_of_gear(const World& world, PlayerId id) {
    std::vector<std::string> lacks;
    const auto add = [&](std::span<const ItemStack> stacks) {
        for (const ItemStack& stack : stacks) {
            const ItemStats* item = world.content().find(stack.item);
            if (item == nullptr || !item->lacks) continue;
            std::string text = fmt::format("{} lacks {}", item->name, world.content().text(item->lacks));
            if (std::ranges::count(lacks, text) == 0) lacks.push_back(std::move(text));
        }
    };
    add(world.part<Equipment>(id).worn);
    add(world.part<Inventory>(id).slots);
    return lacks;
}

bool has_gear_that(const World& world, PlayerId id, bool GearEffect::*does) {
    bool has = false;
    for_each_effect(world.content(), effects_of(world, id),
                    [&](const GearEffect& effect) { has = has || effect.*does; });
    return has;
}

const WeaponType& type_of(const Content& content, const ItemStats* weapon) {
    const WeaponType* type = weapon != nullptr ? content.find(weapon->type) : nullptr;
    return type != nullptr ? *type : content.weapon_types.front();
}

}  // namespace rc
