#pragma once

#include "formats/compile/content/open_air.hpp"
#include "formats/rules/activities.hpp"

namespace rc {

/// Adds transports for the ladders and the stairs that have none, where the map shows their other end: a loc in the
/// same place of the next level, or of the cellars' part of the map, that leads back.
void add_ladders(Activities& tables, const Content& content, OpenAir& air);

}  // namespace rc
