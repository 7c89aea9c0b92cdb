#include "sim/systems/inventory/bank.hpp"

namespace rc {
namespace {

ItemId unnoted(const Content& content, ItemId item) {
    const ItemStats* stats = content.find(item);
    return stats != nullptr && stats->note_of ? stats->note_of : item;
}

template <class Entries>
auto* entry_in(Entries entries, PlayerId id, ItemId item) {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const BankEntry& one) { return one.owner == id && one.stack.item == item; });
    return found != entries.end() ? &*found : nullptr;
}

Refusal deposit_one(World& world, PlayerId id, ItemStack stack) {
    const i32 held = std::min(stack.count, count_item(world, id, stack.item));
    if (held <= 0) return Refusal::no_such_item;
    const i32 banked = add_to_bank(world, id, {stack.item, held});
    if (banked == 0) return Refusal::bank_full;
    remove_item(world, id, {stack.item, banked});
    announce(world, EventType::deposited, Actor::of(id), stack.item.value, banked);
    return Refusal::none;
}

}  // namespace

bool is_at_bank(const World& world, PlayerId id) {
    const Player& player = world.player(id);
    return player.screen == Screen::bank || world.content().is_in(AreaKind::bank, player.at);
}

bool may_withdraw(const World& world, PlayerId id) {
    const Player& player = world.player(id);
    return (player.screen == Screen::bank && !player.only_deposits) || world.content().is_in(AreaKind::bank, player.at);
}

i32 count_banked(const World& world, PlayerId id, ItemId item) {
    const BankEntry* entry = entry_in(world.all<BankEntry>(), id, unnoted(world.content(), item));
    return entry != nullptr ? entry->stack.count : 0;
}

i32 add_to_bank(World& world, PlayerId id, ItemStack stack) {
    stack.item = unnoted(world.content(), stack.item);
    BankEntry* entry = entry_in(world.all<BankEntry>(), id, stack.item);
    if (entry == nullptr) return world.append(BankEntry{id, stack}) != nullptr ? stack.count : 0;
    const i32 added = std::min(stack.count, INT32_MAX - entry->stack.count);
    entry->stack.count += added;
    return added;
}

Refusal deposit(World& world, PlayerId id, ItemStack stack) {
    if (!is_at_bank(world, id)) return Refusal::not_at_bank;
    if (stack.item) return deposit_one(world, id, stack);
    const Inventory& inventory = world.part<Inventory>(id);
    if (free_slots(inventory) == Inventory::kSlots) return Refusal::no_such_item;
    bool moved_any = false;
    for (const ItemStack slot : inventory.slots) {
        if (slot.item && deposit_one(world, id, {slot.item, Action::kAll}) == Refusal::none) moved_any = true;
    }
    return moved_any ? Refusal::none : Refusal::bank_full;
}

Refusal withdraw(World& world, PlayerId id, ItemStack stack) {
    if (!may_withdraw(world, id)) return Refusal::not_at_bank;
    BankEntry* entry = entry_in(world.all<BankEntry>(), id, unnoted(world.content(), stack.item));
    if (entry == nullptr || stack.count <= 0) return Refusal::no_such_item;
    const i32 moved = add_item(world, id, {stack.item, std::min(stack.count, entry->stack.count)});
    if (moved == 0) return Refusal::inventory_full;
    entry->stack.count -= moved;
    world.erase_if<BankEntry>([](const BankEntry& one) { return one.stack.count == 0; });
    announce(world, EventType::withdrawn, Actor::of(id), stack.item.value, moved);
    return Refusal::none;
}

}  // namespace rc
