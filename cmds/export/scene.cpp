#include "cmds/common/options.hpp"
#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "cmds/export/state_options.hpp"
#include "formats/compile/collision.hpp"
#include "formats/compile/compile_content.hpp"
#include "formats/interchange/gltf_export.hpp"
#include "formats/interchange/obj_export.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::exports {
namespace {

struct SceneArguments {
    CacheOptions cache;
    StateOptions state;
    SceneOptions scene;
    std::vector<Path> references;
    std::vector<std::string> npcs;
    bool no_roofs = false;
    bool no_lighting = false;
    double brightness = kUsualBrightness;
    Path output;
};

/// The same NPCs that `regions` would give a pack of these squares.
std::vector<SceneNpc> spawned_npcs(const Source& source, const SceneArguments& options) {
    const std::vector<Reference> references = load_references(options.references, note);
    const Library library(source);  // Most of its gaps are about rules, which a scene does not have.
    const std::vector<SquareId> squares = options.scene.regions.select(source.squares());
    const CompiledCollision collision(library, options.scene.regions, options.cache.jobs());
    std::vector<SceneNpc> npcs;
    for (const NpcSpawn& spawn :
         compile_content(references, {library, true, squares, note, &collision.map()}).npc_spawns)
        npcs.push_back({spawn.npc, spawn.at});
    return npcs;
}

SceneNpc placed_npc(const std::string& text, const Regions& regions, Names& names) {
    const size_t mark = text.rfind('@');
    const auto numbers = split(std::string_view(text).substr(mark + 1), ',');
    if (mark == std::string::npos || numbers.size() < 2 || numbers.size() > 3)
        throw UsageError(fmt::format("--npc {}: expected NPC@X,Y or NPC@X,Y,LEVEL", text));
    const auto number = [&](size_t i, int most) {
        return i < numbers.size() ? static_cast<int>(Command::number_between(trim(numbers[i]), 0, most)) : 0;
    };
    const Tile at(number(0, kWorldSize - 1), number(1, kWorldSize - 1), number(2, kLevels - 1));
    if (!regions.contains(SquareId::of(at.point()))) fail("it is outside the chosen squares");
    return {NpcId(names.resolve(Kind::npc, text.substr(0, mark))), at};
}

int run_scene(SceneArguments options) {
    const bool is_obj = lower_case(options.output.extension().string()) == ".obj";
    if (is_obj && options.scene.merged) throw UsageError("--merge is for glTF");
    const auto source = options.cache.open();
    source->expect_index(kMapIndex);
    const Library library(*source);
    options.scene.roofs = !options.no_roofs;
    options.scene.baked = !options.no_lighting;
    options.scene.state = options.state.state(*source);
    if (!options.references.empty()) options.scene.npcs = spawned_npcs(*source, options);
    Names names(*source, note);
    for (const std::string& text : options.npcs)
        options.scene.npcs.push_back(
            within("--npc " + text, [&] { return placed_npc(text, options.scene.regions, names); }));
    const ExportSummary summary = (is_obj ? write_obj_scene : write_scene)(
        options.output, Materials(library, options.brightness), options.scene, options.cache.jobs());
    report_gaps(library.gaps().sorted());
    tell("Wrote {}: {}, {}{} ({:.1f} MB)", options.output.string(), count_of(summary.squares, "square"),
         count_of(summary.locs, "loc model"), summary.npcs > 0 ? ", " + count_of(summary.npcs, "NPC") : "",
         static_cast<double>(summary.bytes) / 1e6);
    return kSuccess;
}

}  // namespace

void declare_scene(Command program) {
    Command command = program.subcommand("scene", "Write squares as glTF or OBJ, with a named node for each loc");
    auto& options = command.keep<SceneArguments>();
    options.cache.declare(command);
    declare_regions(command, options.scene.regions);
    command.number("--level", options.scene.levels, 0, kLevels - 1,
                   "Only this level, repeated if need be; bridges are on level 0");
    command.flag("--no-roofs", options.no_roofs, "Leave out roofs");
    command.flag("--no-lighting", options.no_lighting, "Plain colours and lit materials, for lights of your own");
    command.flag("--merge", options.scene.merged,
                 "One mesh for each level of a square, which Blender imports far faster");
    command
        .option("--reference", options.references, "Add the NPCs that this published source or reference file spawns")
        .label("PATH");
    command.option("--npc", options.npcs, "Add an NPC, repeated if need be").label("NPC@X,Y,LEVEL");
    options.state.declare(command);
    declare_brightness(command, options.brightness);
    declare_output(command, options.output, "FILE.glb|FILE.obj");
    command.examples({"rc-export scene --regions 48,51:52,55 -o varrock.glb",
                      "rc-export scene --regions 50,50 --level 0 --no-roofs --no-lighting -o lumbridge.glb"});
    command.on_run([&] { return run_scene(options); });
}

}  // namespace rc::exports
