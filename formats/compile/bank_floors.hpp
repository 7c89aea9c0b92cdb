#pragma once

#include "formats/assets/source.hpp"
#include "formats/rules/activities.hpp"

namespace rc {

/// Areas of the kind `no_fires`: the floor that is under one roof with a bank booth.
std::vector<MapArea> bank_floors(const Activities& tables, const Source& source);

}  // namespace rc
