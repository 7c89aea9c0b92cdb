#pragma once

// The four ways to run the viewer.

#include "libs/jobs/jobs.hpp"
#include "view/panels/ui.hpp"
#include "view/stage/camera_file.hpp"

namespace rc::view {

class Desk;

/// Of a window or a picture, in pixels.
inline constexpr Point kUsualSize{1280, 800};

/// What the command line says of the picture. What it leaves open is remembered, or else the default.
struct ViewOptions {
    std::optional<Point> size;
    std::optional<double> scale;
    /// Sets of `bit_of`.
    std::optional<i32> panels;
    std::optional<i32> overlays;
    std::optional<i32> draw_distance;
    std::optional<i32> top_level;

    void apply(SceneSettings& settings) const;
    void apply(Preferences& preferences) const;
    /// Without a window there are only the panels that were asked for.
    void apply_to_picture(Desk& desk, Point picture_size) const;
};

struct WindowOptions {
    bool is_mute = false;
    std::optional<Path> soundfont;
    /// The action file to save to. It is also written when the window closes.
    std::optional<Path> record;
};

/// Until the user closes it. Fails, and says what to do, if there is no display or the driver is too old.
void run_window(Observer& observer, const ViewOptions& view_options, const WindowOptions& options, const Notes& notes);

struct ScreenshotOptions {
    /// In place of the observer's own camera.
    std::optional<CameraFile> camera;
    /// Only the ground and the locs, as the game's client draws them.
    bool is_bare = false;
    /// A pixel whose thing is selected.
    std::optional<Point> pick;
};

struct Screenshot {
    Image image;
    /// The inspection of what was picked.
    std::string picked;
};

/// It needs no display.
Screenshot take_screenshot(Observer& observer, const ViewOptions& view_options, const ScreenshotOptions& options);

/// Plays the session from where it is to a little past its last line, as WebM if the name ends so and else as MP4, with
/// no sound. Gives its length in seconds. It needs no display, but the program ffmpeg.
double write_video(Observer& observer, const ViewOptions& view_options, const Path& path,
                   const Jobs::Progress& progress);

/// Times a turn of the camera where it is, with each kind of culling, and follows memory on a flight across the pack.
/// It needs no display. Each line of the report goes to `report`.
void run_benchmark(Observer& observer, const ViewOptions& view_options, const Notes& report);

}  // namespace rc::view
