#include "sim/systems/interaction/locs.hpp"

#include "sim/systems/loot/items.hpp"
#include "sim/world/collision.hpp"

namespace rc {
namespace {

/// A loc that blocks a corner has three, and so has the one in its place.
using Patches = SmallList<CollisionPatch, 8>;

Patches patches_of(const World& world, const PlacedLoc& loc) {
    Patches patches;
    const LocKind* kind = activities_of(world).find(loc.id);
    if (kind == nullptr) return patches;
    // What fills its tiles is one patch, however large it is.
    const bool fills = loc.shape >= Shape::wall_diagonal && loc.shape != Shape::floor_decor;
    const Placement placement{.loc = loc.id, .shape = loc.shape, .rotation = loc.rotation};
    for_each_blocked_tile(placement, kind->blocking(), [&](int dx, int dy, CollisionFlags flags) {
        if (!fills || patches.empty()) return patches.push_back({.at = loc.at.moved(dx, dy), .sets = flags});
        patches[0].width = static_cast<u8>(dx + 1);
        patches[0].height = static_cast<u8>(dy + 1);
    });
    return patches;
}

/// The pack's loc that a change takes away.
PlacedLoc removed_by(const World& world, const LocChange& change) {
    for (const PlacedLoc& loc : activities_of(world).locs_in_column(change.at)) {
        if (loc.id == change.removed) return loc;
    }
    return {};
}

Patches patches_of(const World& world, const LocChange& change) {
    Patches patches = patches_of(world, PlacedLoc{change.at, change.added, change.shape, change.rotation});
    const Patches before = patches_of(world, removed_by(world, change));
    if (patches == before) return {};
    for (CollisionPatch patch : before) {
        std::swap(patch.sets, patch.clears);
        patches.push_back(patch);
    }
    return patches;
}

void announce_change(World& world, Tile at, LocId now) {
    world.bus().emit({.type = EventType::loc_changed, .at = at, .id = now.value});
}

template <class IsOver>
void undo_changes(World& world, IsOver&& is_over) {
    for (const LocChange& change : world.all<LocChange>()) {
        if (!is_over(change)) continue;
        for (const CollisionPatch& patch : patches_of(world, change)) remove_collision(world, patch);
        announce_change(world, change.at, change.removed);
        if (change.remains) create_on_ground(world, {change.remains}, change.at, {});
    }
    world.erase_if<LocChange>(is_over);
}

/// Undoes a change, and those that were made together with it.
void undo(World& world, LocChange one) {
    undo_changes(world,
                 [&](const LocChange& change) { return one.group != 0 ? change.group == one.group : change == one; });
}

/// A world that is full reports it, and ends those changes early that would end soonest.
bool make_room(World& world, size_t changes, std::span<const CollisionPatch> patches) {
    const auto has_room = [&] { return world.room_for<LocChange>() >= changes && has_room_for(world, patches); };
    if (!has_room()) report_overflow(world, Overflow::loc_changes);
    while (!has_room()) {
        const auto all = world.all<LocChange>();
        const auto soonest = std::min_element(all.begin(), all.end(),
                                              [](const LocChange& a, const LocChange& b) { return a.until < b.until; });
        if (soonest == all.end() || soonest->until == INT32_MAX) return false;
        undo(world, *soonest);
    }
    return true;
}

/// All of them or none. There are four at most.
bool apply_changes(World& world, std::span<const LocChange> changes) {
    SmallList<CollisionPatch, 32> patches;
    for (const LocChange& change : changes) {
        for (const CollisionPatch& patch : patches_of(world, change)) patches.push_back(patch);
    }
    if (!make_room(world, changes.size(), {patches.begin(), patches.size()})) return false;
    for (const LocChange& change : changes) {
        world.append(change);
        for (const CollisionPatch& patch : patches_of(world, change)) add_collision(world, patch);
        announce_change(world, change.at, change.added);
    }
    return true;
}

/// Null for one of the pack's.
const LocChange* change_adding(const World& world, const PlacedLoc& loc) {
    for (const LocChange& change : world.all<LocChange>()) {
        if (loc && PlacedLoc{change.at, change.added, change.shape, change.rotation} == loc) return &change;
    }
    return nullptr;
}

Tile moved(Tile tile, Point by) {
    return tile.moved(by.x, by.y);
}

const LocKind* kind_for(const World& world, PlayerId id, const PlacedLoc& loc) {
    return activities_of(world).find(morphed(world, id, loc.id));
}

/// A door swings into the tile that it faces, and lies along that tile's next side; one that is hinged on the other
/// side, along the side before. Closing is the reverse.
PlacedLoc swung(PlacedLoc door, const LocKind& kind, bool is_mirrored) {
    const bool opens = static_cast<bool>(kind.opens_to);
    door.id = opens ? kind.opens_to : kind.closes_to;
    const int turn = is_mirrored == opens ? 3 : 1;
    const int closed = opens ? door.rotation : door.rotation + turn;
    const int outward = closed + (door.shape == Shape::wall_diagonal ? 1 : 0);
    door.at = moved(door.at, side_of(opens ? outward : outward + 2));
    door.rotation = static_cast<u8>((door.rotation + turn) & 3);
    return door;
}

/// The other leaf of a closed double door, which lies on that side of it.
PlacedLoc other_leaf(const World& world, PlayerId id, const PlacedLoc& door, int side) {
    const LocKind* own = kind_for(world, id, door);
    if (door.shape != Shape::wall || !own->opens_to) return {};
    return loc_at(world, moved(door.at, side_of(side)), [&](const PlacedLoc& loc) {
        const LocKind* kind = kind_for(world, id, loc);
        return loc.shape == door.shape && loc.rotation == door.rotation && kind != nullptr && kind->opens_to &&
               kind->name == own->name && change_adding(world, loc) == nullptr;
    });
}

}  // namespace

bool is_there(const World& world, const PlacedLoc& loc) {
    return static_cast<bool>(loc_at(world, loc.at, [&](const PlacedLoc& other) { return other == loc; }));
}

Goal goal_of(const World& world, const PlacedLoc& loc) {
    const LocKind* kind = activities_of(world).find(loc.id);
    if (kind == nullptr) return Goal::loc({loc.at.point()}, loc.shape, loc.rotation, 0);
    return Goal::loc({loc.at.point(), kind->size_x, kind->size_y}, loc.shape, loc.rotation, kind->approach_mask);
}

bool replace_loc(World& world, const PlacedLoc& old, const PlacedLoc& now, i32 ticks, ItemId remains) {
    LocChange change{now ? now.at : old.at,
                     old.id,
                     now.id,
                     now.shape,
                     now.rotation,
                     ticks > 0 ? world.after(ticks) : INT32_MAX,
                     remains};
    if (const LocChange* earlier = change_adding(world, old)) {
        const LocChange replaced = *earlier;
        change.removed = replaced.removed;
        undo_changes(world, [&](const LocChange& other) { return other == replaced; });
    }
    return change.removed == change.added || apply_changes(world, std::span(&change, 1));
}

void reset_locs(World& world, Tile tile) {
    for (size_t i = 0; i < world.all<LocChange>().size();) {
        if (world.all<LocChange>()[i].at != tile) {
            ++i;
            continue;
        }
        undo(world, world.all<LocChange>()[i]);
        i = 0;
    }
}

void undo_due_loc_changes(World& world) {
    undo_changes(world, [now = world.now()](const LocChange& change) { return change.until <= now; });
}

bool swing_door(World& world, PlayerId id, const PlacedLoc& door) {
    const LocKind* kind = kind_for(world, id, door);
    if (kind == nullptr || (!kind->opens_to && !kind->closes_to)) return false;
    const LocChange* earlier = change_adding(world, door);
    if (earlier != nullptr && earlier->group != 0) {
        undo(world, *earlier);
        return true;
    }
    // A curtain is drawn aside where it hangs.
    const LocKind* open = kind->opens_to ? activities_of(world).find(kind->opens_to) : kind;
    const bool is_curtain = open != nullptr && open->block_walk == 0;
    if (earlier != nullptr || is_curtain || (door.shape != Shape::wall && door.shape != Shape::wall_diagonal)) {
        PlacedLoc other = door;
        other.id = kind->opens_to ? kind->opens_to : kind->closes_to;
        const bool is_for_good = earlier != nullptr && earlier->until == INT32_MAX;
        if (!is_for_good || is_curtain || door.shape != Shape::wall) return replace_loc(world, door, other, kDoorTicks);
        // A door that a script has put there has no state in the pack to go back to.
        return replace_loc(world, door, {}, 0) && replace_loc(world, {}, swung(door, *kind, false), 0);
    }
    SmallList<LocChange, 4> changes;
    const auto add_leaf = [&](const PlacedLoc& leaf, bool is_mirrored) {
        const PlacedLoc now = swung(leaf, *kind_for(world, id, leaf), is_mirrored);
        const i32 until = world.after(kDoorTicks);
        changes.push_back({.at = leaf.at, .removed = leaf.id, .until = until, .group = tile_value(door.at)});
        changes.push_back({now.at, {}, now.id, now.shape, now.rotation, until, {}, tile_value(door.at)});
    };
    // Each leaf of a pair swings away from the other.
    const PlacedLoc after = other_leaf(world, id, door, door.rotation + 1);
    const PlacedLoc before = after ? PlacedLoc() : other_leaf(world, id, door, door.rotation + 3);
    add_leaf(door, static_cast<bool>(after));
    if (after || before) add_leaf(after ? after : before, !after);
    return apply_changes(world, std::span(changes.begin(), changes.size()));
}

}  // namespace rc
