#pragma once

#include "formats/pack/pack.hpp"

namespace rc {

/// The pack at `path`, or without one the demo town, which is built into the program.
std::shared_ptr<const Pack> pack_or_demo(const std::optional<Path>& path);

/// The built-in rules with no items or NPCs. They are compiled by the build, since that is most of loading an
/// encounter.
Content compiled_rules();

}  // namespace rc
