#pragma once

// What the wiki's and osrsbox's rows about fighting have in common.

#include "formats/reference/import.hpp"

namespace rc {

/// An NPC's attacks, from the wiki's names of styles and its free text about maximum hits. Names that are no attack,
/// such as "N/A" or "Poison", are left out.
std::vector<AttackOffer> attacks_of(std::span<const std::string> styles, std::string_view max_hit);

/// An object of ours from members of theirs. `keys` has pairs, "ours=theirs", between spaces. Null is 0.
Entry figures_of(JsonView row, std::string_view keys);

/// Sets "type" if our rules have a weapon type of that name, and "speed" if it is one.
void set_weapon(Import& job, Entry& item, std::string_view type, std::optional<i64> speed);

/// Sets "weight" from kilograms, if the row has them.
void set_weight(Entry& item, JsonView row);

}  // namespace rc
