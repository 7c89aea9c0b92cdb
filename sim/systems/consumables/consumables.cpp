#include "sim/systems/consumables/consumables.hpp"

#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"

namespace rc {
namespace {

void use_up_portion(World& world, PlayerId id, const ItemStats& item) {
    auto& slots = world.edit<Inventory>(id).slots;
    ItemStack& slot = *std::find_if(slots.begin(), slots.end(), [&](ItemStack one) { return one.item == item.id; });
    const ItemStats* left = world.content().find(item.leaves);
    if (left == nullptr || left->stackable || slot.count > 1) {
        use_up_item(world, id, {item.id});
        return give_item(world, id, {item.leaves});
    }
    slot.item = item.leaves;
    weigh(world, id);
    announce(world, EventType::item_destroyed, id, item.id.value, 1);
    announce(world, EventType::item_created, id, item.leaves.value, 1);
}

}  // namespace

Refusal check_consuming(Game& game, PlayerId id, ItemId item) {
    const World& world = game.world;
    const ItemStats* stats = game.content.find(item);
    if (stats == nullptr || !holds_item(world.part<Inventory>(id), item)) return Refusal::no_such_item;
    const Consumable* consumable = game.content.find(stats->consumable);
    if (consumable == nullptr) return Refusal::not_consumable;
    if (world.now() < world.part<Appetite>(id).ready_at[static_cast<size_t>(consumable->course)])
        return Refusal::too_soon;
    return holds(game, consumable->when, Actor::of(id)) ? Refusal::none : Refusal::not_allowed;
}

Refusal consume(Game& game, PlayerId id, ItemId item) {
    if (const Refusal reason = check_consuming(game, id, item); reason != Refusal::none) return reason;
    World& world = game.world;
    const Actor self = Actor::of(id);
    const ItemStats* stats = game.content.find(item);
    const Consumable* consumable = game.content.find(stats->consumable);
    const auto course = static_cast<size_t>(consumable->course);
    auto& ready_at = world.edit<Appetite>(id).ready_at;
    for (size_t i = 0; i <= course; ++i) ready_at[i] = std::max(ready_at[i], world.after(consumable->delay));
    // Only an attack that is still to come is put back, so eating while the weapon has long been ready costs nothing.
    if (Fighter* fighter = fighter_of(world, self);
        fighter != nullptr && fighter->next_attack >= world.now() && fighter->next_attack > 0)
        fighter->next_attack = world.after(fighter->next_attack - world.now() + consumable->attack_delay);
    use_up_portion(world, id, *stats);
    announce(world, EventType::consumed, id, item.value, 1);
    heal(world, self, consumable->heals);
    run(game, consumable->effects, self);
    return Refusal::none;
}

}  // namespace rc
