#pragma once

#include "formats/pack/pack.hpp"
#include "libs/report/report.hpp"

namespace rc {

/// Adds how many of the options on the placed locs and the spawned NPCs have a rule, as a new player meets them, and
/// which kinds have none, the most common first. None of these checks fails.
void report_coverage(const Content& content, std::span<const NpcSpawn> spawns, FileReport& report);

}  // namespace rc
