#define GLFW_INCLUDE_NONE
#include <atomic>
#include <csignal>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include "libs/base/function_ref.hpp"
#include "libs/files/output.hpp"
#include "view/app/app.hpp"
#include "view/panels/desk.hpp"

namespace rc::view {
namespace {

constexpr double kShortestFrame = 1.0 / 240;

std::string last_glfw_error() {
    const char* text = nullptr;
    glfwGetError(&text);
    return text != nullptr ? text : "no cause was given";
}

class Window {
public:
    Window() {
        if (glfwInit() != GLFW_TRUE) {
            fail(
                "there is no display to open a window on ({}). Run it on a desktop or under xvfb-run, or use "
                "--screenshot FILE.png, which needs none",
                last_glfw_error());
        }
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        handle = glfwCreateWindow(640, 400, "rc-view", nullptr, nullptr);
        if (handle == nullptr) {
            const std::string cause = last_glfw_error();
            glfwTerminate();
            fail("the viewer needs OpenGL 3.3, which the driver lacks ({}); {}", cause, kDriverAdvice);
        }
        glfwMakeContextCurrent(handle);
        glfwSwapInterval(1);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() { glfwTerminate(); }

    /// Pixels in a unit of the window.
    float density() const {
        std::array<int, 2> widths{};
        glfwGetFramebufferSize(handle, widths.data(), nullptr);
        glfwGetWindowSize(handle, &widths[1], nullptr);
        return static_cast<float>(std::max(widths[0], 1)) / static_cast<float>(std::max(widths[1], 1));
    }

    float scale() const {
        float factor = 1;
        glfwGetWindowContentScale(handle, &factor, nullptr);
        return std::clamp(factor / density(), 0.5F, 4.0F);
    }

    void show(int width, int height) const {
        std::array<int, 2> room{INT16_MAX, INT16_MAX};
        if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
            glfwGetMonitorWorkarea(monitor, nullptr, nullptr, room.data(), &room[1]);
        glfwSetWindowSize(handle, std::max(std::min(width, room[0]), 320), std::max(std::min(height, room[1]), 200));
        glfwShowWindow(handle);
    }

    GLFWwindow* handle = nullptr;
};

/// Gives a window's input to Dear ImGui. That looks at the keys once a frame, and would miss one that goes down and up
/// between two frames. So a release waits until a frame has seen the press.
class Input {
public:
    explicit Input(GLFWwindow* window) : window_(window) {
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        glfwSetWindowUserPointer(window, this);
        glfwSetKeyCallback(window, [](GLFWwindow* source, int key, int, int action, int) {
            if (key >= 0 && action != GLFW_REPEAT)
                static_cast<Input*>(glfwGetWindowUserPointer(source))->keys_.emplace_back(key, action);
        });
    }
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() { ImGui_ImplGlfw_Shutdown(); }

    void next_frame() {
        glfwPollEvents();
        std::set<int> changed;
        bool has_pressed = false;
        for (; !keys_.empty(); keys_.pop_front()) {
            const auto [key, action] = keys_.front();
            if (!changed.insert(key).second || (has_pressed && action == GLFW_RELEASE)) break;
            has_pressed = has_pressed || action == GLFW_PRESS;
            ImGui_ImplGlfw_KeyCallback(window_, key, 0, action, 0);
        }
        ImGui_ImplGlfw_NewFrame();
    }

private:
    GLFWwindow* window_;
    std::deque<std::pair<int, int>> keys_;
};

/// While it lasts, a first Ctrl-C, SIGTERM or SIGHUP waits, and ends the program only afterwards. `hold_interrupts`
/// cannot do that here, since other threads run already.
class PutOffInterrupts {
public:
    PutOffInterrupts() { replace(SIG_DFL, note); }
    PutOffInterrupts(const PutOffInterrupts&) = delete;
    PutOffInterrupts& operator=(const PutOffInterrupts&) = delete;
    ~PutOffInterrupts() {
        replace(note, SIG_DFL);
        if (has_come()) std::raise(waiting());
    }

    static bool has_come() { return waiting() != 0; }

private:
    using Handler = void (*)(int);

    static std::atomic<int>& waiting() {
        static constinit std::atomic<int> signal = 0;
        return signal;
    }
    static void note(int signal) { waiting() = signal; }

    static void replace(Handler present, Handler wanted) {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            struct sigaction action {};
            if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != present) continue;
            action.sa_handler = wanted;
            action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
            sigaction(signal, &action, nullptr);
        }
    }
};

std::optional<Path> layout_path() {
    // NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment.
    const char* folder = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    if (folder != nullptr && *folder != 0) return Path(folder) / "rc-tools/viewer.ini";
    return home != nullptr && *home != 0 ? std::optional(Path(home) / ".config/rc-tools/viewer.ini") : std::nullopt;
}

std::string unused_name() {
    std::string name = "session.actions";
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(name, ignored); ++number)
        name = fmt::format("session-{}.actions", number);
    return name;
}

std::string title_of(const Ui& ui) {
    const Session& session = ui.observer.session;
    return fmt::format("rc-view: {} - tick {}{}{}", Path(ui.observer.pack->file().name()).filename().string(),
                       session.tick(), session.is_playing ? "" : ", paused",
                       ui.selected ? " - " + ui.observer.name_of(*ui.selected) : "");
}

/// A layout that cannot be read or kept stops nothing.
void try_with_layout(const Notes& notes, FunctionRef<void(const Path&)> work) {
    try {
        if (const auto path = layout_path()) work(*path);
    } catch (const Error& error) {
        notes(fmt::format("the layout is not remembered: {}", error.what()));
    }
}

void run_frames(const Window& window, Desk& desk) {
    Input input(window.handle);
    std::string title;
    double last = glfwGetTime();
    while (glfwWindowShouldClose(window.handle) == 0 && !desk.ui.wants_to_quit && !PutOffInterrupts::has_come()) {
        input.next_frame();
        const double now = glfwGetTime();
        desk.frame(std::min(now - std::exchange(last, now), 0.5));
        glfwSwapBuffers(window.handle);
        if (std::string wanted = title_of(desk.ui); wanted != title)
            glfwSetWindowTitle(window.handle, (title = std::move(wanted)).c_str());
        // Not every driver waits for the display, and none does for a window that is not shown.
        const double shortest = glfwGetWindowAttrib(window.handle, GLFW_ICONIFIED) != 0 ? 0.1 : kShortestFrame;
        std::this_thread::sleep_for(std::chrono::duration<double>(now + shortest - glfwGetTime()));
    }
}

}  // namespace

void run_window(Observer& observer, const ViewOptions& view_options, const WindowOptions& options, const Notes& notes) {
    const Window window;
    check_driver();
    Soundscape sound(observer.library, options.is_mute ? Speakers::Output::none : Speakers::Output::device,
                     options.soundfont);
    const auto scale = static_cast<float>(view_options.scale.value_or(window.scale()));
    Desk desk(observer, sound, scale, window.density());
    try_with_layout(notes, [&](const Path& path) {
        std::error_code ignored;
        if (std::filesystem::exists(path, ignored)) desk.restore(read_text_file(path, Reading::glance));
    });
    Preferences& preferences = desk.ui.preferences;
    view_options.apply(observer.settings);
    view_options.apply(preferences);
    desk.ui.save_path = options.record ? options.record->string() : unused_name();
    const Point usual = preferences.width > 0
                            ? Point(preferences.width, preferences.height)
                            : Point(static_cast<int>(kUsualSize.x * scale), static_cast<int>(kUsualSize.y * scale));
    window.show(view_options.size.value_or(usual).x, view_options.size.value_or(usual).y);

    const auto save_recording = [&] {
        if (options.record) write_file(*options.record, bytes_of(observer.session.action_file()));
    };
    const PutOffInterrupts until_saved;
    try {
        run_frames(window, desk);
    } catch (const std::exception&) {
        save_recording();
        throw;
    }

    glfwGetWindowSize(window.handle, &preferences.width, &preferences.height);
    try_with_layout(notes, [&](const Path& path) { write_file(path, bytes_of(desk.layout())); });
    save_recording();
}

}  // namespace rc::view
