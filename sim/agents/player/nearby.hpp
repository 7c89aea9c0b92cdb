#pragma once

// What is in the rows of an observation. The heads name things by the same rows.

#include "sim/agents/env/npc_looks.hpp"
#include "sim/agents/player/player_options.hpp"
#include "sim/world/holdings.hpp"

namespace rc {

/// How many rows there are of each sort.
struct RowCounts {
    size_t npcs = 0;
    size_t players = 0;
    size_t locs = 0;
    size_t ground = 0;
    size_t hazards = 0;
    size_t entries = 0;

    static RowCounts of(const SightOptions& options, const World& start);
    /// The choices of the head `target`, in this order: NPCs, other players, locs, and items on the ground.
    size_t targets() const { return npcs + players + locs + ground; }
};

/// A line of an open screen: a ware, an item in the bank, or an answer.
struct ScreenEntry {
    ItemStack stack;
    TextId text;
};

/// Those of one player. Each list is at most as long as its count of rows.
struct Nearby {
    /// An NPC keeps its row for as long as it is shown. Free rows have none.
    std::vector<NpcHandle> npcs;
    /// A bit for each of those rows that has one. Before the first update, any may.
    u64 used_npc_rows = ~u64{0};
    /// These are the nearest first.
    std::vector<PlacedLoc> locs;
    std::vector<GroundItem> ground;
    /// One who stands in a bank has it open.
    Screen screen = Screen::none;
    TextId line;
    std::vector<ScreenEntry> entries;

    void update(const World& world, PlayerId id, const RowCounts& counts, int range, const NpcLooks& looks);
};

/// The players' rows are in the order of their numbers, without one's own.
inline PlayerId player_in_row(PlayerId own, size_t row) {
    return PlayerId(static_cast<i32>(row) + (std::cmp_less(row, own.value) ? 0 : 1));
}

}  // namespace rc
