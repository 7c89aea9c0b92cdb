#pragma once

#include "libs/cli/command.hpp"

namespace rc::simulate {

void declare_run(Command program);
void declare_play(Command program);
void declare_encounters(Command program);
void declare_audit(Command program);
void declare_query(Command program);
void declare_diff(Command program);

}  // namespace rc::simulate
