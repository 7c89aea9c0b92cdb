#include "cmds/cache_decode/commands.hpp"

int main(int argc, char** argv) {
    using namespace rc::cache_decode;
    return rc::run_program(
        "rc-cache-decode", "Reads an Old School RuneScape cache of any build, or one of revision 317.", argc, argv,
        [](rc::Command program) {
            program.examples({"rc-cache-decode info --cache cache.zip", "rc-cache-decode verify",
                              "rc-cache-decode dump items --id Lobster"});
            for (const auto declare :
                 {declare_info, declare_verify, declare_dump, declare_extract, declare_diff, declare_uses})
                declare(program);
        });
}
