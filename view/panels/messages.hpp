#pragma once

#include <string>
#include <vector>

#include "view/play/session.hpp"

namespace rc::view {

/// The few lines that show over the scene for some seconds.
class Messages {
public:
    struct Line {
        std::string text;
        bool is_trouble = false;
        double seconds_left = 0;
        /// None for one about the viewer itself, such as that a file was saved.
        std::optional<i64> tick;
    };

    void add(std::string text, bool is_trouble, std::optional<i64> tick = {});
    /// Once a frame: takes in the news of the ticks that have been played. After a jump in time, and after a step while
    /// paused, only those of the present tick show.
    void follow(const Session& session, double seconds);

    const std::vector<Line>& lines() const { return lines_; }

private:
    std::vector<Line> lines_;
    i64 tick_ = -1;
    i64 jumps_ = -1;
};

}  // namespace rc::view
