#pragma once

#include "formats/rules/primitives.hpp"
#include "sim/script/interpreter.hpp"

namespace rc {

/// Its arguments can be any numbers at all.
using CoreCall = i32 (*)(Context& context, CorePrimitive primitive, const i32* arguments);

/// What answers a question, or carries out an effect.
CoreCall core_call_of(CorePrimitive primitive);
/// That of all effects.
i32 do_core_primitive(Context& context, CorePrimitive primitive, const i32* arguments);

}  // namespace rc
