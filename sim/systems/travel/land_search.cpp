#include "sim/systems/travel/land_search.hpp"

#include "formats/pack/land_graph.hpp"
#include "sim/route/step.hpp"

namespace rc {

class LandSearch::End {
public:
    enum Mark : u8 { kFromStart = 1, kFromGoal = 2 };

    End(LandSearch& search, Mark mark, const World& world, std::span<const Tile> tiles)
        : graph_(*world.land_graph()),
          world_(world),
          map_(world.map()),
          tiles_(tiles),
          marks_(search.marks_),
          queue_(search.queues_[mark - 1u]),
          mark_(mark) {
        queue_.clear();
        if (mark == kFromStart) reach(LandGraph::kAnywhere);
        for (const Tile tile : tiles) {
            reach_tile(tile);
            // One can step off any solid tile, and most have no node.
            if (mark != kFromStart || !map_.fixed().has_any(tile.x, tile.y, tile.level, kSolid)) continue;
            for (int side = 0; side < 4; ++side) reach_tile(tile.moved(side_of(side).x, side_of(side).y));
        }
    }

    bool has_met() const { return has_met_; }
    bool has_died_out() const { return next_ == queue_.size(); }
    /// How many links it will have looked at after the next `advance`.
    size_t work() const { return work_ + links_of(queue_[next_]).size(); }

    void advance(HopRules& rules, Tile start) {
        work_ = work();
        for (const u32 number : links_of(queue_[next_++])) {
            const LandGraph::Link& link = graph_.link(number);
            const u32 far = mark_ == kFromStart ? link.to : link.from;
            if (!has_reached(far) && can_take(link, rules, start)) reach(far);
            if (has_met_) return;
        }
    }

    /// For one that has died out. The graph knows a door in its place, open or closed, and no other change of the locs.
    bool may_leave_by_a_change() const {
        const auto leaks = [&](const CollisionPatch& patch) {
            return patch.clears != 0 && may_leave_near(patch, (patch.clears & kSolid) != 0);
        };
        const auto is_new_door = [&](const LocChange& change) {
            const bool fills = change.shape == Shape::wall_diagonal;
            return change.added && (fills || change.shape == Shape::wall) && may_leave_near({change.at}, fills);
        };
        return std::ranges::any_of(map_.patches(), leaks) ||
               std::ranges::any_of(world_.all<ExtraPatch>(), leaks, &ExtraPatch::patch) ||
               std::ranges::any_of(world_.all<LocChange>(), is_new_door);
    }

private:
    std::span<const u32> links_of(u32 node) const {
        return mark_ == kFromStart ? graph_.leaving(node) : graph_.entering(node);
    }

    bool has_reached(u32 node) const { return (marks_[node] & mark_) != 0; }

    void reach(u32 node) {
        if (has_reached(node)) return;
        has_met_ = has_met_ || marks_[node] != 0;
        marks_[node] |= mark_;
        queue_.push_back(node);
    }

    void reach_tile(Tile tile) {
        if (const u32 node = graph_.node_at(tile); node != LandGraph::kAnywhere) reach(node);
    }

    bool can_take(const LandGraph::Link& link, HopRules& rules, Tile start) const {
        if (link.passage >= 0)
            return rules.allows(Hop::by(passage_numbered(world_, link.passage), link.at == kNoTile ? start : link.at));
        return can_step(map_, link.at, link.step.x, link.step.y, 1) ||
               rules.allows(Hop::through_door(link.at, link.step));
    }

    /// Whether this end is on or next to the patch, and so is a node that it has not reached. A solid tile that has
    /// been opened has no node, and may lead anywhere.
    bool may_leave_near(const CollisionPatch& patch, bool opens_tiles) const {
        bool is_reached = false;
        bool leads_on = opens_tiles;
        for (int dy = -1; dy <= patch.height; ++dy) {
            for (int dx = -1; dx <= patch.width; ++dx) {
                const Tile tile = patch.at.moved(dx, dy);
                const u32 node = graph_.node_at(tile);
                is_reached = is_reached || std::ranges::count(tiles_, tile) > 0;
                if (node != LandGraph::kAnywhere) (has_reached(node) ? is_reached : leads_on) = true;
            }
        }
        return is_reached && leads_on;
    }

    const LandGraph& graph_;
    const World& world_;
    LiveMap map_;
    std::span<const Tile> tiles_;
    std::vector<u8>& marks_;
    std::vector<u32>& queue_;
    Mark mark_;
    size_t next_ = 0;
    size_t work_ = 0;
    bool has_met_ = false;
};

LandSearch::LandSearch() {
    marks_.reserve(kMostNodes);
    for (std::vector<u32>& queue : queues_) queue.reserve(kMostNodes);
}

bool LandSearch::may_lead(const World& world, HopRules& rules, Tile start, std::span<const Tile> goals) {
    const LandGraph* graph = world.land_graph();
    if (graph == nullptr || !graph->is_whole() || graph->node_count() > kMostNodes) return true;
    marks_.assign(graph->node_count(), 0);
    End forward(*this, End::kFromStart, world, {&start, 1});
    End backward(*this, End::kFromGoal, world, goals);
    while (!forward.has_met() && !backward.has_met()) {
        if (forward.has_died_out() && !forward.may_leave_by_a_change()) return false;
        if (backward.has_died_out()) return backward.may_leave_by_a_change();
        if (forward.has_died_out()) return true;
        (forward.work() < backward.work() ? forward : backward).advance(rules, start);
    }
    return true;
}

}  // namespace rc
