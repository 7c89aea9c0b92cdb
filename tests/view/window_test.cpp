#include <csignal>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/compile/compile_pack.hpp"
#include "libs/text/strings.hpp"
#include "tests/view/viewing.hpp"
#include "view/stage/camera_file.hpp"

namespace rc::view {
namespace {

using namespace test;

/// A program in the background, whose output goes to a file. It ends with this at the latest.
class Process {
public:
    Process(std::vector<std::string> words, std::vector<std::string> variables) {
        const auto pointers = [](std::vector<std::string>& strings) {
            std::vector<char*> list(strings.size() + 1);
            std::ranges::transform(strings, list.begin(), [](std::string& text) { return text.data(); });
            return list;
        };
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, 1, folder_.write("out", "").c_str(), O_WRONLY, 0);
        posix_spawn_file_actions_addopen(&actions, 2, folder_.write("err", "").c_str(), O_WRONLY, 0);
        const int error =
            posix_spawnp(&id_, words[0].c_str(), &actions, nullptr, pointers(words).data(), pointers(variables).data());
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) fail("cannot run {}; is it installed?", words[0]);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (id_ != 0) end();
    }

    int end() { return kill(id_, SIGTERM) == 0 ? wait() : -1; }

    int wait() {
        int status = -1;
        waitpid(std::exchange(id_, 0), &status, 0);
        return status;
    }
    std::string out() const { return read_text_file(folder_ / "out"); }
    std::string err() const { return read_text_file(folder_ / "err"); }

private:
    TempFolder folder_;
    pid_t id_ = 0;
};

bool eventually(const std::function<bool()>& holds) {
    for (int tries = 0; tries < 1200; ++tries) {
        if (holds()) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return false;
}

/// An X server of the test's own, and hands on its keyboard and mouse.
class RealWindow : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n'); })) << server.err();
        // The wave driver has no file to write to, so there is no sound device.
        variables = {fmt::format("DISPLAY=:{}", trim(server.out())), "XDG_CONFIG_HOME=" + folder.path().string(),
                     "ALSOFT_DRIVERS=wave"};
    }

    std::string xdotool(const std::string& command) const {
        std::vector<std::string> words = {"xdotool"};
        for (const std::string_view word : split(command, ' ')) words.emplace_back(word);
        Process tool(words, variables);
        tool.wait();
        return tool.out();
    }

    std::string title() const { return xdotool("search --name ^rc-view: getwindowname"); }
    bool title_gets(std::string_view text) const {
        return eventually([&] { return title().find(text) != std::string::npos; });
    }
    void point_at(Vec2 pixel) const {
        xdotool(fmt::format("search --name ^rc-view: mousemove --window %1 {:.0f} {:.0f}", pixel.x, pixel.y));
    }

    TempFolder folder;
    Process server{{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1024x768x24"},
                   {"PATH=/usr/bin:/bin"}};
    std::vector<std::string> variables;
};

TEST_F(RealWindow, PicksAWallWalksScrubsSavesAndReplays) {
    const Path saved = folder / "my walk.actions";
    Process viewer({in_build("bin/rc-view"), "--at", "110,133", "--tick", "0", "--size", "900x600", "--distance", "12",
                    "--panels", "replay", "--record", saved},
                   variables);
    ASSERT_TRUE(title_gets("tick 0, paused")) << viewer.err();
    xdotool("search --name ^rc-view: windowfocus");
    const auto twin = observer_of("start 110 133");
    const Camera camera = twin->aim(900, 600).camera;
    const auto pixel_of = [&](Vec2 place, double height) {
        return camera.pixel_of(twin->land.on_ground(place, 0) + Vec(0, 0, height)).value();
    };

    // Until its square has streamed in, there is no wall to pick.
    point_at(pixel_of({112.5 * kTileSize, 137 * kTileSize}, 100));
    xdotool("keydown shift");
    ASSERT_TRUE(eventually([&] { return xdotool("sleep 0.2 click 1").empty() && title().ends_with(" - loc 0\n"); }))
        << title();
    xdotool("keyup shift key Escape");
    ASSERT_TRUE(title_gets("paused\n"));

    const auto saved_file_gets = [&](std::string_view text) {
        xdotool("key ctrl+s");
        return std::filesystem::exists(saved) && read_text_file(saved).find(text) != std::string::npos;
    };
    point_at(pixel_of(middle_of({113, 135}), 0));
    ASSERT_TRUE(eventually([&] { return xdotool("click 1 sleep 0.3").empty() && saved_file_gets("@0 walk 113 135"); }));
    for (int tick = 1; tick <= 6; ++tick) {
        xdotool("key period");
        ASSERT_TRUE(title_gets(fmt::format("tick {}, paused", tick)));
    }

    // The timeline is the last row of the Replay panel, which is at the bottom in the middle.
    point_at({450, 568});
    xdotool("click 1");
    ASSERT_TRUE(title_gets("tick 5, paused")) << title();
    xdotool("key comma");
    ASSERT_TRUE(title_gets("tick 4, paused"));
    ASSERT_TRUE(eventually([&] { return saved_file_gets("@6 expect hash"); }));
    xdotool("key ctrl+q");
    EXPECT_EQ(viewer.wait(), 0);
    EXPECT_EQ(viewer.err(), "");
    EXPECT_THAT(read_text_file(folder / "rc-tools/viewer.ini"), HasSubstr("[Window][Inspector]"));

    const Finished replayed = run("rc-simulate", {"run", saved});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_THAT(replayed.out, testing::AllOf(HasSubstr("is at 113,135,0"), HasSubstr("1 of 1 expectation")));
    const Process again({in_build("bin/rc-view"), "--replay", saved}, variables);
    EXPECT_TRUE(title_gets("tick ")) << again.err();
}

TEST_F(RealWindow, SavesItsRecordingWhenASignalEndsIt) {
    const Path saved = folder / "cut short.actions";
    Process viewer({in_build("bin/rc-view"), "--tick", "3", "--size", "320x200", "--distance", "8", "--record", saved},
                   variables);
    ASSERT_TRUE(title_gets("tick 3, paused")) << viewer.err();
    EXPECT_TRUE(testing::KilledBySignal(SIGTERM)(viewer.end()));
    EXPECT_THAT(read_text_file(saved), HasSubstr("@3 expect hash"));
}

TEST_F(RealWindow, SaysWhatToDoWithADriverThatIsTooOld) {
    variables.emplace_back("MESA_GL_VERSION_OVERRIDE=2.1");
    for (const auto& arguments : {std::vector<std::string>(), {"--screenshot", folder / "old.png"}}) {
        const Finished result = run("rc-view", arguments, "", variables);
        EXPECT_EQ(result.status, 1);
        EXPECT_THAT(result.err, testing::AllOf(HasSubstr("needs OpenGL 3.3"), HasSubstr("update the graphics driver")));
    }
}

TEST(ViewProgram, SaysWhatToDoWithoutADisplayOrRenderData) {
    const Finished blind = run("rc-view", {});
    EXPECT_EQ(blind.status, 1);
    EXPECT_THAT(blind.err, testing::AllOf(HasSubstr("there is no display"), HasSubstr("--screenshot")));
    const TempFolder folder;
    compile_pack(demo_cache(), {.render_data = false}, Jobs(1), folder / "headless.rcpack");
    const Finished bare = run("rc-view", {folder / "headless.rcpack"});
    EXPECT_EQ(bare.status, 1);
    EXPECT_THAT(bare.err,
                testing::AllOf(HasSubstr("headless.rcpack: it has no render data"), HasSubstr("without --headless")));
}

TEST(ViewProgram, TakesAScreenshotWithoutADisplayAndSaysWhatAPixelShows) {
    const TempFolder folder;
    const Finished result =
        run("rc-view", {"--screenshot", folder / "a.png", "--size", "320x200", "--at", "119,126", "--pick", "160,80"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, testing::StartsWith("Well\n"));
    const Image image = decode_png(read_file(folder / "a.png"));
    EXPECT_EQ(image.width(), 320);
    EXPECT_NE(image.at(160, 80), image.at(160, 190));
}

TEST(ViewProgram, ShowsAnEncounterOnAnArenaOfItsOwn) {
    const TempFolder folder;
    const Finished result = run("rc-view", {"--encounter", "scurrius", "--tick", "18", "--screenshot", folder / "a.png",
                                            "--size", "320x200", "--pick", "160,100"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out, testing::StartsWith("Player\n"));
    EXPECT_THAT(run("rc-view", {"--encounter", "scurius"}).err, HasSubstr("scurrius"));
}

TEST(ViewProgram, ReadsTheCameraThatItWritesAndNamesWhatIsWrongInOne) {
    const TempFolder folder;
    const CameraShot shot = observer_of("start 120 124")->aim(640, 400);
    const Camera read = CameraFile::load(folder.write("a.json", CameraFile{shot}.text())).shot.camera;
    EXPECT_LT(glm::distance(read.eye, shot.camera.eye), 1);
    EXPECT_EQ(read.focal_length, shot.camera.focal_length);
    EXPECT_ERROR(CameraFile::load(folder.write("b.json", "[]")), "b.json: it is a list");
    EXPECT_ERROR(CameraFile::load(folder.write("c.json", R"({"camera": {"x": 1, "y": 1, "height": 1, "pitch": 1}})")),
                 "yaw");
    EXPECT_EQ(run("rc-view", {"--bare"}).status, 2);
    EXPECT_THAT(run("rc-view", {"--overlays", "wlak"}).err, HasSubstr("walk"));
}

TEST(ViewProgram, BenchmarksEachKindOfCullingAndAFlight) {
    const Finished result = run("rc-view", {"--benchmark", "--size", "160x100", "--distance", "16"});
    ASSERT_EQ(result.status, 0) << result.err;
    for (const char* text : {"frame ms", "draw calls", "triangles", "\nnone ", "\nand occlusion ",
                             "A flight over 4 of the 4 squares", "resident MB"})
        EXPECT_THAT(result.out, HasSubstr(text));
}

}  // namespace
}  // namespace rc::view
