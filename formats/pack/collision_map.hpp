#pragma once

// Collision is stored as bit planes: one 64-bit word for each row of a square, for each flag and level. The route
// finder takes whole rows from them, and since equal planes are stored once, the whole world needs about 8 MB.

#include <atomic>
#include <bit>
#include <memory>
#include <unordered_map>

#include "formats/rules/collision_flags.hpp"

namespace rc {

/// Bit x of word y is the tile x, y of a square.
using BitPlane = std::array<u64, kSquareSize>;

/// Planes 0 to 18 are the flags' bits of the same number. The last is the union of those that make a tile solid.
enum PlaneNumber { kFloorPlane = 19, kSolidPlane = 20, kPlaneCount = 21 };

/// A bit for each plane whose union gives these flags.
constexpr u32 planes_of(CollisionFlags flags) {
    if ((flags & kSolid) == kSolid) return (flags & ~u32{kSolid}) | 1u << kSolidPlane;
    return (flags & ~u32{kFloorBlocked}) | ((flags & kFloorBlocked) != 0 ? 1u << kFloorPlane : 0);
}

/// In a square whose locs are unknown these planes are full, so that no route or line leads through its walls.
inline constexpr std::array<size_t, 4> kClosingPlanes = {
    std::countr_zero(u32{kLocFills}), std::countr_zero(for_projectiles(kLocFills)), kFloorPlane, kSolidPlane};

/// The collision of one square, in memory of its own.
struct SquareCollision {
    std::array<std::array<BitPlane, kPlaneCount>, kLevels> planes{};

    /// Tiles outside the square are ignored.
    void add(int level, int x, int y, CollisionFlags flags);
    /// By level, then y, then x.
    std::vector<CollisionFlags> flags() const;

    bool operator==(const SquareCollision&) const = default;
};

/// A square's entry in a pack: the number of each of its planes.
struct CollisionEntry {
    u32 square = 0;
    std::array<std::array<u32, kPlaneCount>, kLevels> planes{};
};

/// Gathers squares into a pack's two collision sections.
class CollisionTables {
public:
    CollisionTables();

    /// In rising order of square.
    void add(SquareId square, const SquareCollision& collision);
    std::vector<BitPlane> planes() const;
    const std::vector<CollisionEntry>& entries() const { return entries_; }

private:
    u32 number_of(const BitPlane& plane);

    std::vector<BitPlane> planes_;
    std::unordered_multimap<u64, u32> by_hash_;
    std::vector<CollisionEntry> entries_;
};

/// The collision of a whole pack. It does not own its tables. Any coordinates may be asked for: those outside the world
/// are unloaded, and in an unloaded tile every flag counts as set.
class CollisionMap {
public:
    /// The numbers of the planes that are all zeros and all ones.
    enum { kClearPlane = 0, kFullPlane = 1 };

    /// Checks that the tables fit together.
    CollisionMap(std::span<const BitPlane> planes, std::span<const CollisionEntry> entries);

    /// The plane numbers for a tile's square and level.
    const u32* layer(int x, int y, int level) const {
        const u32 slot = slot_of(x, y);
        return slot != 0 ? entries_[slot - 1].planes[static_cast<size_t>(level & 3)].data() : kUnloadedLayer.data();
    }

    /// A plane's words. One more plane's worth after them may be read.
    const u64* plane(u32 number) const { return planes_[number].data(); }

    bool is_loaded(Tile tile) const {
        return tile.in_world() && layer(tile.x, tile.y, tile.level) != kUnloadedLayer.data();
    }

    bool has_any(int x, int y, int level, CollisionFlags flags) const {
        const u32* numbers = layer(x, y, level);
        u64 row = 0;
        for (u32 rest = planes_of(flags); rest != 0; rest &= rest - 1)
            row |= plane(numbers[std::countr_zero(rest)])[y & 63];
        return (row >> (x & 63) & 1) != 0;
    }

    /// The same for 64 tiles, from that one eastward. It is the lowest bit.
    u64 row(int x, int y, int level, CollisionFlags flags) const {
        const auto of_square = [&](int any_x) {
            const u32* numbers = layer(any_x, y, level);
            u64 bits = 0;
            for (u32 rest = planes_of(flags); rest != 0; rest &= rest - 1)
                bits |= plane(numbers[std::countr_zero(rest)])[y & 63];
            return bits;
        };
        return of_square(x) >> (x & 63) | of_square(x + kSquareSize) << 1 << (63 - (x & 63));
    }

    /// The same as `has_any` for one wall's flag.
    bool has_wall(int x, int y, int level, CollisionFlags wall) const {
        return (plane(layer(x, y, level)[std::countr_zero(wall)])[y & 63] >> (x & 63) & 1) != 0;
    }

    /// Whether one who stands there could never move: no step leads away, and no door could open the way.
    bool is_trap(Tile tile) const;

    /// kUnloaded alone, if the tile is.
    CollisionFlags flags(Tile tile) const;
    SquareCollision square(SquareId id) const;

    /// Room in which readers note what they have worked out about tiles: kNotePages pages for a tile's square and
    /// level, each with a byte for every tile, row by row. A byte starts as 0, and a page takes memory only once it is
    /// written. Null if the tile is not loaded.
    static constexpr size_t kNotePages = 8;
    static constexpr size_t kNotesInPage = size_t{kSquareSize} * kSquareSize;
    std::atomic<u8>* notes(int x, int y, int level) const {
        const size_t slot = slot_of(x, y);
        return slot != 0 ? notes_in(slot, level) : nullptr;
    }
    /// The same for reading only. Where the tile is not loaded, they are all 0.
    const std::atomic<u8>* notes_to_read(Tile tile) const { return notes_in(slot_of(tile.x, tile.y), tile.level); }
    /// Room in which lines of sight are remembered. A word starts as 0.
    static constexpr size_t kSightWords = size_t{1} << 16;
    std::atomic<u32>* sight_words() const { return sight_words_.get(); }

    /// For vector code that does what `notes` does. A square's slot is its entry plus one. Those that are not
    /// loaded have slot 0, whose notes are never written, and so has this one after the world's.
    static constexpr u32 kNoSquare = kWorldSquares * kWorldSquares;
    std::span<const u16> slots() const { return slots_; }
    const std::atomic<u8>* all_notes() const { return notes_.get(); }

    /// Its owner is this map's and its copies' alone, which tells maps apart even after one is gone.
    const auto& identity() const { return notes_; }
    bool has_identity(const std::weak_ptr<const void>& other) const {
        return !other.owner_before(notes_) && !notes_.owner_before(other);
    }

    std::vector<SquareId> squares() const;

private:
    std::atomic<u8>* notes_in(size_t slot, int level) const {
        return notes_.get() + (slot * kLevels + static_cast<size_t>(level & 3)) * kNotePages * kNotesInPage;
    }

    static constexpr auto kUnloadedLayer = [] {
        std::array<u32, kPlaneCount> layer{};
        layer.fill(kFullPlane);
        return layer;
    }();

    u32 slot_of(int x, int y) const {
        const auto east = static_cast<u32>(x);
        const auto north = static_cast<u32>(y);
        return (east | north) < kWorldSize ? slots_[east / kSquareSize * kWorldSquares + north / kSquareSize] : 0;
    }

    std::span<const BitPlane> planes_;
    std::span<const CollisionEntry> entries_;

    std::vector<u16> slots_;
    std::shared_ptr<std::atomic<u8>> notes_;
    std::shared_ptr<std::atomic<u32>> sight_words_;
};

}  // namespace rc
