#pragma once

// What a tick has to know of a cache's locs, NPCs and varbits, since it cannot decode their records or a square's locs.
// See tagged.hpp before changing a field list.

#include "formats/rules/collision_flags.hpp"
#include "formats/rules/terms.hpp"

namespace rc {

/// How a player's variable chooses which kind a loc or an NPC is for that player.
struct Morphs {
    VarbitId varbit;
    VarpId varp;
    /// By the variable's value, and last for any other value. -1 is nothing. Empty if it does not morph.
    std::vector<i32> kinds;

    RC_FIELDS(Morphs, varbit, varp, kinds);
};

/// A line of a menu beyond the plain options: an entry of an option's sub-menu, or a text that takes the place of an
/// option or an entry while a variable is within a range. Those with a condition come first in their list.
struct FurtherOption {
    /// None takes the line out of the menu.
    TagId text;
    /// The plain option that it belongs to, if the definition has one in that slot.
    TagId parent;
    u8 slot = 0;
    /// -1 for the option itself.
    i32 sub_slot = -1;
    VarpId varp;
    VarbitId varbit;
    i32 least = 0;
    i32 most = 0;

    bool is_conditional() const { return varp || varbit; }

    RC_FIELDS(FurtherOption, text, parent, slot, sub_slot, varp, varbit, least, most);
};

struct LocKind {
    LocId id;
    std::string name;
    std::vector<TagId> options;
    u8 size_x = 1;
    u8 size_y = 1;
    /// As in LocBlocking and Loc.
    u8 block_walk = 2;
    bool block_range = true;
    u8 approach_mask = 0;
    Morphs morphs;
    /// Enough of its looks to tell rocks apart, and to find what is left of them.
    ModelId model;
    std::vector<std::array<u16, 2>> recolours;
    /// What "Open" and "Close" turn it into.
    LocId opens_to;
    LocId closes_to;
    std::vector<FurtherOption> further_options;
    /// It only looks like the door whose open state `opens_to` is. The game has a script for it, so it stays shut.
    bool has_own_rule = false;

    LocBlocking blocking() const { return {size_x, size_y, block_walk, block_range}; }
    bool is_plain_door() const { return opens_to && !has_own_rule; }

    RC_FIELDS(LocKind, id, name, options, size_x, size_y, block_walk, block_range, approach_mask, morphs, model,
              recolours, opens_to, closes_to, further_options, has_own_rule);
};

struct NpcKind {
    NpcId id;
    std::vector<TagId> options;
    Morphs morphs;
    std::vector<FurtherOption> further_options;

    RC_FIELDS(NpcKind, id, options, morphs, further_options);
};

/// Only items with sub-menus have one.
struct ItemKind {
    ItemId id;
    std::vector<FurtherOption> further_options;

    RC_FIELDS(ItemKind, id, further_options);
};

struct VarbitSpan {
    VarpId varp;
    u8 low_bit = 0;
    u8 high_bit = 0;

    RC_FIELDS(VarbitSpan, varp, low_bit, high_bit);
};

/// A loc in the world, on its visual level.
struct PlacedLoc {
    Tile at;
    LocId id;
    Shape shape = Shape::centrepiece;
    u8 rotation = 0;

    explicit operator bool() const { return static_cast<bool>(id); }

    RC_FIELDS(PlacedLoc, at, id, shape, rotation);
};

/// The order of the table of placed locs: by level, x and y.
constexpr u32 tile_order(Tile tile) {
    return static_cast<u32>(tile_value(tile));
}

/// Some kinds of loc or NPC. docs/activities.md has the ways to write one in JSON.
template <class Key>
struct KindSet {
    /// In rising order.
    std::vector<Key> ids;

    bool empty() const { return ids.empty(); }
    bool contains(Key id) const { return std::binary_search(ids.begin(), ids.end(), id); }

    RC_FIELDS(KindSet, ids);
};
using LocSet = KindSet<LocId>;
using NpcSet = KindSet<NpcId>;

}  // namespace rc
