#pragma once

#include "libs/cli/command.hpp"

namespace rc::exports {

void declare_regions_command(Command program);
void declare_rules(Command program);
void declare_reference(Command program);
void declare_upgrade(Command program);
void declare_collision(Command program);
void declare_fixtures(Command program);
void declare_map(Command program);
void declare_scene(Command program);
void declare_model(Command program);
void declare_icons(Command program);
void declare_sprites(Command program);
void declare_textures(Command program);
void declare_interface(Command program);
void declare_sounds(Command program);
void declare_samples(Command program);
void declare_songs(Command program);
void declare_scripts(Command program);
void declare_cache(Command program);

}  // namespace rc::exports
