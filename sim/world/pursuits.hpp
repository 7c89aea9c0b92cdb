#pragma once

// The parts that interaction, skills and travel keep.

#include "formats/rules/scenery_tables.hpp"
#include "sim/route/goal.hpp"
#include "sim/world/handles.hpp"
#include "sim/world/parts.hpp"

namespace rc {

struct MapOverlay {
    static constexpr PartKey kPart{16, Extent::fixed};

    CollisionOverlay overlay;

    RC_FIELDS(MapOverlay, overlay);
};

/// One for which the overlay has no room: see kWidestListedPatch.
struct ExtraPatch {
    static constexpr PartKey kPart{28, Extent::list};
    static constexpr size_t kRoomPerChange = 4;

    CollisionPatch patch;

    RC_FIELDS(ExtraPatch, patch);
};
static_assert(sizeof(ExtraPatch) == sizeof(CollisionPatch));

/// What a player does something to: a loc, an NPC, a carried item, or nothing.
struct ThingRef {
    PlacedLoc loc;
    NpcHandle npc;
    ItemId item;

    RC_FIELDS(ThingRef, loc, npc, item);
};

/// The table whose row says what happens.
enum class DeedType : u8 { none, interaction, transport, door, resource, recipe };
RC_ENUM_NAMES(DeedType, "none", "interaction", "transport", "door", "resource", "recipe");

struct Deed {
    DeedType type = DeedType::none;
    i32 row = -1;

    RC_FIELDS(Deed, type, row);
};

/// How far a player has got with an intent to interact, use, gather, make or travel.
struct Pursuit {
    static constexpr PartKey kPart{17, Extent::per_player};

    ThingRef thing;
    TagId option;
    ItemId with;
    Deed deed;
    /// Where it is done from, unless that depends on an NPC. With a range, the goal only has to be in sight.
    Goal goal;
    u8 range = 0;
    /// The last tick in which the player was there, and that of the next result. They are -1 before the first arrival.
    i32 present = -1;
    i32 due = -1;
    /// How many more results are wanted.
    i32 left = 1;
    /// Whether a transport is under way, which only death or a teleport stops.
    bool is_committed = false;

    bool is_sound() const {
        return thing.loc.shape <= Shape::floor_decor && thing.loc.rotation < 4 && goal.shape <= Shape::floor_decor;
    }

    RC_FIELDS(Pursuit, thing, option, with, deed, goal, range, present, due, left, is_committed);
};

/// A part of a journey: a short walk to a tile, and then perhaps a door or a transport.
struct Leg {
    /// A Point in half the room, since each player has room for 32 legs.
    struct Step {
        i8 x = 0;
        i8 y = 0;

        static Step of(Point step) { return {static_cast<i8>(step.x), static_cast<i8>(step.y)}; }
        Point point() const { return {x, y}; }

        RC_FIELDS(Step, x, y);
    };

    Tile at;
    /// The step that a closed door is in the way of.
    Step through_door;
    i32 transport = -1;

    bool has_door() const { return through_door != Step(); }
    bool is_walk() const { return transport < 0 && !has_door(); }

    RC_FIELDS(Leg, at, through_door, transport);
};

/// The next legs of a player's journey. The rest is planned when these are done.
struct Itinerary {
    static constexpr PartKey kPart{18, Extent::per_player};

    SmallList<Leg, 32> legs;
    /// How often it was planned anew because a leg failed.
    u8 setbacks = 0;

    bool is_sound() const {
        return std::all_of(legs.begin(), legs.end(), [](const Leg& leg) {
            return std::abs(leg.through_door.x) + std::abs(leg.through_door.y) <= 1;
        });
    }

    RC_FIELDS(Itinerary, legs, setbacks);
};

/// The varps of all players that are not 0 are one list.
struct PlayerVarp {
    static constexpr PartKey kPart{19, Extent::list};
    static constexpr size_t kRoomPerPlayer = 64;

    PlayerId owner;
    VarpId varp;
    i32 value = 0;

    RC_FIELDS(PlayerVarp, owner, varp, value);
};

}  // namespace rc
