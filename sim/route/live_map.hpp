#pragma once

// The collision of one world: that of its pack, with a small overlay for what has changed, such as an open door.

#include <bit>

#include "formats/pack/collision_map.hpp"
#include "libs/base/small_list.hpp"

namespace rc {

/// A change to some tiles, from a south-west one. Where patches overlap, what any of them sets is set.
struct CollisionPatch {
    Tile at;
    u8 width = 1;
    u8 height = 1;
    CollisionFlags sets = 0;
    /// Of the pack's flags.
    CollisionFlags clears = 0;

    bool covers(int x, int y) const {
        return static_cast<u32>(x - at.x) < width && static_cast<u32>(y - at.y) < height;
    }
    bool overlaps(Point south_west, Point north_east, int level) const {
        return at.x <= north_east.x && at.x + width > south_west.x && at.y <= north_east.y &&
               at.y + height > south_west.y && at.level == level;
    }

    RC_FIELDS(CollisionPatch, at, width, height, sets, clears);
};

/// Patches for which the overlay has no room lie in a list, in rising order of x. Wider ones than this are cut into
/// strips there, so that a search knows how far west to look.
inline constexpr int kWidestListedPatch = 8;

/// The first patches of a world, which are all that most have. It is plain data, which lies in the world's block.
class CollisionOverlay {
public:
    static constexpr size_t kMostPatches = 64;

    std::span<const CollisionPatch> patches() const { return {patches_.begin(), patches_.size()}; }
    size_t room() const { return kMostPatches - patches_.size(); }

    /// False, and no change, if there is no room.
    bool add(const CollisionPatch& patch);
    /// Takes away one patch that equals this one. False if there is none.
    bool remove(const CollisionPatch& patch);
    void clear() { *this = {}; }

    /// False for most squares of tiles that no patch is on or next to, and never for one that is.
    bool may_be_near(int x, int y, int size) const {
        const u64 span = ~u64{0} >> (64 - std::clamp(size, 1, 64));
        return (std::rotr(columns_, x & 63) & span) != 0 && (std::rotr(rows_, y & 63) & span) != 0;
    }

    RC_FIELDS(CollisionOverlay, columns_, rows_, patches_);

private:
    void mark(const CollisionPatch& patch);

    u64 columns_ = 0;
    u64 rows_ = 0;
    SmallList<CollisionPatch, kMostPatches> patches_;
};

/// What routes, steps and lines look at. It is a view, to be made anew after the overlay has changed.
class LiveMap {
public:
    LiveMap(const CollisionMap& fixed) : fixed_(&fixed) {}  // NOLINT(*-explicit-*): a map with no changes.
    LiveMap(const CollisionMap& fixed, const CollisionOverlay* overlay, std::span<const CollisionPatch> more = {})
        : fixed_(&fixed),
          overlay_(overlay != nullptr && (!overlay->patches().empty() || !more.empty()) ? overlay : nullptr),
          more_(more) {}

    const CollisionMap& fixed() const { return *fixed_; }
    bool is_patched() const { return overlay_ != nullptr; }
    std::span<const CollisionPatch> patches() const {
        return is_patched() ? overlay_->patches() : std::span<const CollisionPatch>();
    }
    bool has_more_patches() const { return !more_.empty(); }
    /// Those beyond the overlay's that may reach a column from `west` to `east`.
    std::span<const CollisionPatch> more_patches(int west, int east) const;
    /// If not, the pack alone decides each step of a mover there.
    bool may_be_patched_around(Tile mover, int size) const {
        return is_patched() && (!more_.empty() || overlay_->may_be_near(mover.x, mover.y, size));
    }

    /// Whether a patch lies on any of those tiles.
    bool is_patched_in(Point south_west, Point north_east, int level) const;

    bool is_loaded(Tile tile) const { return fixed_->is_loaded(tile); }
    bool has_any(int x, int y, int level, CollisionFlags flags) const {
        if (may_be_patched_around({x, y, level}, 1)) [[unlikely]]
            return has_any_when_patched(x, y, level, flags);
        return fixed_->has_any(x, y, level, flags);
    }
    CollisionFlags flags(Tile tile) const;

private:
    [[gnu::noinline]] bool has_any_when_patched(int x, int y, int level, CollisionFlags flags) const;
    /// All patches on a tile, as one.
    CollisionPatch sum_at(int x, int y, int level) const;

    const CollisionMap* fixed_;
    const CollisionOverlay* overlay_ = nullptr;
    std::span<const CollisionPatch> more_;
};

}  // namespace rc
