#pragma once

// The tables of interaction, skills and travel. docs/activities.md has their JSON. See tagged.hpp before changing a
// field list.

#include "formats/rules/content.hpp"
#include "formats/rules/scenery_tables.hpp"
#include "libs/base/row_index.hpp"

// clang-format off
#define RC_ACTIVITY_PRIMITIVES(X) \
    X(varp, "who: player, id", "", "The player's varp") \
    X(varbit, "who: player, id", "", "The player's varbit; 0 if the cache has no such varbit") \
    X(succeeds, "who: player, skill: skill, low, high", "bool", "A skill's success roll") \
    X(total_level, "who: player", "", "The sum of the player's base levels") \
    X(has_loc, "who: place, loc: loc", "bool", "Whether such a loc has that as its south-west tile") \
    X(set_varp, "who: player, id, value", "effect bool", "It can morph locs and NPCs for the player") \
    X(set_varbit, "who: player, id, value", "effect bool", "The same for some bits of a varp") \
    X(add_loc, "who: place, loc: loc, ticks = 0, shape = 10, rotation = 0", "effect bool", "On the tile, with its collision. 0 ticks is for good") \
    X(change_loc, "who: place, loc: loc, ticks = 0", "effect bool", "Replaces the loc on the tile that can be used") \
    X(remove_loc, "who: place, ticks = 0", "effect bool", "Takes that loc away") \
    X(reset_locs, "who: place", "effect", "Puts back what the map has on the tile") \
    X(spawn_tile, "who: npc", "tile", "Where it spawned") \
    X(can_pick, "who: player, option: tag, of: place = target", "bool", "Whether that option of the NPC, or of the loc on the tile, would do something now") \
    X(pick_option, "who: player, option: tag, of: place = target", "effect bool", "As if the player had clicked it. It ends a dialogue") \
    X(open_deposit_box, "who: player", "effect", "As `open_bank`, but nothing can be withdrawn")
// clang-format on

namespace rc {

using ToolkitId = Id<struct Toolkit>;
using ResourceId = Id<struct Resource>;
using FacilityId = Id<struct Facility>;
using RecipeId = Id<struct Recipe>;

inline constexpr Tile kNoTile{0, 0, -1};

/// The game's success roll, in 256ths at the levels 1 and 99. In JSON, [low, high].
struct Odds {
    static constexpr int kOutOf = 256;

    i16 low = kOutOf;
    i16 high = kOutOf;

    /// From 0 to kOutOf.
    constexpr int at(int level) const {
        const int rounded = (low * (kMostLevel - level) + high * (level - 1) + 49 + 98 * kOutOf * kOutOf) / 98;
        return std::clamp(rounded - kOutOf * kOutOf + 1, 0, kOutOf);
    }

    RC_FIELDS(Odds, low, high);
};

/// A level that something takes, and the experience that it gives.
struct Training {
    Skill skill = Skill::attack;
    u8 level = 1;
    Experience experience;
    /// Whether a boosted level counts.
    bool boostable = true;

    RC_FIELDS(Training, skill, level, experience, boostable);
};

/// A script that runs on an option of a loc, an NPC or a carried item, or when an item is used on one. Of those that
/// fit and whose condition holds, the last is taken.
struct Interaction {
    LocSet loc;
    NpcSet npc;
    ItemSetId item;
    TagId option;
    ItemSetId with;
    Tile near = kNoTile;
    u8 radius = 8;
    /// From how far it works, with a line of sight. 0 is from beside it.
    u8 range = 0;
    /// How long the player has to keep at it first.
    u8 ticks = 0;
    Condition when;
    Effects effects;
    SeqId animation;
    /// It counts only where no other row of any table is about the thing.
    bool fallback = false;

    /// Whether it is for things on that tile, as far as `near` goes.
    bool applies_at(Tile at) const {
        return near == kNoTile ||
               (at.level == near.level && std::max(std::abs(at.x - near.x), std::abs(at.y - near.y)) <= radius);
    }

    RC_FIELDS(Interaction, loc, npc, item, option, with, near, radius, range, ticks, when, effects, animation,
              fallback);
};

struct Tool {
    ItemId item;
    u8 level = 1;
    /// Of a yield's odds.
    i16 percent = 100;
    /// Between rolls. 0 is the resource's.
    u8 ticks = 0;
    /// How often a roll comes one tick sooner.
    Chance sooner{0};
    SeqId animation;

    RC_FIELDS(Tool, item, level, percent, ticks, sooner, animation);
};

/// Of its tools, the last that the player has and can use is taken.
struct Toolkit {
    static constexpr std::string_view kNoun = "toolkit";

    std::string name;
    std::vector<Tool> tools;

    RC_FIELDS(Toolkit, name, tools);
};

struct ToolOdds {
    ItemId tool;
    Odds odds;

    RC_FIELDS(ToolOdds, tool, odds);
};

struct Yield {
    /// Without one, the resource's loot is all that it gives.
    ItemId item;
    Range count;
    u8 level = 1;
    Experience experience;
    Odds odds;
    /// These take the place of `odds` and the tool's percentage.
    std::vector<ToolOdds> by_tool;

    Odds odds_with(const Tool* tool) const;

    RC_FIELDS(Yield, item, count, level, experience, odds, by_tool);
};

/// A tree, a rock, a fishing spot, a pocket or a stall.
struct Resource {
    static constexpr std::string_view kNoun = "resource";

    std::string name;
    Skill skill = Skill::woodcutting;
    LocSet loc;
    NpcSet npc;
    std::vector<TagId> options;
    ToolkitId toolkit;
    /// One is used up by each success.
    ItemId bait;
    /// Each that the player has the level for is rolled in turn, until one succeeds.
    std::vector<Yield> yields;
    std::vector<DropTable> loot;
    /// Between rolls, and before the first.
    u8 ticks = 4;
    /// Whether the player goes on after a roll.
    bool repeats = true;
    /// How often a success uses the loc up, and for how many ticks. The one of `leaves` most like it stands in.
    Chance depletes{0};
    Range respawn;
    LocSet leaves;
    /// That one for each of `loc`, which the compiler works out.
    std::vector<LocId> stand_ins;
    Condition when;
    Effects on_success;
    Effects on_failure;
    SeqId animation;
    /// While it holds, every roll fails.
    Condition fails_when;

    RC_FIELDS(Resource, name, skill, loc, npc, options, toolkit, bait, yields, loot, ticks, repeats, depletes, respawn,
              leaves, when, on_success, on_failure, animation, stand_ins, fails_when);
};

/// Where recipes are made: an anvil, a fire, a tanner.
struct Facility {
    static constexpr std::string_view kNoun = "facility";

    std::string name;
    LocSet loc;
    NpcSet npc;
    /// These start the first recipe that the player can make there.
    std::vector<TagId> options;
    SeqId animation;

    RC_FIELDS(Facility, name, loc, npc, options, animation);
};

struct Recipe {
    static constexpr std::string_view kNoun = "recipe";

    std::string name;
    std::vector<ItemStack> inputs;
    std::vector<ItemStack> outputs;
    /// One of each set has to be carried or worn.
    std::vector<ItemSetId> tools;
    /// Any one of them, if there are any.
    std::vector<FacilityId> facilities;
    /// The option of the first input that starts it, such as "Bury".
    TagId option;
    /// The first is that of the roll.
    std::vector<Training> skills;
    u8 ticks = 1;
    Odds odds;
    /// A failed roll gives these in place of the outputs and the experience. If it `retries`, it only costs time.
    std::vector<ItemStack> failures;
    bool retries = false;
    /// The outputs come once more for each so many levels. 0 is never.
    u8 multiplies_every = 0;
    /// A loc that it puts where the player stands, for how many ticks, and the item that is left of it.
    LocId builds;
    Range lasts;
    ItemId remains;
    Condition when;
    Effects effects;
    SeqId animation;

    RC_FIELDS(Recipe, name, inputs, outputs, tools, facilities, option, skills, ticks, odds, failures, retries,
              multiplies_every, builds, lasts, remains, when, effects, animation);
};

/// One way from a tile to another, by a loc, an NPC, an item or a spell.
struct Transport {
    /// Its NPC stands within so many tiles of its start.
    static constexpr int kNpcRange = 16;

    /// Where it leads, for those that have a choice.
    std::string name;
    /// An item or a spell works from anywhere, and has none.
    Tile from = kNoTile;
    Tile to;
    /// As the map has it.
    PlacedLoc loc;
    NpcSet npc;
    ItemSetId item;
    SpellId spell;
    TagId option;
    /// The first is that of the roll. A failed roll ends it where it began.
    std::vector<Training> skills;
    Odds odds;
    /// These are taken.
    std::vector<ItemStack> costs;
    /// Whether the item is used up, or becomes the one with a charge less.
    bool consumes = false;
    u8 ticks = 1;
    Condition when;
    Effects effects;
    Effects on_failure;
    SeqId animation;
    /// With one, it has no end of its own, and leads to each stop of that network but those on the tiles of `skips`.
    TagId network;
    std::vector<Tile> skips;
    /// It follows from the map alone, and makes way for any row about its loc.
    bool is_inferred = false;

    bool is_near(Tile npc_tile) const {
        return npc_tile.level == from.level &&
               std::max(std::abs(npc_tile.x - from.x), std::abs(npc_tile.y - from.y)) <= kNpcRange;
    }

    RC_FIELDS(Transport, name, from, to, loc, npc, item, spell, option, skills, odds, costs, consumes, ticks, when,
              effects, on_failure, animation, network, skips, is_inferred);
};

/// A destination of a network, such as a fairy ring's code. What it asks comes on top of what the transport does.
struct Stop {
    /// A transport does not lead to a stop within so many tiles of its start.
    static constexpr int kSamePlace = 7;

    TagId network;
    std::string name;
    Tile to;
    std::vector<Training> skills;
    std::vector<ItemStack> costs;
    /// The way takes these or the transport's, whichever are more.
    u8 ticks = 1;
    Condition when;

    RC_FIELDS(Stop, network, name, to, skills, costs, ticks, when);
};

/// A transport's row and, for one of a network, a stop's, in the one number that worlds and actions hold.
struct PassageNumber {
    static constexpr int kRowBits = 17;
    static constexpr i32 kHasStop = 1 << 30;
    static constexpr size_t kMostTransports = size_t{1} << kRowBits;
    static constexpr size_t kMostStops = kHasStop >> kRowBits;

    i32 transport = -1;
    i32 stop = -1;

    static constexpr PassageNumber of(i32 number) {
        if (number < kHasStop) return {number};
        return {number & ((1 << kRowBits) - 1), (number - kHasStop) >> kRowBits};
    }
    constexpr i32 packed() const { return stop < 0 ? transport : kHasStop | stop << kRowBits | transport; }
};

struct Activities {
    /// These two are in rising order of id, and have only the kinds with a name, an option or morphs.
    std::vector<LocKind> loc_kinds;
    std::vector<NpcKind> npc_kinds;
    /// By id.
    std::vector<VarbitSpan> varbits;
    /// The map's locs of those kinds, in tile_order.
    std::vector<PlacedLoc> locs;
    std::vector<Interaction> interactions;
    std::vector<Toolkit> toolkits;
    std::vector<Resource> resources;
    std::vector<Facility> facilities;
    std::vector<Recipe> recipes;
    /// Once linked, in tile_order of `from`, after those that have none.
    std::vector<Transport> transports;
    /// In rising order of id.
    std::vector<ItemKind> item_kinds;
    /// Once linked, in rising order of network.
    std::vector<Stop> stops;

    // These are not stored. A copy of the tables, which may be changed, has none.
    RowIndex loc_kind_index;
    RowIndex loc_index;
    RowIndex transport_index;

    /// Checks that the tables fit each other, as those of an untrusted pack may not.
    void check(const Content& content) const;
    /// Brings the transports and the stops into their order.
    void sort();
    /// Makes lookups quicker. The tables may not change after it.
    void index();

    /// Null for one that is not there.
    const LocKind* find(LocId id) const;
    const NpcKind* find(NpcId id) const;
    const ItemKind* find(ItemId id) const;
    const Toolkit* find(ToolkitId id) const { return Content::row(toolkits, id); }
    const Facility* find(FacilityId id) const { return Content::row(facilities, id); }
    const Recipe* find(RecipeId id) const { return Content::row(recipes, id); }
    const Resource* find(ResourceId id) const { return Content::row(resources, id); }

    /// Those whose south-west tile is from `first` to `count` - 1 tiles north of it.
    std::span<const PlacedLoc> locs_in_column(Tile first, int count = 1) const;
    std::span<const Transport> transports_in_column(Tile first, int count = 1) const;
    std::span<const Transport> transports_from_anywhere() const;
    std::span<const Stop> stops_of(TagId network) const;

    RC_FIELDS(Activities, loc_kinds, npc_kinds, varbits, locs, interactions, toolkits, resources, facilities, recipes,
              transports, item_kinds, stops);
};

/// Empty tables, if the content has none.
const Activities& activities_of(const Content& content);

class NameTable;
/// Adds the names of these tables' things, if `noun` is one of theirs.
void add_activity_names(NameTable& names, const Activities& activities, std::string_view noun);

/// The id of a loc that is given by its number, or of a varp or a varbit. Fails if there is no such thing.
std::optional<i32> activity_id_in(const Activities& activities, std::string_view noun, std::string_view text);

template <class T>
bool is_among(const std::vector<T>& list, const T& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

}  // namespace rc
