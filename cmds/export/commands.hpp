#pragma once

#include "libs/cli/command.hpp"

namespace rc::exports {

void declare_regions_command(Command program);
void declare_collision(Command program);
void declare_fixtures(Command program);
void declare_map(Command program);
void declare_cache(Command program);

}  // namespace rc::exports
