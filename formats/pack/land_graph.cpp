#include "formats/pack/land_graph.hpp"

#include <numeric>
#include <utility>

#include "formats/rules/junctions.hpp"
#include "formats/rules/passage.hpp"

namespace rc {
namespace {

constexpr size_t kMostPassages = size_t{1} << 21;

size_t most_passages_in(const Activities& tables) {
    size_t count = 0;
    for (const Transport& transport : tables.transports)
        count += transport.network ? tables.stops_of(transport.network).size() : 1;
    return count;
}

}  // namespace

LandGraph::LandGraph(Lands lands, const Content& content)
    : lands_(std::move(lands)), is_whole_(most_passages_in(activities_of(content)) <= kMostPassages) {
    if (!is_whole_) return;
    const Activities& tables = activities_of(content);
    const Junctions& junctions = junctions_of(content);
    for (const Junctions::Entry& entry : junctions.all()) {
        if (lands_.is_solid(entry.at)) solids_.push_back(tile_value(entry.at));
    }
    std::ranges::sort(solids_);
    solids_.erase(std::unique(solids_.begin(), solids_.end()), solids_.end());

    const auto add = [&](const Link& link) {
        if (link.from != link.to && link.to != kAnywhere) links_.push_back(link);
    };
    for (const auto& [tile, step] : junctions.doorways) {
        const Tile other = tile.moved(step.x, step.y);
        const u32 near = node_at(tile);
        const u32 far = node_at(other);
        if (near == kAnywhere || far == kAnywhere) continue;
        add({near, far, tile, step});
        add({far, near, other, {-step.x, -step.y}});
    }
    for (u32 node = lands_.end(); const i32 value : solids_) {
        const Tile tile = tile_in_value(value);
        for (int side = 0; side < 4; ++side) {
            const Point step = side_of(side);
            const Tile other = tile.moved(step.x, step.y);
            // If that wall is a door, it has its link.
            if (lands_.map().has_any(other.x, other.y, other.level, wall_toward(-step.x, -step.y))) continue;
            add({node, lands_.at(other), tile, step});
        }
        ++node;
    }
    for (const Transport& transport : tables.transports) {
        const u32 from = node_at(transport.from);
        if (from == kAnywhere && transport.from != kNoTile) continue;
        for_each_passage(tables, transport, [&](const Passage& passage) {
            add({from, node_at(passage.to()), transport.from, {}, passage.number});
        });
    }
    leaving_ = index_by(&Link::from);
    entering_ = index_by(&Link::to);
    reached_from_anywhere_ = reached_from(kAnywhere);
}

std::vector<u8> LandGraph::reached_from(u32 start) const {
    std::vector<u8> reached(node_count());
    reached[start] = 1;
    for (std::vector<u32> open{start}; !open.empty();) {
        const u32 node = open.back();
        open.pop_back();
        for (const u32 number : leaving(node)) {
            if (std::exchange(reached[links_[number].to], 1) == 0) open.push_back(links_[number].to);
        }
    }
    return reached;
}

u32 LandGraph::node_at(Tile tile) const {
    if (const u32 land = lands_.at(tile); land != 0 || !tile.in_world()) return land;
    const auto found = std::ranges::lower_bound(solids_, tile_value(tile));
    if (found == solids_.end() || *found != tile_value(tile)) return kAnywhere;
    return lands_.end() + static_cast<u32>(found - solids_.begin());
}

LandGraph::Index LandGraph::index_by(u32 Link::*end) const {
    Index index{std::vector<u32>(node_count() + 1), std::vector<u32>(links_.size())};
    for (const Link& link : links_) ++index.firsts[link.*end];
    std::partial_sum(index.firsts.begin(), index.firsts.end(), index.firsts.begin());
    for (auto i = static_cast<u32>(links_.size()); i-- > 0;) index.links[--index.firsts[links_[i].*end]] = i;
    return index;
}

}  // namespace rc
