#include "sim/world/occupancy.hpp"

#include <algorithm>

namespace rc {
namespace {

/// Whether `other` has a tile that is in `after` but not in `before`.
bool covers_new_tile(Area other, Area before, Area after) {
    return other.overlaps(after) &&
           (std::max(other.at.x, after.at.x) < before.at.x || std::min(other.east(), after.east()) > before.east() ||
            std::max(other.at.y, after.at.y) < before.at.y || std::min(other.north(), after.north()) > before.north());
}

}  // namespace

Occupancy::Link& Occupancy::chain_of(int zone_x, int zone_y, int level) const {
    const u64 key = static_cast<u32>((zone_x * 4099 + zone_y) * kLevels + level);
    return chains_[(key * 0x9E3779B97F4A7C15 >> 40) & (chains_.size() - 1)];
}

void Occupancy::add(size_t mover, Tile at, int size) {
    entries_[mover] = {at, static_cast<u8>(size), std::exchange(chain_of(at), static_cast<Link>(mover + 1))};
    largest_ = std::max(largest_, static_cast<u8>(size));
}

void Occupancy::remove(size_t mover) {
    Link* link = &chain_of(entries_[mover].at);
    while (*link != mover + 1) link = &entries_[*link - 1u].next;
    *link = entries_[mover].next;
}

void Occupancy::move(size_t mover, Tile to) {
    Entry& entry = entries_[mover];
    if (((entry.at.x ^ to.x) | (entry.at.y ^ to.y)) >> kZoneBits == 0 && entry.at.level == to.level) {
        entry.at = to;
    } else {
        remove(mover);
        add(mover, to, entry.size);
    }
}

bool Occupancy::is_in_the_way(size_t mover, Tile to) const {
    const Area before = Area::square(entries_[mover].at.point(), entries_[mover].size);
    const Area after = Area::square(to.point(), entries_[mover].size);
    for (int x = (to.x - largest_ + 1) >> kZoneBits; x <= after.east() >> kZoneBits; ++x) {
        for (int y = (to.y - largest_ + 1) >> kZoneBits; y <= after.north() >> kZoneBits; ++y) {
            for (Link link = chain_of(x, y, to.level); link != 0; link = entries_[link - 1u].next) {
                const Entry& other = entries_[link - 1u];
                if (other.at.level == to.level &&
                    covers_new_tile(Area::square(other.at.point(), other.size), before, after))
                    return true;
            }
        }
    }
    return false;
}

}  // namespace rc
