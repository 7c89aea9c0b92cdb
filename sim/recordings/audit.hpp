#pragma once

// Replays a recording in an encounter, and counts what comes out the same. docs/recordings.md has the method.

#include <map>

#include "formats/pack/pack.hpp"
#include "formats/rules/encounter.hpp"
#include "sim/recordings/combat_log.hpp"

namespace rc {

struct Agreement {
    int equal = 0;
    int all = 0;
};

struct Difference {
    /// The log's first line of that tick.
    size_t line = 0;
    i32 tick = 0;
    int wave = 0;
    std::string text;
};

struct Audit {
    int stretches = 0;
    /// Those that have an NPC whose tile the log never gives, or that the encounter lacks.
    int incomplete = 0;
    /// By the NPC's name: the ticks in which it moved, in the recording or here.
    std::map<std::string, Agreement> steps;
    /// The ticks with a hitsplat on the player, in the recording or here.
    Agreement attacks;
    /// By the name of the weapon or the spell: the player's attacks.
    std::map<std::string, Agreement> delays;
    /// The player's attacks with a weapon that the pack lacks, or on an NPC with no known tile.
    int unknown_attacks = 0;
    std::vector<Difference> differences;
};

/// Part of a log in which the player is in one arena, from a wave's start to the next.
struct Stretch {
    std::span<const LogEntry> entries;
    int wave = 1;
    /// The player's, as it begins.
    Tile at;
    i32 weapon = -1;
};

std::vector<Stretch> stretches_in(std::span<const LogEntry> log, const Encounter& encounter);

/// The pack has to have the encounter.
Audit audit(std::span<const LogEntry> log, const std::shared_ptr<const Pack>& pack);

}  // namespace rc
