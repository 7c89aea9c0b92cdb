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
            const u32 far = far_end_of(link);
            if (!has_reached(far) && can_take(link, rules, start)) reach(far);
            if (has_met_) return;
        }
    }

    /// Goes on until it dies out, as if the player could take every link.
    void spread_freely() {
        for (; next_ < queue_.size(); ++next_) {
            for (const u32 number : links_of(queue_[next_])) reach(far_end_of(graph_.link(number)));
        }
    }

    /// For one that has died out.
    bool may_leave_by_a_change() const {
        return any_change([&](const CollisionPatch& patch, bool opens_tiles) {
            const Nearby nearby = look_around(patch);
            // A solid tile that has been opened has no node, and may lead anywhere.
            return nearby.has_reached && (nearby.has_unreached || opens_tiles);
        });
    }

    /// If so, no change leads anywhere new, not even through a row of opened tiles.
    bool surrounds_all_changes() const {
        return !any_change(
            [&](const CollisionPatch& patch, bool /*opens_tiles*/) { return look_around(patch).has_unreached; });
    }

private:
    /// Which nodes are on or next to a patch. This end's own tiles count as reached.
    struct Nearby {
        bool has_reached = false;
        bool has_unreached = false;
    };

    /// Whether `test(patch, opens_tiles)` holds for a change that may open a way. The graph knows a door in its place,
    /// open or closed, and no other change of the locs.
    template <class Test>
    bool any_change(Test test) const {
        const auto clears = [&](const CollisionPatch& patch) {
            return patch.clears != 0 && test(patch, (patch.clears & kSolid) != 0);
        };
        const auto is_new_door = [&](const LocChange& change) {
            const bool fills = change.shape == Shape::wall_diagonal;
            return change.added && (fills || change.shape == Shape::wall) && test({change.at}, fills);
        };
        return std::ranges::any_of(map_.patches(), clears) ||
               std::ranges::any_of(world_.all<ExtraPatch>(), clears, &ExtraPatch::patch) ||
               std::ranges::any_of(world_.all<LocChange>(), is_new_door);
    }

    std::span<const u32> links_of(u32 node) const {
        return mark_ == kFromStart ? graph_.leaving(node) : graph_.entering(node);
    }

    u32 far_end_of(const LandGraph::Link& link) const { return mark_ == kFromStart ? link.to : link.from; }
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

    Nearby look_around(const CollisionPatch& patch) const {
        Nearby nearby;
        for (int dy = -1; dy <= patch.height; ++dy) {
            for (int dx = -1; dx <= patch.width; ++dx) {
                const Tile tile = patch.at.moved(dx, dy);
                const u32 node = graph_.node_at(tile);
                nearby.has_reached = nearby.has_reached || std::ranges::count(tiles_, tile) > 0;
                if (node != LandGraph::kAnywhere)
                    (has_reached(node) ? nearby.has_reached : nearby.has_unreached) = true;
            }
        }
        return nearby;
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

const LandGraph* LandSearch::graph_of(const World& world) {
    const LandGraph* graph = world.land_graph();
    return graph != nullptr && graph->is_whole() && graph->node_count() <= kMostNodes ? graph : nullptr;
}

bool LandSearch::may_lead(const World& world, HopRules& rules, Tile start, std::span<const Tile> goals) {
    const LandGraph* graph = graph_of(world);
    if (graph == nullptr) return true;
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

void LandSearch::mark_reach(const World& world, Tile start) {
    marked_graph_ = graph_of(world);
    if (marked_graph_ == nullptr) return;
    static_assert(End::kFromStart == 1);
    marks_ = marked_graph_->reached_from_anywhere();
    End forward(*this, End::kFromStart, world, {&start, 1});
    forward.spread_freely();
    if (!forward.surrounds_all_changes()) marked_graph_ = nullptr;
}

bool LandSearch::may_reach(Tile tile) const {
    return marked_graph_ == nullptr || marks_[marked_graph_->node_at(tile)] != 0;
}

}  // namespace rc
