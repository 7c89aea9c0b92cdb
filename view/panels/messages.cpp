#include "view/panels/messages.hpp"

#include <algorithm>

namespace rc::view {

void Messages::add(std::string text, bool is_trouble, std::optional<i64> tick) {
    constexpr size_t kMostLines = 5;
    std::erase_if(lines_, [&](const Line& old) { return old.text == text; });
    if (lines_.size() == kMostLines) lines_.erase(lines_.begin());
    lines_.push_back({std::move(text), is_trouble, is_trouble ? 8.0 : 5.0, tick});
}

void Messages::follow(const Session& session, double seconds) {
    std::erase_if(lines_, [&](Line& line) { return (line.seconds_left -= seconds) < 0; });
    if (std::exchange(jumps_, session.jumps()) != session.jumps()) {
        std::erase_if(lines_, [](const Line& line) { return line.tick.has_value(); });
        tick_ = session.tick() - 1;
    }
    using Weight = Session::LogLine::Weight;
    for (auto line = std::ranges::upper_bound(session.log(), tick_, {}, &Session::LogLine::tick);
         line != session.log().end() && line->tick <= session.tick(); ++line) {
        if (line->weight >= Weight::news)
            add(line->sentence.empty() ? line->text : line->sentence, line->weight == Weight::trouble, line->tick);
    }
    tick_ = session.tick();
}

}  // namespace rc::view
