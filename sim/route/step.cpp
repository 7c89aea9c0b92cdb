#include "sim/route/step.hpp"

namespace rc {
namespace {

/// The planes that steps look at: those of the eight walls, and last that of all that is solid.
constexpr size_t kStepPlanes = 9;
/// A word has a bit for each of 8 by 8 tiles, from the one south-west of a mover.
constexpr int kLargestInWord = 6;
using PlaneWords = std::array<u64, kStepPlanes>;

/// For each size, each plane and each of kSteps, the tiles that have to be clear.
constexpr auto kTilesInTheWay = [] {
    std::array<std::array<std::array<u64, kSteps.size()>, kStepPlanes>, kLargestInWord> all{};
    for (int size = 1; size <= kLargestInWord; ++size) {
        for (size_t step = 0; step < kSteps.size(); ++step) {
            probe_step(kSteps[step].x, kSteps[step].y, size, [&](int x, int y, CollisionFlags flags) {
                for (size_t plane = 0; plane < kStepPlanes; ++plane) {
                    if (plane == kStepPlanes - 1 || (flags >> plane & 1) != 0)
                        all[static_cast<size_t>(size - 1)][plane][step] |= u64{1} << ((y + 1) * 8 + x + 1);
                }
                return true;
            });
        }
    }
    return all;
}();

/// The other way round: for each size, each plane and each tile, the steps that it is in the way of.
constexpr auto kStepsStopped = [] {
    std::array<std::array<std::array<u8, 64>, kStepPlanes>, kLargestInWord> all{};
    for (size_t size = 0; size < all.size(); ++size) {
        for (size_t plane = 0; plane < kStepPlanes; ++plane) {
            for (size_t step = 0; step < kSteps.size(); ++step) {
                for (u64 tiles = kTilesInTheWay[size][plane][step]; tiles != 0; tiles &= tiles - 1)
                    all[size][plane][static_cast<size_t>(std::countr_zero(tiles))] |= static_cast<u8>(1u << step);
            }
        }
    }
    return all;
}();

/// For a mover of one tile: the steps that solid tiles are in the way of, by their columns and rows among the three.
constexpr auto kStoppedBySolids = [] {
    std::array<std::array<u8, 8>, 8> all{};
    for (size_t i = 0; i < size_t{8} * 8 * 9; ++i) {
        const auto [columns, rows, x, y] = std::array{i % 8, i / 8 % 8, i / 64 % 3, i / 64 / 3};
        if ((columns >> x & rows >> y & 1) != 0) all[columns][rows] |= kStepsStopped[0][kStepPlanes - 1][y * 8 + x];
    }
    return all;
}();

/// `side` rows of 8 tiles, from a corner.
PlaneWords words_at(const CollisionMap& map, Tile corner, int side) {
    PlaneWords words{};
    for (int first = 0; first < side;) {
        const int y = corner.y + first;
        const int count = std::min(side - first, kSquareSize - (y & 63));
        const int x = corner.x & 63;
        const auto add = [&](const u32* layer, auto&& part_of) {
            for (size_t i = 0; i < kStepPlanes; ++i) {
                const u32 number = layer[i == kStepPlanes - 1 ? size_t{kSolidPlane} : i];
                const u64* rows = map.plane(number) + (y & 63);
                u64 word = 0;
                for (int row = number != CollisionMap::kClearPlane ? count : 0; row-- > 0;)
                    word = word << 8 | (part_of(rows[row]) & 0xFF);
                words[i] |= word << 8 * first;
            }
        };
        add(map.layer(corner.x, y, corner.level), [x](u64 row) { return row >> x; });
        if (x + side > kSquareSize)
            add(map.layer(corner.x + kSquareSize, y, corner.level), [x](u64 row) { return row << (kSquareSize - x); });
        first += count;
    }
    return words;
}

/// For a mover of at most kLargestInWord.
Steps probe_all(const CollisionMap& map, Tile from, int size) {
    const PlaneWords words = words_at(map, from.moved(-1, -1), size + 2);
    std::array<u64, kSteps.size()> hits{};
    for (size_t plane = 0; plane < kStepPlanes; ++plane) {
        if (words[plane] == 0) continue;
        const auto& in_the_way = kTilesInTheWay[static_cast<size_t>(size - 1)][plane];
        for (size_t step = 0; step < hits.size(); ++step) hits[step] |= words[plane] & in_the_way[step];
    }
    Steps steps = 0;
    for (size_t step = 0; step < hits.size(); ++step) steps |= Steps{hits[step] == 0} << step;
    return steps;
}

/// The steps that a patch near the mover is in the way of, for one of at most kLargestInWord.
Steps steps_stopped_by(const CollisionPatch& patch, Tile from, int size) {
    const Point corner(patch.at.x - from.x + 1, patch.at.y - from.y + 1);
    // The patch is known to overlap them, which spares the tests of `bits_between`.
    const auto among_three = [](int first, int count) {
        return ((1u << std::min(first + count, 3)) - 1) & 7u << std::max(first, 0);
    };
    if (size == 1 && (patch.sets & 0xFF) == 0 && (patch.sets & kSolid) != 0)
        return kStoppedBySolids[among_three(corner.x, patch.width)][among_three(corner.y, patch.height)];
    const int west = std::max<int>(corner.x, 0);
    const int east = std::min(corner.x + patch.width, size + 2);
    const int north = std::min(corner.y + patch.height, size + 2);
    const u32 planes = (patch.sets & 0xFF) | ((patch.sets & kSolid) != 0 ? 1u << (kStepPlanes - 1) : 0);
    Steps steps = 0;
    for (u32 left = planes; left != 0; left &= left - 1) {
        const auto& stopped = kStepsStopped[static_cast<size_t>(size - 1)][static_cast<size_t>(std::countr_zero(left))];
        for (int y = std::max<int>(corner.y, 0); y < north; ++y) {
            for (int x = west; x < east; ++x) steps |= stopped[static_cast<size_t>(y * 8 + x)];
        }
    }
    return steps;
}

[[gnu::noinline]] Steps probe_each(const LiveMap& map, Tile from, int size, Steps wanted) {
    const auto is_free = [&](int x, int y, CollisionFlags flags) {
        return !map.has_any(from.x + x, from.y + y, from.level, flags);
    };
    for (Steps left = wanted; left != 0; left &= left - 1) {
        const Point step = kSteps[static_cast<size_t>(std::countr_zero(left))];
        if (!probe_step(step.x, step.y, size, is_free)) wanted ^= left & -left;
    }
    return wanted;
}

[[gnu::noinline]] Steps take_note(const CollisionMap& map, Tile from, int size, Steps wanted) {
    std::atomic<u8>* notes = map.notes(from.x, from.y, from.level);
    if (notes == nullptr || !are_steps_noted(size)) return probe_each(map, from, size, wanted);
    static_assert(!are_steps_noted(kLargestInWord + 1));
    const Steps steps = probe_all(map, from, size);
    notes[place_of_step_note(from, size)].store(static_cast<u8>(steps ^ kUnnotedSteps), std::memory_order_relaxed);
    return steps;
}

/// A patch that only sets flags can only take steps away from those that the pack leaves.
Steps steps_among_patches(const LiveMap& map, Tile from, int size, Steps wanted) {
    const Point south_west = from.moved(-1, -1).point();
    const Point north_east = from.moved(size, size).point();
    if (map.has_more_patches() && map.is_patched_in(south_west, north_east, from.level))
        return probe_each(map, from, size, wanted);
    const Steps noted = step_note(map.fixed(), from, size);
    Steps steps = (noted != 0 ? noted ^ kUnnotedSteps : take_note(map.fixed(), from, size, wanted)) & wanted;
    for (const CollisionPatch& patch : map.patches()) {
        if (!patch.overlaps(south_west, north_east, from.level)) continue;
        if (patch.clears != 0 || size < 1 || size > kLargestInWord) return probe_each(map, from, size, wanted);
        steps &= ~steps_stopped_by(patch, from, size);
    }
    return steps;
}

}  // namespace

[[gnu::flatten]] Steps work_out_steps(const LiveMap& map, Tile from, int size, Steps wanted) {
    return map.is_patched() ? steps_among_patches(map, from, size, wanted) : take_note(map.fixed(), from, size, wanted);
}

}  // namespace rc
