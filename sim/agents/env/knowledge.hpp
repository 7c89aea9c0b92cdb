#pragma once

// What an agent's player knows beyond the state of its world. The agent is always the first player.

#include "sim/agents/env/options.hpp"
#include "sim/agents/env/progress.hpp"
#include "sim/agents/env/supplies.hpp"
#include "sim/agents/perception.hpp"

namespace rc {

inline constexpr PlayerId kAgent(0);

/// What it remembers of past ticks, with what its rewards need. Snapshots store this: see tagged.hpp before changing a
/// field list.
struct EpisodeMemory : Perception {
    /// In the last tick.
    i32 damage_taken = 0;
    bool has_won_wave = false;
    /// The last tick in which it did damage, or a wave began.
    i32 progress = 0;

    NetProgress net;

    RC_FIELDS(EpisodeMemory, attacks, cues, damage_taken, has_won_wave, progress, net, scripted_at, cue_amounts,
              cue_sources, own_attack, of_players);
};

/// What follows from the world as it is now.
struct Situation {
    /// A bit for each choice of the built-in heads that can be made.
    u64 allowed = 0;
    Provisions provisions;
    /// A bit for each row whose NPC can be attacked.
    u32 attackable = 0;
    /// The same for those that cannot, but have an option.
    u32 usable = 0;
    /// A bit for each Protection against which an observed NPC can attack from where it is.
    u8 threats = 0;
    /// The slot of each observed NPC, the nearest first.
    SmallList<u16, ObservationOptions::kMostNpcs> rows;

    bool is_threatened(Protection kind) const { return (threats >> static_cast<int>(kind) & 1) != 0; }
};

}  // namespace rc
