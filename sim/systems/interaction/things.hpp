#pragma once

// What the rows of all tables of activities have in common: what they are about, and what they ask of a player.

#include "sim/script/interpreter.hpp"
#include "sim/systems/interaction/locs.hpp"

namespace rc {

/// The kind of a thing for one player, after morphs.
struct ThingKind {
    LocId loc;
    NpcId npc;
    ItemId item;

    /// Whether a row with `loc` and `npc` sets is about it.
    template <class Row>
    bool fits(const Row& row) const {
        return loc ? row.loc.contains(loc) : npc && row.npc.contains(npc);
    }
};

ThingKind kind_of(const World& world, PlayerId id, const ThingRef& thing);
/// Why it is not there, if it is not.
Refusal check_presence(const World& world, PlayerId id, const ThingRef& thing);
/// An item is where the player is.
Tile tile_of(const World& world, PlayerId id, const ThingRef& thing);
Goal goal_of(const World& world, PlayerId id, const ThingRef& thing);

/// For scripts: `target` is the NPC or the loc's tile.
Context context_for(Game& game, PlayerId id, const ThingRef& thing, ItemId item = {});

/// The steps of the route to a goal, or -1 if it cannot be reached.
int steps_to(Game& game, PlayerId id, const Goal& goal);

/// Finds, of the things that are offered to it, the one that takes the fewest steps to reach. If none can be reached,
/// it is the closest.
class NearestThing {
public:
    static constexpr int kRange = 32;

    NearestThing(Game& game, PlayerId id) : game_(game), id_(id) {}

    /// Offers the locs or the NPCs within range that `fits(thing, kind)` accepts.
    template <class Fits>
    void offer_locs(Fits&& fits) {
        for_each_loc(game_.world, game_.world.player(id_).at, kRange, [&](const PlacedLoc& loc) {
            const ThingRef thing{loc};
            if (fits(thing, kind_of(game_.world, id_, thing))) offer(thing);
        });
    }
    template <class Fits>
    void offer_npcs(Fits&& fits) {
        for (size_t slot = 0; slot < game_.world.npcs().size(); ++slot) {
            if (!is_in_range(game_.world.npcs()[slot])) continue;
            const ThingRef thing{.npc = game_.world.handle_of(slot)};
            if (fits(thing, kind_of(game_.world, id_, thing))) offer(thing);
        }
    }
    /// Both, for a row with `loc` and `npc` sets.
    template <class Row>
    void offer_those_of(const Row& row) {
        const auto fits = [&](const ThingRef& /*thing*/, ThingKind kind) { return kind.fits(row); };
        if (!row.loc.empty()) offer_locs(fits);
        if (!row.npc.empty()) offer_npcs(fits);
    }

    bool is_empty() const { return closest_.empty(); }
    /// None if none was offered.
    ThingRef best() const;

private:
    struct Candidate {
        ThingRef thing;
        int distance = 0;
    };

    bool is_in_range(const NpcState& npc) const;
    void offer(const ThingRef& thing);

    Game& game_;
    PlayerId id_;
    /// The closest first. Only these get a route.
    SmallList<Candidate, 8> closest_;
};

bool has_item(const World& world, PlayerId id, ItemId item);
/// How many of them are carried or worn, and the first that is carried.
i32 count_held(const World& world, PlayerId id, ItemSetId items);
ItemId first_carried(const World& world, PlayerId id, ItemSetId items);

bool has_levels(const Player& player, std::span<const Training> skills);
void give_experience(World& world, PlayerId id, std::span<const Training> skills);
bool rolls_success(Game& game, PlayerId id, Skill skill, Odds odds);
void animate(World& world, PlayerId id, SeqId seq);

}  // namespace rc
