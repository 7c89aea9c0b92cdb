#include "cmds/export/commands.hpp"

int main(int argc, char** argv) {
    using namespace rc::exports;
    return rc::run_program(
        "rc-export", "Compiles a cache into a pack, and exports it to other formats.", argc, argv,
        [](rc::Command program) {
            program.examples({"rc-export regions --regions 48,51:52,55 -o varrock.rcpack",
                              "rc-export map --regions 50,53 -o square.png"});
            for (const auto declare : {declare_regions_command, declare_rules, declare_reference, declare_collision,
                                       declare_fixtures, declare_map, declare_scene, declare_model, declare_icons,
                                       declare_sprites, declare_textures, declare_interface, declare_sounds,
                                       declare_samples, declare_songs, declare_scripts, declare_cache, declare_upgrade})
                declare(program);
        });
}
