#pragma once

#include "libs/cli/command.hpp"

namespace rc::cache_decode {

void declare_info(Command program);
void declare_verify(Command program);
void declare_dump(Command program);
void declare_extract(Command program);
void declare_diff(Command program);
void declare_uses(Command program);

/// One of `dump`'s subjects, in any letter case. Anything else is wrong usage.
std::string_view subject_named(const std::string& name);

}  // namespace rc::cache_decode
