#include "sim/systems/loot/ground.hpp"

#include "sim/world/encounter_state.hpp"

namespace rc {
namespace {

bool is_visible(const World& world, const GroundItem& item, PlayerId id) {
    if (item.spawn >= 0) return false;
    const ItemStats* stats = world.content().find(item.stack.item);
    return !item.owner || item.owner == id || (world.now() >= item.public_at && stats != nullptr && stats->tradeable);
}

/// Calls `visit(item)` for each spawn from `west` to `east` that is there now. Its `spawn` says which it is.
template <class Visit>
void for_each_spawn(const World& world, int west, int east, Visit&& visit) {
    if (!world.has(Subsystem::loot)) return;
    const std::vector<ItemSpawn>& spawns = world.content().item_spawns;
    const auto taken = world.all<GroundItem>();
    auto next =
        std::partition_point(spawns.begin(), spawns.end(), [&](const ItemSpawn& one) { return one.at.x < west; });
    for (; next != spawns.end() && next->at.x <= east; ++next) {
        const auto number = static_cast<i32>(next - spawns.begin());
        if (std::none_of(taken.begin(), taken.end(), [&](const GroundItem& one) { return one.spawn == number; }))
            visit(GroundItem{{next->item, next->count}, next->at, {}, 0, world.after(next->respawn), number});
    }
}

Refusal pick_up_spawn(World& world, PlayerId id, ItemId item, Tile at) {
    std::optional<GroundItem> found;
    for_each_spawn(world, at.x, at.x, [&](const GroundItem& spawn) {
        if (spawn.at == at && spawn.stack.item == item) found = spawn;
    });
    if (!found) return Refusal::no_such_item;
    if (room_for(world.content(), world.part<Inventory>(id), item) == 0) return Refusal::inventory_full;
    if (world.append(*found) == nullptr) return Refusal::ground_full;
    const i32 count = add_item(world, id, found->stack);
    announce(world, EventType::item_created, Actor::of(id), item.value, count);
    announce(world, EventType::taken, Actor::of(id), item.value, count);
    return Refusal::none;
}

}  // namespace

bool lay_down(World& world, ItemStack stack, Tile at, PlayerId owner, int ticks) {
    GroundItem laid{stack, at, owner, world.after(kPrivateTicks), world.after(ticks)};
    for (GroundItem& item : world.all<GroundItem>()) {
        if (item.at != at || item.stack.item != stack.item || item.owner != owner || item.spawn >= 0) continue;
        // Things that do not stack share an entry only if they came together, so that each keeps its own time.
        const bool joins = is_stackable(world.content(), stack.item) || item.until == laid.until;
        if (!joins || item.stack.count > INT32_MAX - stack.count) continue;
        laid.stack.count += item.stack.count;
        laid.until = std::max(laid.until, item.until);
        item = laid;
        return true;
    }
    return world.append(laid) != nullptr;
}

i32 count_on_ground(const World& world, PlayerId id, ItemId item, Tile at) {
    i64 count = 0;
    const auto add = [&](const GroundItem& one) {
        count += one.at == at && one.stack.item == item ? one.stack.count : 0;
    };
    for (const GroundItem& one : world.all<GroundItem>()) {
        if (is_visible(world, one, id)) add(one);
    }
    for_each_spawn(world, at.x, at.x, add);
    return static_cast<i32>(std::min<i64>(count, INT32_MAX));
}

std::vector<GroundItem> ground_items_near(const World& world, PlayerId id, Point centre, int range) {
    std::vector<GroundItem> items;
    const auto add = [&](const GroundItem& one) {
        if (distance_between({one.at.point()}, {centre}) <= range) items.push_back(one);
    };
    for_each_spawn(world, centre.x - range, centre.x + range, add);
    for (const GroundItem& one : world.all<GroundItem>()) {
        if (is_visible(world, one, id)) add(one);
    }
    return items;
}

std::optional<Tile> nearest_lying(const World& world, PlayerId id, ItemId item, int range) {
    const Tile at = world.player(id).at;
    std::optional<Tile> nearest;
    int least = INT32_MAX;
    for (const GroundItem& one : ground_items_near(world, id, at.point(), range)) {
        const int distance = distance_between({at.point()}, {one.at.point()});
        if (one.stack.item != item || one.at.level != at.level || distance >= least) continue;
        least = distance;
        nearest = one.at;
    }
    return nearest;
}

Refusal drop_item(World& world, PlayerId id, ItemStack stack) {
    stack.count = std::min(stack.count, count_item(world, id, stack.item));
    if (stack.count <= 0) return Refusal::no_such_item;
    const bool has_ground = world.has(Subsystem::loot);
    // A team can hand things over.
    const bool is_in_team = world.players().size() > 1 && world.part<EncounterState>(PlayerId(0)).is_on;
    if (has_ground && !lay_down(world, stack, world.player(id).at, is_in_team ? PlayerId() : id))
        return Refusal::ground_full;
    remove_item(world, id, stack);
    announce(world, EventType::dropped, Actor::of(id), stack.item.value, stack.count);
    if (!has_ground) announce(world, EventType::item_destroyed, Actor::of(id), stack.item.value, stack.count);
    return Refusal::none;
}

Refusal pick_up(World& world, PlayerId id, ItemId item, Tile at) {
    for (GroundItem& one : world.all<GroundItem>()) {
        if (one.at != at || one.stack.item != item || !is_visible(world, one, id)) continue;
        const i32 moved = add_item(world, id, {item, is_stackable(world.content(), item) ? one.stack.count : 1});
        if (moved == 0) return Refusal::inventory_full;
        one.stack.count -= moved;
        world.erase_if<GroundItem>([](const GroundItem& any) { return any.stack.count == 0; });
        announce(world, EventType::taken, Actor::of(id), item.value, moved);
        return Refusal::none;
    }
    return pick_up_spawn(world, id, item, at);
}

void age_ground_items(World& world) {
    world.erase_if<GroundItem>([&](const GroundItem& one) {
        if (one.until > world.now()) return false;
        if (one.spawn < 0) {
            world.bus().emit({.type = EventType::item_destroyed,
                              .at = one.at,
                              .id = one.stack.item.value,
                              .amount = one.stack.count});
        }
        return true;
    });
}

}  // namespace rc
