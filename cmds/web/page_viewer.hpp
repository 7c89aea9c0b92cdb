#pragma once

#include <set>

#include "cmds/opening/opening.hpp"
#include "cmds/web/browser_input.hpp"
#include "view/panels/desk.hpp"

namespace rc::view {

/// The page's canvas.
struct CanvasSize {
    /// In CSS pixels, each of which is `density` of the display's wide.
    i32 width = 1;
    i32 height = 1;
    float density = 1;

    RC_FIELDS(CanvasSize, width, height, density);
};

/// The viewer as a page drives it. It needs a current context of WebGL 2.
class PageViewer {
public:
    /// If it fails, what was shown goes on.
    void open(Opening opening, const CanvasSize& canvas, const Notes& notes);
    /// The same world, camera and recording, on a pack with more squares.
    void widen(const Path& pack, const CanvasSize& canvas, const Notes& notes);
    void frame(double seconds, const CanvasSize& canvas);

    /// A tile of each zone of 8 by 8 in which the player has been seen.
    std::vector<Point> walked() const;
    /// Fails if nothing is open.
    Ui& ui();
    BrowserInput input;

private:
    void show(std::unique_ptr<Observer> observer, float density);

    Opening opening_;
    std::unique_ptr<Observer> observer_;
    std::optional<Soundscape> sound_;
    std::optional<Desk> desk_;
    float density_ = 1;
    std::set<std::pair<int, int>> zones_;
};

}  // namespace rc::view
