#include "formats/pack/collision_map.hpp"

#include <algorithm>
#include <cstdlib>

#include "libs/codec/checksum.hpp"

namespace rc {
namespace {

constexpr CollisionFlags flag_of_plane(size_t plane) {
    return plane == kFloorPlane ? kFloorBlocked : 1u << plane;
}

BitPlane full_plane() {
    BitPlane plane{};
    plane.fill(~u64{0});
    return plane;
}

/// Unlike `new`, calloc leaves the pages of a large block untouched.
template <class T>
std::shared_ptr<std::atomic<T>> zeroed(size_t count) {
    void* room = std::calloc(count, sizeof(T));
    if (room == nullptr) throw std::bad_alloc();
    return {static_cast<std::atomic<T>*>(room), [](void* block) { std::free(block); }};
}

}  // namespace

void SquareCollision::add(int level, int x, int y, CollisionFlags flags) {
    if (x < 0 || y < 0 || x >= kSquareSize || y >= kSquareSize) return;
    u32 rest =
        planes_of(flags & ~u32{kLocFills}) | (flags & kLocFills) | ((flags & kSolid) != 0 ? 1u << kSolidPlane : 0);
    for (; rest != 0; rest &= rest - 1)
        planes[static_cast<size_t>(level)][std::countr_zero(rest)][static_cast<size_t>(y)] |= u64{1} << x;
}

std::vector<CollisionFlags> SquareCollision::flags() const {
    std::vector<CollisionFlags> all(kLevels * size_t{kSquareSize} * kSquareSize);
    for (size_t row = 0; row < all.size() / kSquareSize; ++row) {
        for (size_t plane = 0; plane < kSolidPlane; ++plane) {
            for (u64 bits = planes[row / kSquareSize][plane][row % kSquareSize]; bits != 0; bits &= bits - 1) {
                all[row * kSquareSize + static_cast<size_t>(std::countr_zero(bits))] |= flag_of_plane(plane);
            }
        }
    }
    return all;
}

CollisionTables::CollisionTables() : planes_(1) {
    number_of(full_plane());
}

u32 CollisionTables::number_of(const BitPlane& plane) {
    if (plane == BitPlane{}) return CollisionMap::kClearPlane;
    const u64 hash = hash64(memory_of(plane));
    for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
        if (planes_[at->second] == plane) return at->second;
    }
    planes_.push_back(plane);
    return by_hash_.emplace(hash, static_cast<u32>(planes_.size() - 1))->second;
}

void CollisionTables::add(SquareId square, const SquareCollision& collision) {
    CollisionEntry& entry = entries_.emplace_back(CollisionEntry{square.value});
    for (size_t level = 0; level < kLevels; ++level) {
        for (size_t plane = 0; plane < kPlaneCount; ++plane)
            entry.planes[level][plane] = number_of(collision.planes[level][plane]);
    }
}

std::vector<BitPlane> CollisionTables::planes() const {
    std::vector<BitPlane> all = planes_;
    all.emplace_back();  // Vector loads may run past the last plane in use.
    return all;
}

CollisionMap::CollisionMap(std::span<const BitPlane> planes, std::span<const CollisionEntry> entries)
    : planes_(planes), entries_(entries), slots_(kNoSquare + size_t{1}) {
    if (planes.size() < 3 || planes[kClearPlane] != BitPlane{} || planes[kFullPlane] != full_plane()) {
        fail("the collision planes do not start with a clear and a full one");
    }
    if (entries.size() >= kNoSquare) fail("there is collision for {} squares, which is too many", entries.size());
    for (size_t i = 0; i < entries.size(); ++i) {
        const CollisionEntry& entry = entries[i];
        u32 highest = 0;
        for (const auto& layer : entry.planes) highest = std::max(highest, std::ranges::max(layer));
        if (entry.square >= kNoSquare || (i > 0 && entry.square <= entries[i - 1].square) ||
            highest >= planes.size() - 1) {
            fail("collision entry {} names a square out of order, or a plane that is not there", i);
        }
        slots_[entry.square] = static_cast<u16>(i + 1);
    }
    notes_ = zeroed<u8>((entries.size() + 1) * kLevels * kNotePages * kNotesInPage);
    sight_words_ = zeroed<u32>(kSightWords);
}

bool CollisionMap::is_trap(Tile tile) const {
    const bool is_solid = has_any(tile.x, tile.y, tile.level, kSolid);
    for (int rotation = 0; rotation < 4; ++rotation) {
        const Point side = side_of(rotation);
        const CollisionFlags wall = is_solid ? wall_toward(-side.x, -side.y) : 0;
        if (!has_any(tile.x + side.x, tile.y + side.y, tile.level, kSolid | wall)) return false;
    }
    return true;
}

CollisionFlags CollisionMap::flags(Tile tile) const {
    if (!is_loaded(tile)) return kUnloaded;
    CollisionFlags all = 0;
    for (size_t number = 0; number < kSolidPlane; ++number) {
        if (has_any(tile.x, tile.y, tile.level, flag_of_plane(number))) all |= flag_of_plane(number);
    }
    return all;
}

SquareCollision CollisionMap::square(SquareId id) const {
    SquareCollision collision;
    for (int level = 0; level < kLevels; ++level) {
        const u32* numbers = layer(id.origin().x, id.origin().y, level);
        for (size_t i = 0; i < kPlaneCount; ++i) collision.planes[static_cast<size_t>(level)][i] = planes_[numbers[i]];
    }
    return collision;
}

std::vector<SquareId> CollisionMap::squares() const {
    std::vector<SquareId> all;
    for (const CollisionEntry& entry : entries_) all.push_back({static_cast<u16>(entry.square)});
    return all;
}

}  // namespace rc
