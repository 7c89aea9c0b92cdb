#include "formats/assets/gap.hpp"

#include <algorithm>
#include <tuple>

#include "libs/base/error.hpp"

namespace rc {

std::string Gap::text() const {
    return fmt::format("{}: {}{}", subject, cause, at.level < 0 ? "" : fmt::format(" (at {})", to_string(at)));
}

void GapLog::add(const Gap& gap) {
    const auto rank = [](Tile tile) { return std::tuple(tile.level < 0, tile.x, tile.y, tile.level); };
    const std::scoped_lock lock(mutex_);
    Gap& kept = gaps_.try_emplace({gap.subject, gap.cause}, gap).first->second;
    if (rank(gap.at) < rank(kept.at)) kept.at = gap.at;
}

std::vector<Gap> GapLog::sorted() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Gap> gaps;
    for (const auto& [key, gap] : gaps_) gaps.push_back(gap);
    // Shorter subjects first puts "loc 9" before "loc 10".
    std::ranges::stable_sort(gaps, {}, [](const Gap& gap) {
        return std::tuple(gap.type, gap.subject.substr(0, gap.subject.find(' ')), gap.subject.size());
    });
    return gaps;
}

}  // namespace rc
