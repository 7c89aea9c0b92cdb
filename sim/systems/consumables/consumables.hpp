#pragma once

#include "sim/script/interpreter.hpp"

namespace rc {

/// Eats or drinks one portion. What is left takes its slot.
Refusal consume(Game& game, PlayerId id, ItemId item);
/// Why that would be refused.
Refusal check_consuming(Game& game, PlayerId id, ItemId item);

}  // namespace rc
