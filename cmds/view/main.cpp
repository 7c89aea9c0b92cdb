#include "cmds/common/options.hpp"
#include "cmds/opening/opening.hpp"
#include "formats/interchange/png.hpp"
#include "libs/cli/console.hpp"
#include "libs/files/input_guard.hpp"
#include "libs/files/output.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/encounter_name.hpp"
#include "view/app/app.hpp"

namespace rc::view {
namespace {

struct Arguments {
    std::optional<Path> pack;
    std::optional<std::string> at;
    std::optional<Path> replay;
    std::optional<std::string> encounter;
    std::vector<Path> content;
    std::optional<i64> tick;
    std::optional<Path> camera;
    std::optional<Path> screenshot;
    std::optional<Path> video;
    bool is_benchmark = false;
    size_t megabytes = Observer::Limits().memory_bytes >> 20;
    int threads = 0;
    ViewOptions view_options;
    WindowOptions window;
    ScreenshotOptions still;
};

Point pair_in(const std::string& text, char separator, int least) {
    const std::string plain = lower_case(text);
    const auto parts = split(plain, separator);
    if (parts.size() != 2) fail("expected two numbers with \"{}\" between them, found \"{}\"", separator, text);
    const auto number = [&](size_t i) {
        return static_cast<int>(Command::number_between(trim(parts[i]), least, 8192));
    };
    return {number(0), number(1)};
}

template <class Enum>
i32 set_in(const std::string& text) {
    i32 bits = 0;
    for (const std::string_view word : split(text, ',')) {
        const std::string name = lower_case(trim(word));
        const auto value = enum_named<Enum>(name);
        if (!value && name != "none") fail("there is no \"{}\"{}", name, suggest(name, enum_names(Enum())));
        bits |= value ? bit_of(*value) : 0;
    }
    return bits;
}

void check_usage(const Arguments& arguments) {
    if (!arguments.screenshot && (arguments.still.is_bare || arguments.still.pick))
        throw UsageError("--bare and --pick need --screenshot");
    if (arguments.encounter && arguments.replay)
        throw UsageError("give either --encounter or --replay; an action file names its own encounter");
    const auto ways = std::ranges::count(
        std::array{arguments.screenshot.has_value(), arguments.video.has_value(), arguments.is_benchmark}, true);
    if (ways > 1) throw UsageError("give either --screenshot or --benchmark or --video");
    if (arguments.video && !arguments.replay) throw UsageError("--video needs --replay");
    if (arguments.window.record && ways > 0) throw UsageError("--record needs a window");
    if (arguments.still.is_bare && (arguments.view_options.panels || arguments.view_options.overlays))
        throw UsageError("--bare draws no panels or overlays");
}

Opening opening_for(const Arguments& arguments) {
    Opening opening{arguments.pack, arguments.content};
    if (arguments.replay)
        std::tie(opening.name, opening.actions) =
            std::pair(arguments.replay->string(), read_text_file(*arguments.replay));
    // A file's path is made absolute, so that a saved action file finds it from any folder.
    if (const auto& name = arguments.encounter)
        opening.actions = encounter_line(
            is_encounter_path(*name) ? std::filesystem::absolute(*name).lexically_normal().string() : *name);
    opening.at = arguments.at;
    opening.tick = arguments.tick;
    // A picture is taken halfway through the tick, when all that it did is on the way.
    opening.phase = arguments.screenshot ? 0.5 : 1;
    opening.limits = {arguments.megabytes << 20, arguments.threads};
    if (arguments.still.camera) opening.brightness = arguments.still.camera->brightness;
    opening.size = arguments.view_options.size.value_or(kUsualSize);
    return opening;
}

int run(Arguments& arguments) {
    check_usage(arguments);
    auto& camera = arguments.still.camera;
    if (arguments.camera) camera = CameraFile::load(*arguments.camera);
    const auto opened = open_observer(opening_for(arguments), note);
    Observer& observer = *opened;
    if (camera) observer.rig.adopt(camera->shot.camera, camera->distance, camera->level);

    if (arguments.screenshot) {
        const Screenshot shot = take_screenshot(observer, arguments.view_options, arguments.still);
        write_file(*arguments.screenshot, encode_png(shot.image));
        write_output(printable(shot.picked));
        report_gaps(observer.library.gaps().sorted());
        if (observer.squares.empty()) note("the pack has no square within the camera's reach");
        tell("Wrote {}", arguments.screenshot->string());
    } else if (arguments.video) {
        const double seconds = write_video(observer, arguments.view_options, *arguments.video, progress_bar());
        report_gaps(observer.library.gaps().sorted());
        tell("Wrote {}: {:.1f} seconds", arguments.video->string(), seconds);
    } else if (arguments.is_benchmark) {
        run_benchmark(observer, arguments.view_options, [](const std::string& line) {
            print_line(line);
            flush_output();
        });
    } else {
        // Now, and not when there is a recording to lose.
        if (arguments.window.record) expect_no_input(*arguments.window.record);
        run_window(observer, arguments.view_options, arguments.window, note);
    }
    flush_output();
    return kSuccess;
}

void declare(Command program) {
    auto& arguments = program.keep<Arguments>();
    ViewOptions& view_options = arguments.view_options;
    program.option("pack", arguments.pack, "The world to show (default: the built-in demo town)").label("PACK");
    program
        .option("--at", arguments.at,
                "Where the player starts, or with --replay where the camera does. A square, such as 50_53, works too")
        .label("X,Y,LEVEL");
    program.option("--replay", arguments.replay, "Play an action file").label("ACTIONS");
    program.option("--encounter", arguments.encounter, "Play a built-in encounter, or one from a file")
        .label("NAME|FILE");
    program.option("--content", arguments.content, "A reference or encounter file, or a folder, to compile on top")
        .label("PATH");
    program.number("--tick", arguments.tick, 0, 1'000'000, "Start after this many ticks, paused");
    declare_output(program, "--record", arguments.window.record, "FILE.actions",
                   "Save what you do as this action file, at the latest when the window closes");
    declare_output(program, "--screenshot", arguments.screenshot, "FILE.png", "Draw one frame, with no display needed");
    declare_output(program, "--video", arguments.video, "FILE.mp4|FILE.webm",
                   "Draw the whole replay, with no display needed. It takes ffmpeg");
    program.option("--camera", arguments.camera, "The camera, as in docs/viewer.md").label("FILE.json");
    program.flag("--bare", arguments.still.is_bare, "Draw only the ground and the locs, as the game's client does");
    program
        .parsed(
            "--pick", [&](const std::string& text) { arguments.still.pick = pair_in(text, ',', 0); },
            "Print what is at this pixel of the screenshot, and why")
        .label("X,Y");
    program.flag("--benchmark", arguments.is_benchmark,
                 "Report frame times, draw calls, triangles and memory, with no display needed");
    program
        .parsed(
            "--size", [&](const std::string& text) { view_options.size = pair_in(text, 'x', 1); },
            "Of the window or the picture (default: 1280x800)")
        .label("WxH");
    program
        .parsed(
            "--panels", [&](const std::string& text) { view_options.panels = set_in<Panel>(text); },
            fmt::format("The panels to open: none, or some of {}", join(enum_names(Panel()), ",")))
        .label("LIST");
    program
        .parsed(
            "--overlays", [&](const std::string& text) { view_options.overlays = set_in<Marks>(text); },
            fmt::format("The overlays to draw: none, or some of {}", join(enum_names(Marks()), ",")))
        .label("LIST");
    program.number("--distance", view_options.draw_distance, 8, SceneSettings::kMostDistance,
                   "How many tiles are drawn each way (default: 40)");
    program.number("--top-level", view_options.top_level, 0, kLevels - 1,
                   "The highest level drawn (default: all, unless under a roof)");
    program
        .parsed(
            "--scale",
            [&](const std::string& text) {
                view_options.scale = static_cast<double>(Command::number_between(text, 50, 400)) / 100;
            },
            "The size of text and panels (default: the display's)")
        .label("PERCENT");
    program.number("--memory", arguments.megabytes, 1, 1 << 20, "The budget for squares, in MB (default: 768)");
    program.flag("--mute", arguments.window.is_mute, "Open no sound device");
    program.option("--soundfont", arguments.window.soundfont, "The instruments for songs (default: the system's)")
        .label("FILE");
    declare_threads(program, arguments.threads);
    program.examples(
        {"rc-view", "rc-view varrock.rcpack --at 3212,3424,0", "rc-view --replay fixtures/demo/tour.actions",
         "rc-view varrock.rcpack --screenshot square.png --overlays walk,spawns", "rc-view world.rcpack --benchmark"});
    program.on_run([&] { return run(arguments); });
}

}  // namespace
}  // namespace rc::view

int main(int argc, char** argv) {
    return rc::run_program("rc-view", "Shows a pack as the game draws it, and why anything is there.", argc, argv,
                           rc::view::declare);
}
