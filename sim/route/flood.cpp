// The kernels are written once, on the compiler's generic vectors, and compiled for each vector unit.

#include "sim/route/flood.hpp"

#include <cstring>

#include "sim/route/step.hpp"

#define RC_INLINE [[gnu::always_inline]] inline

namespace rc {
namespace {

constexpr int kStride = BitWindow::kStride;
constexpr int kMiddle = kSearchWindow / 2;
constexpr size_t kSolidWindow = 8;

using Vector2 = u64 __attribute__((vector_size(16)));
using Vector4 = u64 __attribute__((vector_size(32)));
using Vector8 = u64 __attribute__((vector_size(64)));

/// Some rows of a window.
template <class Vector>
struct Rows {
    static constexpr int kCount = sizeof(Vector) / sizeof(u64);

    Vector west;
    Vector east;

    RC_INLINE static Rows load(const u64* west_words, const u64* east_words) {
        Rows rows;  // NOLINT(*-member-init): filled at once.
        std::memcpy(&rows.west, west_words, sizeof(Vector));
        std::memcpy(&rows.east, east_words, sizeof(Vector));
        return rows;
    }
    RC_INLINE static Rows load(const BitWindow& window, int y) { return load(window.row(y), window.row(y) + kStride); }
    RC_INLINE void store(BitWindow& window, int y) const {
        std::memcpy(window.row(y), &west, sizeof(Vector));
        std::memcpy(window.row(y) + kStride, &east, sizeof(Vector));
    }

    RC_INLINE Rows operator&(const Rows& other) const { return {west & other.west, east & other.east}; }
    RC_INLINE Rows operator|(const Rows& other) const { return {west | other.west, east | other.east}; }
    RC_INLINE Rows operator~() const { return {~west, ~east}; }

    /// Each tile takes the bit of the one `dx` to its east.
    RC_INLINE Rows from(int dx) const {
        if (dx > 0) return {west >> dx | east << (64 - dx), east >> dx};
        return dx < 0 ? Rows{west << -dx, east << -dx | west >> (64 + dx)} : *this;
    }

    /// The rows from `First` on, of `low` followed by `high`.
    template <int First>
    RC_INLINE static Rows span(const Rows& low, const Rows& high) {
        return pick<First>(low, high, std::make_integer_sequence<int, kCount>());
    }

    template <int First, int... I>
    RC_INLINE static Rows pick(const Rows& low, const Rows& high, std::integer_sequence<int, I...> /*lanes*/) {
#ifdef __clang__
        return {__builtin_shufflevector(low.west, high.west, (First + I)...),
                __builtin_shufflevector(low.east, high.east, (First + I)...)};
#else
        return {__builtin_shuffle(low.west, high.west, Vector{(First + I)...}),
                __builtin_shuffle(low.east, high.east, Vector{(First + I)...})};
#endif
    }
};

/// Cuts the window out of up to three by three squares, as far as steps from the ready rows look.
template <class R>
RC_INLINE void load_free(Flood& flood) {
    const CollisionMap& map = flood.map->fixed();
    const Tile origin = flood.origin;
    const int shift = origin.x & 63;
    const int end = std::min(flood.end_ready + flood.size, kSearchWindow);
    for (int y = std::max(flood.first_ready - 1, 0); y < end;) {
        const int first = (origin.y + y) & 63;
        const int count = std::min(64 - first, end - y);
        const auto layer = [&](int column) { return map.layer(origin.x + column * 64, origin.y + y, origin.level); };
        const std::array<const u32*, 3> layers = {layer(0), layer(1), layer(2)};
        for (size_t i = 0; i < flood.free.size(); ++i) {
            const auto words = [&](size_t column) {
                return map.plane(layers[column][i == kSolidWindow ? size_t{kSolidPlane} : i]) + first;
            };
            const std::array<const u64*, 3> planes = {words(0), words(1), words(2)};
            // The last vector may run over; the next squares' rows, or zeros, then replace that part.
            for (int row = 0; row < count; row += R::kCount) {
                const R low = R::load(planes[0] + row, planes[1] + row);
                const R high = R::load(planes[1] + row, planes[2] + row);
                const R cut = {low.west >> shift | high.west << 1 << (63 - shift),
                               low.east >> shift | high.east << 1 << (63 - shift)};
                (~cut).store(flood.free[i], y + row);
            }
        }
        y += count;
    }
    for (BitWindow& window : flood.free) R{}.store(window, kSearchWindow);
}

/// Corrects the few tiles of the window that the overlay changes.
void patch_free(Flood& flood, const LiveMap& map, Tile origin, std::span<const CollisionPatch> patches) {
    for (const CollisionPatch& patch : patches) {
        if (patch.at.level != origin.level) continue;
        const Point first(patch.at.x - origin.x, patch.at.y - origin.y);
        for (int x = std::max<int>(first.x, 0); x < std::min(first.x + patch.width, kSearchWindow); ++x) {
            for (int y = std::max<int>(first.y, 0); y < std::min(first.y + patch.height, kSearchWindow); ++y) {
                for (size_t i = 0; i < flood.free.size(); ++i) {
                    const CollisionFlags flags = i == kSolidWindow ? u32{kSolid} : 1u << i;
                    if (((patch.sets | patch.clears) & flags) == 0) continue;
                    map.has_any(origin.x + x, origin.y + y, origin.level, flags) ? flood.free[i].reset(x, y)
                                                                                 : flood.free[i].set(x, y);
                }
            }
        }
    }
}

void patch_free(Flood& flood, const LiveMap& map, Tile origin) {
    patch_free(flood, map, origin, map.patches());
    patch_free(flood, map, origin, map.more_patches(origin.x, origin.x + kSearchWindow - 1));
}

/// The tiles whose neighbour at dx, dy has none of the flags. What lies outside the window has them all.
template <class R>
RC_INLINE R free_at(const Flood& flood, int y, int dx, int dy, CollisionFlags flags) {
    R rows = R::load(flood.free[kSolidWindow], y + dy);
#pragma GCC unroll 8
    for (size_t wall = 0; wall < kSolidWindow; ++wall) {
        if ((flags >> wall & 1) != 0) rows = rows & R::load(flood.free[wall], y + dy);
    }
    return rows.from(dx);
}

struct Probe {
    int dx;
    int dy;
    CollisionFlags flags;
};

struct Probes {
    std::array<Probe, size_t{2} * Flood::kMostSize> all{};
    size_t count = 0;

    constexpr Probes(Point step, int size) {
        probe_step(step.x, step.y, size, [this](int dx, int dy, CollisionFlags flags) {
            all[count++] = {dx, dy, flags};
            return true;
        });
    }
};

template <class R>
RC_INLINE void derive(Flood& flood, size_t direction, const Probes& probes) {
    for (int y = flood.first_ready, end = flood.end_ready; y < end; y += R::kCount) {
        R rows = ~R{};
#pragma GCC unroll 9
        for (size_t i = 0; i < probes.count; ++i)
            rows = rows & free_at<R>(flood, y, probes.all[i].dx, probes.all[i].dy, probes.all[i].flags);
        rows.store(flood.can_leave[direction], y);
    }
}

/// For the usual sizes the probes are constants, and the loops over them fold away.
template <class R, int Size, size_t Direction = 0>
RC_INLINE void derive_all(Flood& flood) {
    static constexpr Probes kProbes(kSteps[Direction], Size);
    derive<R>(flood, Direction, kProbes);
    if constexpr (Direction + 1 < kSteps.size()) derive_all<R, Size, Direction + 1>(flood);
}

template <class R>
RC_INLINE void prepare(Flood& flood) {
    const int size = flood.size;
    load_free<R>(flood);
    if (flood.map->is_patched()) patch_free(flood, *flood.map, flood.origin);
    if (size == 1) return derive_all<R, 1>(flood);
    if (size == 2) return derive_all<R, 2>(flood);
    if (size == 3) return derive_all<R, 3>(flood);
    if (size == 4) return derive_all<R, 4>(flood);
    if (size == 5) return derive_all<R, 5>(flood);
    for (size_t direction = 0; direction < kSteps.size(); ++direction)
        derive<R>(flood, direction, Probes(kSteps[direction], size));
}

/// A step against a step that can be taken, as planes like `can_leave`.
template <class R>
RC_INLINE void reverse_steps(Flood& flood) {
    constexpr std::array<size_t, 8> kOpposite = {1, 0, 3, 2, 7, 6, 5, 4};
#pragma GCC unroll 8
    for (size_t i = 0; i < kSteps.size(); ++i) {
        for (int y = flood.first_ready, end = flood.end_ready; y < end; y += R::kCount) {
            R::load(flood.can_leave[kOpposite[i]], y + kSteps[i].y).from(kSteps[i].x).store(flood.can_return[i], y);
        }
    }
}

/// Each wave is the tiles, not seen before, from which one of `steps` leads into the wave before.
template <class R>
RC_INLINE FloodOutcome spread(Flood& flood, const std::array<BitWindow, 8>& steps, int most_waves,
                              void (*fill_steps)(Flood&)) {
    // The wave lies within these.
    int first_row = flood.first_row;
    int last_row = flood.last_row;
    for (int y = first_row / R::kCount * R::kCount; y <= last_row; y += R::kCount)
        R::load(flood.wave, y).store(flood.history[0], y);
    flood.history_rows[0] = {static_cast<u8>(first_row), static_cast<u8>(last_row + 1)};
    for (int number = 1; number <= most_waves; ++number) {
        first_row = std::max(first_row - 1, 0);
        last_row = std::min(last_row + 1, kSearchWindow - 1);
        if (first_row < flood.first_ready || last_row >= flood.end_ready) {
            flood.first_ready = 0;
            flood.end_ready = kSearchWindow;
            fill_steps(flood);
        }
        const int begin = first_row / R::kCount * R::kCount;
        const int end = last_row + 1;
        flood.history_rows[static_cast<size_t>(number)] = {static_cast<u8>(begin), static_cast<u8>(end)};
        // The rows on either side come from registers: loads across two recent stores would stall.
        R before{};
        R here = R::load(flood.wave, begin);
        for (int y = begin; y < end; y += R::kCount) {
            const R after = R::load(flood.wave, y + R::kCount);
            const std::array<R, 3> by_dy = {R::template span<R::kCount - 1>(before, here), here,
                                            R::template span<1>(here, after)};
            R reached{};
#pragma GCC unroll 8
            for (size_t i = 0; i < kSteps.size(); ++i) {
                reached =
                    reached | (by_dy[static_cast<size_t>(kSteps[i].y + 1)].from(kSteps[i].x) & R::load(steps[i], y));
            }
            const R seen = R::load(flood.seen, y);
            const R fresh = reached & ~seen;
            fresh.store(flood.wave, y);
            fresh.store(flood.history[static_cast<size_t>(number)], y);
            (seen | fresh).store(flood.seen, y);
            before = here;
            here = after;
        }
        for (const Point target : flood.targets) {
            if (flood.wave.has(target.x, target.y)) return {.steps = number, .hit = true};
        }
        if (number % 4 != 1) continue;
        const auto is_empty = [&](int y) { return (flood.wave.row(y)[0] | flood.wave.row(y)[kStride]) == 0; };
        while (first_row <= last_row && is_empty(first_row)) ++first_row;
        if (first_row > last_row) return {.steps = number, .exhausted = true};
        while (is_empty(last_row)) --last_row;
    }
    return {.steps = most_waves};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name, a type and an attribute.
#define RC_FLOOD_KERNELS(Name, Vector, attribute)                                                \
    struct Name {                                                                                \
        attribute static void prepare(Flood& flood) { rc::prepare<Rows<Vector>>(flood); }        \
        attribute static void prepare_both_ways(Flood& flood) {                                  \
            prepare(flood);                                                                      \
            reverse_steps<Rows<Vector>>(flood);                                                  \
        }                                                                                        \
        attribute static FloodOutcome forward(Flood& flood, int most_steps) {                    \
            reverse_steps<Rows<Vector>>(flood);                                                  \
            return spread<Rows<Vector>>(flood, flood.can_return, most_steps, prepare_both_ways); \
        }                                                                                        \
        attribute static FloodOutcome backward(Flood& flood) {                                   \
            flood.targets.clear();                                                               \
            flood.targets.push_back({kMiddle, kMiddle});                                         \
            return spread<Rows<Vector>>(flood, flood.can_leave, Flood::kMostSteps, prepare);     \
        }                                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

RC_FLOOD_KERNELS(Portable, Vector2, );
#ifdef __x86_64__
RC_FLOOD_KERNELS(Avx2, Vector4, __attribute__((target("avx2"))));
RC_FLOOD_KERNELS(Avx512, Vector8, __attribute__((target("avx512f"))));
#endif

}  // namespace

FloodKernels FloodKernels::of([[maybe_unused]] VectorUnit unit) {
#ifdef __x86_64__
    if (unit == VectorUnit::avx512) return {Avx512::prepare, Avx512::forward, Avx512::backward};
    if (unit == VectorUnit::avx2) return {Avx2::prepare, Avx2::forward, Avx2::backward};
#endif
    return {Portable::prepare, Portable::forward, Portable::backward};
}

void Flood::clear() {
    wave = {};
    seen = {};
    first_row = kSearchWindow;
    last_row = -1;
}

void Flood::seed(int x, int y) {
    wave.set(x, y);
    seen.set(x, y);
    first_row = std::min(first_row, y);
    last_row = std::max(last_row, y);
}

}  // namespace rc
