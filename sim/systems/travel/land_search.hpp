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
    /// Prepares `may_reach`, for as long as the world stays as it is.
    void mark_reach(const World& world, Tile start);
    /// False only if no way leads from that start to the tile, whoever takes it.
    bool may_reach(Tile tile) const;

private:
    /// A larger graph is not searched.
    static constexpr size_t kMostNodes = size_t{1} << 20;

    class End;

    /// Null if it is not to be searched.
    static const LandGraph* graph_of(const World& world);

    /// Null unless `mark_reach` has marked all that can be reached.
    const LandGraph* marked_graph_ = nullptr;
    /// For each node, a bit for each end that has reached it.
    std::vector<u8> marks_;
    std::array<std::vector<u32>, 2> queues_;
};

}  // namespace rc
