#pragma once

// Runs of a policy in its encounter. The pack has to have both.

#include <functional>
#include <map>

#include "sim/replay/replay.hpp"
#include "sim/systems/encounter/encounter.hpp"

namespace rc {

struct PlayOptions {
    /// As the line `encounter` of the action file is to name it. Empty is the encounter's own name.
    std::string encounter;
    u64 seed = 0;
    int wave = 1;
    /// Whether winning that wave wins the run.
    bool one_wave = false;
    std::string loadout;
    std::vector<std::string> without;
    i32 ticks = 3000;
    /// 0 is as many as the policy's team has. They take its loadouts in turn, unless `loadout` names one for all.
    int players = 0;
    /// Further set-up lines.
    std::vector<std::string> set_up;
};

/// Sums over runs.
struct Tally {
    int runs = 0;
    int wins = 0;
    i64 ticks = 0;
    /// Damage by its source, cues and the like. docs/policies.md has their names.
    std::map<std::string, i64> measures;
    /// What became of the NPCs and of the player's levels. A pattern that starts with `*` leaves these out.
    std::map<std::string, i64> outcomes;

    void add(const Tally& more);
    /// Of the measures that fit a pattern.
    i64 sum(std::string_view pattern) const;
};

/// The set-up lines of such a run.
std::string set_up_lines(const Encounters& all, const PlayOptions& options);

/// What is told of a run, if anyone listens.
struct PlayListener {
    /// The lines of an action file that replays it, each without its end.
    std::function<void(const std::string& line)> on_line;
    std::function<void(const World& world)> after_tick;
};

Tally play(const std::shared_ptr<const Pack>& pack, const PlayOptions& options, const PlayListener& listener = {});
/// With the seeds from `options.seed` on.
Tally play_many(const std::shared_ptr<const Pack>& pack, PlayOptions options, int runs);

/// The first player's arena as text, north first.
std::string draw_arena(const World& world);

}  // namespace rc
