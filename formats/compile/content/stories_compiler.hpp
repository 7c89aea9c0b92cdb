#pragma once

// Compiles the tables of shops, dialogue, quests and slayer. All of a file's are left out if the content lacks one of
// the NPCs or items that the file `needs`, which is how our own stay out of worlds that they do not fit.

#include "formats/language/catalogue.hpp"
#include "formats/rules/scenery_tables.hpp"
#include "libs/json/view.hpp"

namespace rc {

/// Whether the content has the NPCs and the items that the file's "needs" name.
bool meets_needs(Catalogue& catalogue, JsonView root);

void declare_stories(Catalogue& catalogue, JsonView root);
/// False if the file's tables are left out.
bool read_stories(Catalogue& catalogue, JsonView root);

/// Makes a script the dialogue of some NPCs, and gives the effects that start it. With a name it takes the place of any
/// dialogue that has that name.
Effects add_dialogue(Catalogue& catalogue, const std::string& name, const NpcSet& npcs, Effects script);

}  // namespace rc
