#pragma once

#include "formats/scene/scenery.hpp"

namespace rc {

/// A square's lit floors, from its south-west corner, in one mesh for each level from which they are seen.
std::array<Mesh, kLevels> build_ground(const Surroundings& map, const Library& library, const Shadows& shadows);

}  // namespace rc
