#include "sim/world/occupancy.hpp"

#include <algorithm>
#include <utility>

namespace rc {
namespace {

bool may_touch(const Occupancy::Entry& other, int size, Point to) {
    const auto from_west = static_cast<u32>(other.at.x + other.size - 1 - to.x);
    const auto from_south = static_cast<u32>(other.at.y + other.size - 1 - to.y);
    return std::max(from_west, from_south) < static_cast<u32>(other.size + size - 1);
}

/// For one that may touch: whether `other` is on a tile that `own` covers at `to`, but not where it is.
[[gnu::noinline]] bool is_on_new_tile(const Occupancy::Entry& other, const Occupancy::Entry& own, Tile to) {
    if (other.size == 0 || other.at.level != to.level) return false;
    const Area area = Area::square(other.at.point(), other.size);
    const Area before = Area::square(own.at.point(), own.size);
    const Area after = Area::square(to.point(), own.size);
    return std::max(area.at.x, after.at.x) < before.at.x || std::min(area.east(), after.east()) > before.east() ||
           std::max(area.at.y, after.at.y) < before.at.y || std::min(area.north(), after.north()) > before.north();
}

bool is_in_way_of(const Occupancy::Entry& other, const Occupancy::Entry& own, Tile to) {
    return &other != &own && may_touch(other, own.size, to.point()) && is_on_new_tile(other, own, to);
}

}  // namespace

Occupancy::Link& Occupancy::chain_of(int zone_x, int zone_y, int level) const {
    const u64 key = static_cast<u32>((zone_x * 4099 + zone_y) * kLevels + level);
    return chains_[(key * 0x9E3779B97F4A7C15 >> 40) & (chains_.size() - 1)];
}

void Occupancy::count(Tile at, int size, int by) {
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) change(count_at(at.moved(x, y).point(), at.level), by);
    }
}

template <class Visit>
void Occupancy::for_each_beyond(Tile at, Tile other, int size, Visit&& visit) const {
    // What the two share of a row, counted from the first tile of the one.
    const int first = std::clamp(other.x - at.x, 0, size);
    const int end = std::clamp(other.x - at.x + size, first, size);
    for (int y = at.y; y < at.y + size; ++y) {
        const bool is_shared = at.level == other.level && static_cast<u32>(y - other.y) < static_cast<u32>(size);
        for (int x = 0; x < (is_shared ? first : size); ++x) visit(count_at(Point(at.x + x, y), at.level));
        for (int x = is_shared ? end : size; x < size; ++x) visit(count_at(Point(at.x + x, y), at.level));
    }
}

// Whether a neighbour is there cannot be predicted, so an entry without one writes to itself instead.
void Occupancy::link(Entry& entry, Tile at) const {
    const auto own = static_cast<Link>(&entry - entries_.data() + 1);
    const Link next = entry.next = std::exchange(chain_of(at), own);
    entries_[(next != 0 ? next : own) - 1u].previous = own;
    entry.previous = 0;
}

void Occupancy::unlink(Entry& entry) const {
    const std::array<Link*, 2> to_it = {&chain_of(entry.at), &entries_[std::max<Link>(entry.previous, 1) - 1u].next};
    *to_it[entry.previous != 0 ? 1 : 0] = entry.next;
    const std::array<Entry*, 2> next = {&entry, &entries_[std::max<Link>(entry.next, 1) - 1u]};
    next[entry.next != 0 ? 1 : 0]->previous = entry.previous;
}

void Occupancy::relink(Entry& entry, Tile to) const {
    unlink(entry);
    link(entry, to);
}

void Occupancy::add(size_t mover, Tile at, int size) {
    entries_[mover] = {at, static_cast<u8>(size)};
    if (chains_.empty()) return;
    link(entries_[mover], at);
    count(at, size, 1);
    largest_ = std::max(largest_, static_cast<u8>(size));
}

void Occupancy::index_all() {
    for (size_t mover = 0; mover < entries_.size(); ++mover) {
        if (entries_[mover].size != 0) add(mover, entries_[mover].at, entries_[mover].size);
    }
}

void Occupancy::remove(size_t mover) {
    if (!chains_.empty()) {
        unlink(entries_[mover]);
        count(entries_[mover].at, entries_[mover].size, -1);
    }
    entries_[mover] = {};
}

void Occupancy::move_among_many(size_t mover, Tile to) {
    Entry& entry = entries_[mover];
    if (changes_zone(PackedPoint::of(entry.at), PackedPoint::of(to)) || entry.at.level != to.level) relink(entry, to);
    const Tile from = std::exchange(entry.at, to);
    if (entry.size == 1) {
        change(count_at(from.point(), from.level), -1);
        return change(count_at(to.point(), to.level), 1);
    }
    for_each_beyond(from, to, entry.size, [](Count& count) { change(count, -1); });
    for_each_beyond(to, from, entry.size, [](Count& count) { change(count, 1); });
}

bool Occupancy::find_blocker(Entry& own, Tile to) const {
    for (int x = (to.x - largest_ + 1) >> kZoneBits; x <= (to.x + own.size - 1) >> kZoneBits; ++x) {
        for (int y = (to.y - largest_ + 1) >> kZoneBits; y <= (to.y + own.size - 1) >> kZoneBits; ++y) {
            for (Link next = chain_of(x, y, to.level); next != 0; next = entries_[next - 1u].next) {
                if (!is_in_way_of(entries_[next - 1u], own, to)) continue;
                own.blocker = static_cast<u16>(next - 1);
                return true;
            }
        }
    }
    return false;
}

[[gnu::noinline, gnu::flatten]] bool Occupancy::move_among_few(std::span<const Entry> entries, Entry& own, Point to) {
    for (const Entry& other : entries) {
        if (is_in_way_of(other, own, {to, own.at.level})) return false;
    }
    own.at = {to, own.at.level};
    return true;
}

bool Occupancy::move_if_clear_slowly(size_t mover, Point to) {
    const Entry& entry = entries_[mover];
    const Tile tile(to, entry.at.level);
    if (entry.blocker < entries_.size() && is_in_way_of(entries_[entry.blocker], entry, tile)) return false;
    int others = 0;
    for_each_beyond(tile, entry.at, entry.size, [&](Count count) { others |= static_cast<int>(count); });
    if (others != 0 && find_blocker(entries_[mover], tile)) return false;
    move_among_many(mover, tile);
    return true;
}

}  // namespace rc
