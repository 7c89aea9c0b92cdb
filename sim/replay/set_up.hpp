#pragma once

// From an action file as it was typed to a world and actions in a pack's ids. Errors give the file and the line.

#include "sim/replay/action_file.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// Makes the world that the set-up lines describe, fills the tags, and looks up the names in the timed lines. The
/// file's own NPCs take the first slots. No script has run, and no random number was drawn.
World set_up(ActionFile& file, const std::shared_ptr<const Pack>& pack, Tags& tags, const Notes& notes,
             TickScratch& scratch);
/// For a caller that has no scratch.
World set_up(ActionFile& file, const std::shared_ptr<const Pack>& pack, Tags& tags, const Notes& notes);

}  // namespace rc
