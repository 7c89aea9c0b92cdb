#include "formats/rules/junctions.hpp"

#include <algorithm>

namespace rc {
namespace {

/// By level, column of squares, y and then x.
u32 junction_key(Tile tile) {
    const int column = tile.level * kWorldSquares + tile.x / kSquareSize;
    return static_cast<u32>((column * kWorldSize + tile.y) * kSquareSize + tile.x % kSquareSize);
}

bool may_be_door(const Activities& tables, LocId id) {
    const auto is_door = [&](i32 shown) {
        const LocKind* kind = tables.find(LocId(shown));
        return kind != nullptr && kind->is_plain_door();
    };
    const LocKind* kind = tables.find(id);
    return kind != nullptr && (kind->is_plain_door() || std::ranges::any_of(kind->morphs.kinds, is_door));
}

std::vector<Junctions::Doorway> doorways_in(const Activities& tables) {
    std::vector<Junctions::Doorway> found;
    for (const PlacedLoc& loc : tables.locs) {
        if (loc.shape != Shape::wall && loc.shape != Shape::wall_diagonal) continue;
        if (!may_be_door(tables, loc.id)) continue;
        for (int side = 0; side < 4; ++side) {
            const Tile other = loc.at.moved(side_of(side).x, side_of(side).y);
            if (other.in_world() && (side == loc.rotation || loc.shape == Shape::wall_diagonal))
                found.push_back({loc.at, side_of(side)});
        }
    }
    return found;
}

std::vector<u8> carriers_in(const Activities& tables) {
    std::vector<u8> carries;
    const auto add = [&](NpcId id) {
        if (id.value < 0 || id.value >= kMostContentId) return;
        carries.resize(std::max(carries.size(), static_cast<size_t>(id.value) + 1));
        carries[static_cast<size_t>(id.value)] = 1;
    };
    const auto is_in = [&](i32 id) {
        return static_cast<size_t>(id) < carries.size() && carries[static_cast<size_t>(id)] != 0;
    };
    for (const Transport& transport : tables.transports) std::ranges::for_each(transport.npc.ids, add);
    for (const NpcKind& kind : tables.npc_kinds) {
        if (std::ranges::any_of(kind.morphs.kinds, is_in)) add(kind.id);
    }
    return carries;
}

}  // namespace

std::span<const Junctions::Entry> Junctions::between(u32 first, u32 end) const {
    const auto from = static_cast<size_t>(std::lower_bound(keys_.begin(), keys_.end(), first) - keys_.begin());
    size_t to = from;
    while (to < keys_.size() && keys_[to] < end) ++to;
    return std::span(entries_).subspan(from, to - from);
}

std::span<const Junctions::Entry> Junctions::in_rows(Tile first, int count) const {
    const u32 key = junction_key(first) / kSquareSize * kSquareSize;
    return between(key, key + static_cast<u32>(count * kSquareSize));
}

std::span<const Junctions::Entry> Junctions::at(Tile tile) const {
    return between(junction_key(tile), junction_key(tile) + 1);
}

Junctions::Junctions(const Activities& tables) : doorways(doorways_in(tables)), may_carry(carriers_in(tables)) {
    std::vector<Entry> found;
    for (const auto& [at, step] : doorways) {
        found.push_back({at});
        found.push_back({at.moved(step.x, step.y)});
    }
    for (i32 row = 0; const Transport& transport : tables.transports) {
        if (transport.from != kNoTile) found.push_back({transport.from, Role::departure, row});
        if (transport.network) on_networks.emplace_back(transport.network, row);
        if (!transport.network) found.push_back({transport.to, Role::arrival, row});
        ++row;
    }
    for (i32 row = 0; const Stop& stop : tables.stops) found.push_back({stop.to, Role::stop, row++});
    std::vector<u64> order;
    order.reserve(found.size());
    for (const Entry& entry : found) order.push_back(u64{junction_key(entry.at)} << 32 | order.size());
    std::ranges::sort(order);
    for (const u64 one : order) {
        keys_.push_back(static_cast<u32>(one >> 32));
        entries_.push_back(found[static_cast<u32>(one)]);
    }

    for (i32 row = 0; const Interaction& rule : tables.interactions) {
        if (rule.option && !rule.fallback) {
            for (const LocId loc : rule.loc.ids) loc_rules.emplace_back(loc, row);
        }
        ++row;
    }
    std::sort(loc_rules.begin(), loc_rules.end());
}

const Junctions& junctions_of(const Content& content) {
    static const Junctions kNone{Activities()};
    return content.junctions ? *content.junctions : kNone;
}

}  // namespace rc
