// Compiles the demo town and the built-in rules for the build, which embeds them. It uses neither the simulator nor
// audio, so that a change to those compiles no new town.

#include <cstdio>

#include "formats/compile/compile_pack.hpp"
#include "formats/edit/world_source.hpp"

int main(int count, char** arguments) try {
    using namespace rc;
    if (count != 4) fail("usage: make-demo-pack FOLDER PACK RULES_PACK");
    const std::vector<Path> folder{arguments[1]};
    const Jobs jobs;
    const Containers containers = pack_cache(compile_world(folder[0] / "world.json", kTargetBuild), jobs);
    const CacheSource cache(Cache(FileTree(folder[0], store_files(containers, Layout::disk))));
    compile_pack(cache, {.references = load_references(folder, {}), .strict = true}, jobs, arguments[2]);
    compile_rules_pack({}, jobs, arguments[3]);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
