#pragma once

#include "sim/systems/travel/hops.hpp"

namespace rc {

/// Rules a journey out without a look at its tiles, by a search over the pack's graph of lands from both ends. It
/// allocates only when it is made.
class LandSearch {
public:
    LandSearch();

    /// False only if there is no way from `start` to any of the goals, of which it must be none.
    bool may_lead(const World& world, HopRules& rules, Tile start, std::span<const Tile> goals);

private:
    /// A larger graph is not searched.
    static constexpr size_t kMostNodes = size_t{1} << 20;

    class End;

    /// For each node, a bit for each end that has reached it.
    std::vector<u8> marks_;
    std::array<std::vector<u32>, 2> queues_;
};

}  // namespace rc
