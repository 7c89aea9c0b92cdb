#pragma once

// The files of view/art/: what the game's server would tell a client about the looks of a fight. They affect no result.
// Seqs, spotanims, locs and NPCs are named by their gamevals. A row's `name` may have * for any text, and where several
// rows fit, the later one's values hold.

#include <map>
#include <string>
#include <vector>

#include "formats/assets/kind.hpp"
#include "libs/base/fields.hpp"

namespace rc::view {

struct AttackRow {
    std::string name;
    std::string animation;
    std::string launch;
    std::string projectile;
    std::string impact;
    /// The projectile's flight, if the hit comes with a later attack.
    i32 ticks = 0;
    /// Whether the game shows nothing for it either.
    bool unseen = false;

    RC_FIELDS(AttackRow, name, animation, launch, projectile, impact, ticks, unseen);
};

struct NpcRow {
    std::string name;
    /// For what the game has as scenery.
    std::string loc;
    std::string block;
    std::string death;
    /// Played when it spawns, or when another NPC turns into it.
    std::string enter;
    /// Whether it keeps its earlier form for `enter`, and is out of sight after that.
    bool hidden = false;
    /// Locs of its square that are gone while it is there.
    std::vector<std::string> clears;
    std::vector<AttackRow> attacks;

    RC_FIELDS(NpcRow, name, loc, block, death, enter, hidden, clears, attacks);
};

struct HazardRow {
    std::string name;
    /// Of the NPC that places it.
    std::string animation;
    /// It flies from that NPC during the warning, and the impact follows.
    std::string projectile;
    std::string impact;
    /// One of these stands on it while it is active.
    std::string loc;
    std::string npc;
    std::string spotanim;
    /// Whether its tiles need no mark, since something else shows it.
    bool hidden = false;

    RC_FIELDS(HazardRow, name, animation, projectile, impact, loc, npc, spotanim, hidden);
};

struct EncounterRows {
    std::string encounter;
    /// Whether the game's map fits the arena's grid, in a cache that is new enough to have the encounter's NPCs.
    bool scenery = false;
    std::vector<NpcRow> npcs;
    std::vector<HazardRow> hazards;

    RC_FIELDS(EncounterRows, encounter, scenery, npcs, hazards);
};

struct StanceRow {
    /// Weapon types, or patterns of items' names.
    std::vector<std::string> types;
    std::vector<std::string> match;
    /// To stand, to walk and to run.
    std::vector<std::string> gaits;

    RC_FIELDS(StanceRow, types, match, gaits);
};

/// Empty if the encounter has no file.
EncounterRows art_rows_of(std::string_view encounter);
std::vector<StanceRow> stance_rows();

/// Of each seq, spotanim and loc that the files name: its id in build 237.
using KnownIds = std::map<std::pair<Kind, std::string>, i32>;
KnownIds known_art_ids();

}  // namespace rc::view
