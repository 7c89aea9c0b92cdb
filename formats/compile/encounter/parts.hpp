#pragma once

// The steps of compiling an encounter.

#include "formats/compile/content/reading.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/rules/encounter.hpp"

namespace rc {

Arena read_arena(JsonView source);
/// After the first.
void read_more_arenas(Encounter& encounter, JsonView root);
/// From [x, y]. One outside the arena is an error.
Tile read_spot(const Arena& arena, JsonView source);

/// Gives the tables their names, so that scripts can use them. They are filled once the NPCs have theirs.
void declare_tables(Catalogue& catalogue, Encounter& encounter, JsonView root);
void fill_tables(Catalogue& catalogue, Encounter& encounter, JsonView root);

/// `models` are those that `like` can name, beside the earlier ones.
std::vector<Loadout> read_loadouts(Catalogue& catalogue, JsonView root, std::vector<Loadout> models);

/// Of the scripts that the encounter itself runs, such as `on start`. They have no `self` and no player.
rcs::Signature encounter_signature();
/// None if the member is absent.
Effects effects_in(Catalogue& catalogue, JsonView owner, std::string_view key, const rcs::Signature& signature);

/// Adds unreachable phases, trigger loops and spawns outside the arena to the workspace's errors, for an encounter that
/// compiles. `phases` says where each is declared.
void check_encounter(Catalogue& catalogue, const Encounter& encounter, SimulatorWords words,
                     std::span<const rcs::Site> phases);

}  // namespace rc
