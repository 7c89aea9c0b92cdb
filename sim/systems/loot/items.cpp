#include "sim/systems/loot/items.hpp"

namespace rc {

void give_item(World& world, PlayerId id, ItemStack stack) {
    if (!world.has(Subsystem::inventory) || stack.count <= 0 || world.content().find(stack.item) == nullptr) return;
    const i32 added = add_item(world, id, stack);
    if (added > 0) announce(world, EventType::item_created, id, stack.item.value, added);
    if (added == stack.count) return;
    if (!world.has(Subsystem::loot)) return report_overflow(world, Overflow::inventory, Actor::of(id));
    create_on_ground(world, {stack.item, stack.count - added}, world.player(id).at, id);
}

i32 use_up_item(World& world, PlayerId id, ItemStack stack) {
    const i32 removed = remove_item(world, id, stack);
    if (removed > 0) announce(world, EventType::item_destroyed, id, stack.item.value, removed);
    return removed;
}

void create_on_ground(World& world, ItemStack stack, Tile at, PlayerId owner) {
    if (!world.has(Subsystem::loot) || stack.count <= 0 || world.content().find(stack.item) == nullptr) return;
    if (!lay_down(world, stack, at, owner)) return report_overflow(world, Overflow::ground_items, Actor::of(owner));
    world.bus().emit(
        {.type = EventType::item_created, .player = owner, .at = at, .id = stack.item.value, .amount = stack.count});
}

void let_fall(World& world, ItemStack stack, Tile at, PlayerId owner, int ticks) {
    if (lay_down(world, stack, at, owner, ticks)) return;
    if (world.has(Subsystem::loot)) report_overflow(world, Overflow::ground_items, Actor::of(owner));
    announce(world, EventType::item_destroyed, Actor::of(owner), stack.item.value, stack.count);
}

void drop_loot(Game& game, Actor npc, PlayerId owner) {
    World& world = game.world;
    if (!world.has(Subsystem::loot) || player_of(world, Actor::of(owner)) == nullptr) return;
    const NpcState dead = *npc_of(world, npc);
    for (const DropTable& table : stats_of(world, dead).drops) {
        if (!holds(game, table.when, npc, Actor::of(owner))) continue;
        for (int i = 0; i < table.rolls; ++i) {
            i32 roll = game.dice.between(0, Chance::kSure - 1);
            const auto is_drawn = [&](const Drop& drop) { return (roll -= drop.chance.billionths) < 0; };
            const auto drop = std::find_if(table.one_of.begin(), table.one_of.end(), is_drawn);
            if (drop == table.one_of.end()) continue;
            create_on_ground(world, {drop->item, game.dice.between(drop->count.least, drop->count.most)}, dead.at,
                             owner);
        }
    }
}

}  // namespace rc
