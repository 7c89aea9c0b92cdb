#include <cerrno>
#include <cstdio>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "libs/files/input_guard.hpp"
#include "libs/files/output.hpp"
#include "libs/text/strings.hpp"
#include "view/app/app.hpp"
#include "view/panels/desk.hpp"

namespace rc::view {
namespace {

/// Every second frame of the game's client.
constexpr int kVideoRate = 25;
/// For the last hit to land and the last NPC to fall.
constexpr i64 kTicksAfterTheEnd = 3;

/// FFmpeg, which takes frames on its input and writes a file that has no name.
class Encoder {
public:
    Encoder(Point size, bool is_webm) {
        std::array<int, 2> ends{};
        // A socket, unlike a pipe, can be written to without a signal once FFmpeg has ended.
        if (!file_ || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            fail("cannot start FFmpeg: {}", std::generic_category().message(errno));
        const std::string line = fmt::format(
            "ffmpeg -v error -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0 "
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p {} /dev/fd/1",
            size.x, size.y, kVideoRate, is_webm ? "-crf 30 -b:v 0 -cpu-used 5 -f webm" : "-crf 20 -f mp4");
        const auto parts = split(line, ' ');
        std::vector<std::string> words(parts.begin(), parts.end());
        std::vector<char*> arguments(words.size() + 1);
        for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(file_.get()), STDOUT_FILENO);
        const int error = posix_spawnp(&child_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[0]);
        input_ = ends[1];
        if (error == 0) return;
        close(input_);
        fail("a video needs the program ffmpeg, which cannot be started ({}); install it",
             std::generic_category().message(error));
    }
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { end(); }

    // NOLINTNEXTLINE(readability-make-member-function-const): it adds to the file.
    void add(const Image& frame) {
        for (auto rest = std::as_bytes(std::span(frame.pixels())); !rest.empty();) {
            const ssize_t sent = send(input_, rest.data(), rest.size(), MSG_NOSIGNAL);
            if (sent < 0 && errno != EINTR) fail("ffmpeg has ended early, for the cause above");
            rest = rest.subspan(static_cast<size_t>(std::max<ssize_t>(sent, 0)));
        }
    }

    void finish(OutputFile& output) {
        if (end() != 0) fail("ffmpeg has failed, for the cause above");
        std::rewind(file_.get());
        Bytes piece(size_t{1} << 20);
        while (const size_t size = std::fread(piece.data(), 1, piece.size(), file_.get()))
            output.write(ByteSpan(piece).first(size));
        if (std::ferror(file_.get()) != 0) fail("cannot read back what ffmpeg wrote");
        output.commit();
    }

private:
    int end() {
        int status = 0;
        if (input_ < 0) return status;
        close(std::exchange(input_, -1));
        waitpid(child_, &status, 0);
        return status;
    }

    std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
    int input_ = -1;
    pid_t child_ = 0;
};

}  // namespace

double write_video(Observer& observer, const ViewOptions& view_options, const Path& path,
                   const Jobs::Progress& progress) {
    expect_no_input(path);
    const HeadlessContext context;
    check_driver();
    view_options.apply(observer.settings);
    const Point size = view_options.size.value_or(kUsualSize);
    const Canvas canvas(size.x, size.y);
    Soundscape silence(observer.library, Speakers::Output::none);
    Desk desk(observer, silence, static_cast<float>(view_options.scale.value_or(1)));
    view_options.apply_to_picture(desk, size);

    Session& session = observer.session;
    session.is_playing = true;
    const i64 ticks = std::max<i64>(session.last_tick() - session.tick(), 0) + kTicksAfterTheEnd;
    const auto frames =
        static_cast<size_t>(std::lround(static_cast<double>(ticks) * Session::kSecondsPerTick * kVideoRate));
    Encoder encoder(size, lower_case(path.extension().string()) == ".webm");
    for (size_t frame = 0; frame < frames; ++frame) {
        observer.advance(1.0 / kVideoRate);
        desk.frame(1.0 / kVideoRate, observer.aim(size.x, size.y));
        encoder.add(canvas.read());
        if (progress) progress("Drawing frames", frame + 1, frames);
    }
    OutputFile output(path);
    encoder.finish(output);
    return static_cast<double>(frames) / kVideoRate;
}

}  // namespace rc::view
