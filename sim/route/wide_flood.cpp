#include "sim/route/wide_flood.hpp"

#include "sim/route/step.hpp"

namespace rc {
namespace {

constexpr int kSide = WideFlood::kStripRows;
constexpr u32 kBlocksInStrip = kSquareSize / kSide;
constexpr u64 kWestColumn = 0x0101'0101'0101'0101;
constexpr u64 kEastColumn = kWestColumn << 7;

using StripWords = std::array<u64, kSide>;

/// The collision of a strip and of the tiles around it.
class Surroundings {
public:
    Surroundings(const LiveMap& map, Tile origin) {  // NOLINT(*-member-init): all is filled here.
        const CollisionMap& fixed = map.fixed();
        for (size_t column = 0; column < 3; ++column) {
            const int x = origin.x + (static_cast<int>(column) - 1) * kSquareSize;
            const u32* south = fixed.layer(x, origin.y - 1, origin.level);
            const u32* middle = fixed.layer(x, origin.y, origin.level);
            const u32* north = fixed.layer(x, origin.y + kSide, origin.level);
            for (size_t i = 0; i < kPlanes; ++i) {
                const size_t plane = i == kSolidRows ? size_t{kSolidPlane} : i;
                Rows& rows = planes_[i][column];
                rows.front() = fixed.plane(south[plane])[(origin.y - 1) & 63];
                std::copy_n(fixed.plane(middle[plane]) + (origin.y & 63), kSide, &rows[1]);
                rows.back() = fixed.plane(north[plane])[(origin.y + kSide) & 63];
                // For the strips to the south and the north, which a flood is likely to want soon.
                __builtin_prefetch(fixed.plane(south[plane]) + ((origin.y - 1 - kSide) & 63));
                __builtin_prefetch(fixed.plane(north[plane]) + ((origin.y + 2 * kSide) & 63));
            }
        }
        if (!map.is_patched()) return;
        apply(map, origin, map.patches());
        apply(map, origin, map.more_patches(origin.x - 1, origin.x + kSquareSize));
    }

    /// For each row, the tiles from which a flood spreads along one of kSteps.
    template <size_t Step, bool IsBackward>
    StripWords exits() const {
        static constexpr auto kProbes = probes_of(kSteps[Step], IsBackward);
        StripWords rows;  // NOLINT(*-member-init)
        for (size_t y = 0; y < kSide; ++y) {
            rows[y] = ~(blocked<kProbes[0].dx, kProbes[0].dy, kProbes[0].flags>(y) |
                        blocked<kProbes[1].dx, kProbes[1].dy, kProbes[1].flags>(y) |
                        blocked<kProbes[2].dx, kProbes[2].dy, kProbes[2].flags>(y));
        }
        return rows;
    }

private:
    /// Those of the eight walls come first.
    static constexpr size_t kSolidRows = 8;
    static constexpr size_t kPlanes = kSolidRows + 1;
    using Rows = std::array<u64, kSide + 2>;

    struct TileTest {
        int dx = 0;
        int dy = 0;
        CollisionFlags flags = 0;
    };

    /// A straight step has one, three times over.
    static constexpr std::array<TileTest, 3> probes_of(Point way, bool is_backward) {
        const Point from = is_backward ? way : Point();
        const int sign = is_backward ? -1 : 1;
        std::array<TileTest, 3> probes{};
        size_t count = 0;
        probe_step(sign * way.x, sign * way.y, 1, [&](int dx, int dy, CollisionFlags flags) {
            for (size_t i = count++; i < probes.size(); ++i) probes[i] = {from.x + dx, from.y + dy, flags};
            return true;
        });
        return probes;
    }

    template <int Dx, int Dy, CollisionFlags Flags>
    u64 blocked(size_t y) const {
        const auto word = [&](size_t column) {
            const size_t row = y + static_cast<size_t>(1 + Dy);
            u64 bits = planes_[kSolidRows][column][row];
#pragma GCC unroll 8
            for (size_t wall = 0; wall < kSolidRows; ++wall)
                bits |= (Flags >> wall & 1) != 0 ? planes_[wall][column][row] : 0;
            return bits;
        };
        if (Dx == 0) return word(1);
        return Dx > 0 ? word(1) >> 1 | word(2) << 63 : word(1) << 1 | word(0) >> 63;
    }

    void apply(const LiveMap& map, Tile origin, std::span<const CollisionPatch> patches) {
        for (const CollisionPatch& patch : patches) {
            if (!patch.overlaps(origin.moved(-1, -1).point(), origin.moved(kSquareSize, kSide).point(), origin.level))
                continue;
            const Point first(patch.at.x - origin.x, patch.at.y - origin.y);
            for (int x = std::max<int>(first.x, -1); x < std::min(first.x + patch.width, kSquareSize + 1); ++x) {
                for (int y = std::max<int>(first.y, -1); y < std::min(first.y + patch.height, kSide + 1); ++y)
                    look_again(map, origin, x, y);
            }
        }
    }

    void look_again(const LiveMap& map, Tile origin, int x, int y) {
        for (size_t i = 0; i < kPlanes; ++i) {
            const bool is_set =
                map.has_any(origin.x + x, origin.y + y, origin.level, i == kSolidRows ? kSolid : 1u << i);
            u64& word = planes_[i][static_cast<size_t>(x / kSquareSize + (x >= 0 ? 1 : 0))][static_cast<size_t>(y) + 1];
            word = (word & ~(u64{1} << (x & 63))) | u64{is_set} << (x & 63);
        }
    }

    /// For the square to the west, the strip's own, and that to the east.
    std::array<std::array<Rows, 3>, kPlanes> planes_;
};

/// From a word for each row of a strip to one for each block. It transposes 8 by 8 bytes.
StripWords as_blocks(StripWords words) {
    const auto trade = [&](size_t apart, u64 mask) {
#pragma GCC unroll 8
        for (size_t i = 0; i < words.size(); ++i) {
            if ((i & apart) != 0) continue;
            const u64 differing = (words[i] >> 8 * apart ^ words[i + apart]) & mask;
            words[i] ^= differing << 8 * apart;
            words[i + apart] ^= differing;
        }
    };
    trade(4, 0x0000'0000'FFFF'FFFF);
    trade(2, 0x0000'FFFF'0000'FFFF);
    trade(1, 0x00FF'00FF'00FF'00FF);
    return words;
}

template <bool IsBackward, size_t... Step>
std::array<StripWords, 8> all_exits(const Surroundings& around, std::index_sequence<Step...> /*steps*/) {
    return {around.exits<Step, IsBackward>()...};
}

/// Among kSteps.
constexpr size_t place_of_step(int dx, int dy) {
    return static_cast<size_t>(std::countr_zero(bit_of_step(dx, dy)));
}

Tile strip_origin(Tile tile) {
    return {tile.x & -kSquareSize, tile.y & -kSide, tile.level};
}

WideFlood::Spot spot_in(u32 strip, Tile tile) {
    return {strip * kBlocksInStrip + static_cast<u32>(tile.x % kSquareSize / kSide),
            static_cast<u32>(tile.y % kSide * kSide + tile.x % kSide)};
}

/// What tiles that move along x come to in the block to the west, in their own, and in that to the east.
std::array<u64, 3> moved_sideways(u64 westward, u64 straight, u64 eastward) {
    return {(westward & kWestColumn) << 7, straight | (westward & ~kWestColumn) >> 1 | (eastward & ~kEastColumn) << 1,
            (eastward & kEastColumn) >> 7};
}

}  // namespace

WideFlood::WideFlood(Way way) : way_(way) {
    slots_.reserve(2 * kMostStrips);
    strips_.reserve(kMostStrips);
    blocks_.reserve(kMostStrips * kBlocksInStrip);
    fronts_.reserve(kMostFronts);
    wave_starts_.reserve(kMostWaves);
}

void WideFlood::begin(const LiveMap& map, Guide& guide, WideFlood& other) {
    map_ = &map;
    guide_ = &guide;
    other_ = &other;
    is_full_ = false;
    slots_.assign(2 * kMostStrips, 0);
    strips_.assign(1, {});
    blocks_.assign(kBlocksInStrip, {.seen = ~u64{0}});
    fronts_.assign(1, {});
    wave_starts_.assign(1, 1);
}

size_t WideFlood::slot_of(Tile origin) const {
    const u64 key = static_cast<u64>(origin.level) << 32 | std::bit_cast<u32>(origin.point());
    size_t slot = key * 0x9E3779B97F4A7C15 >> (64 - std::countr_zero(2 * kMostStrips));
    while (slots_[slot] != 0 && strips_[slots_[slot]].origin != origin) slot = (slot + 1) % (2 * kMostStrips);
    return slot;
}

[[gnu::noinline]] u16 WideFlood::strip_at(Tile origin) {
    u16& number = slots_[slot_of(origin)];
    if (number != 0 || !map_->is_loaded(origin)) return number;
    is_full_ = is_full_ || strips_.size() == kMostStrips;
    if (is_full_) return 0;
    number = static_cast<u16>(strips_.size());
    Strip& strip = strips_.emplace_back(Strip{origin, other_->slots_[other_->slot_of(origin)]});
    strip.around.fill(kUnknown);
    strip.around[4] = number;
    if (strip.twin != 0) other_->strips_[strip.twin].twin = number;

    blocks_.resize(blocks_.size() + kBlocksInStrip);
    const std::span<Block> blocks = std::span(blocks_).last(kBlocksInStrip);
    const Surroundings around(*map_, origin);
    constexpr auto kEach = std::make_index_sequence<kSteps.size()>();
    const auto exits = way_ == Way::backward ? all_exits<true>(around, kEach) : all_exits<false>(around, kEach);
    for (size_t step = 0; step < exits.size(); ++step) {
        for (size_t i = 0; const u64 word : as_blocks(exits[step])) blocks[i++].exits[step] = word;
    }
    StripWords marks{};
    guide_->mark(origin, marks);
    for (size_t i = 0; const u64 word : as_blocks(marks)) blocks[i++].marked = word;
    return number;
}

inline void WideFlood::add(u32 block, u64 tiles) {
    Block& own = blocks_[block];
    tiles &= ~own.seen;
    if (tiles == 0) return;
    own.seen |= tiles;
    if (own.latest >= wave_starts_.back()) {
        fronts_[own.latest].tiles |= tiles;
    } else if (fronts_.size() < kMostFronts) {
        if (own.latest == 0) own.first_wave = wave();
        fronts_.push_back({tiles, block, std::exchange(own.latest, static_cast<u32>(fronts_.size()))});
    } else {
        is_full_ = true;
    }
}

inline void WideFlood::add_beside(u32 block, int dx, int dy, u64 tiles) {
    if (tiles == 0) return;
    Strip& strip = strips_[block / kBlocksInStrip];
    const int column = static_cast<int>(block % kBlocksInStrip) + dx;
    const int across = column >> 3;
    u16& next = strip.around[static_cast<size_t>(dy * 3 + across + 4)];
    if (next == kUnknown) [[unlikely]]
        next = strip_at(strip.origin.moved(across * kSquareSize, dy * kSide));
    add(next * kBlocksInStrip + static_cast<u32>(column & 7), tiles);
}

void WideFlood::add(Tile tile) {
    if (!tile.in_world()) return;
    const Spot spot = spot_in(strip_at(strip_origin(tile)), tile);
    add(spot.block, u64{1} << spot.bit);
}

inline const WideFlood::Block* WideFlood::twin_of(u32 block) const {
    const u32 twin = strips_[block / kBlocksInStrip].twin;
    return twin != 0 ? &other_->blocks_[twin * kBlocksInStrip + block % kBlocksInStrip] : nullptr;
}

bool WideFlood::meets_other() const {
    return std::ranges::any_of(std::span(fronts_).subspan(wave_starts_.back()), [&](const Front& front) {
        const Block* twin = twin_of(front.block);
        return twin != nullptr && (twin->seen & front.tiles) != 0;
    });
}

[[gnu::noinline]] void WideFlood::tell_guide(u32 block, u64 tiles) {
    const Tile corner =
        strips_[block / kBlocksInStrip].origin.moved(static_cast<int>(block % kBlocksInStrip) * kSide, 0);
    for (; tiles != 0; tiles &= tiles - 1) {
        const int bit = std::countr_zero(tiles);
        u32 exits = 0;
        for (size_t step = 0; step < kSteps.size(); ++step)
            exits |= static_cast<u32>(blocks_[block].exits[step] >> bit & 1) << step;
        guide_->reach(corner.moved(bit % kSide, bit / kSide), exits);
    }
}

[[gnu::flatten]] void WideFlood::spread(std::optional<i32> bound) {
    is_full_ = is_full_ || wave_starts_.size() == kMostWaves;
    if (is_full_) return;
    const i32 from = wave();
    const size_t first = wave_starts_.back();
    const size_t end = fronts_.size();
    wave_starts_.push_back(static_cast<u32>(end));
    for (size_t i = first; i < end; ++i) {
        const u32 block = fronts_[i].block;
        u64 tiles = fronts_[i].tiles;
        if (bound) {
            const Block* twin = twin_of(block);
            tiles &= twin != nullptr && from + twin->first_wave <= *bound ? twin->seen : 0;
            if (tiles == 0) continue;
        }
        if (const u64 marked = tiles & blocks_[block].marked; marked != 0) tell_guide(block, marked);
        const auto going = [&, &exits = blocks_[block].exits](int dx, int dy) {
            return tiles & exits[place_of_step(dx, dy)];
        };
        const auto south = moved_sideways(going(-1, -1), going(0, -1), going(1, -1));
        const auto level = moved_sideways(going(-1, 0), 0, going(1, 0));
        const auto north = moved_sideways(going(-1, 1), going(0, 1), going(1, 1));
#pragma GCC unroll 3
        for (size_t column = 0; column < 3; ++column) {
            const int dx = static_cast<int>(column) - 1;
            const u64 beside = south[column] >> 8 | level[column] | north[column] << 8;
            dx == 0 ? add(block, beside) : add_beside(block, dx, 0, beside);
            add_beside(block, dx, -1, south[column] << 56);
            add_beside(block, dx, 1, north[column] >> 56);
        }
    }
}

WideFlood::Spot WideFlood::find(Tile tile) const {
    const u16 strip = tile.in_world() ? slots_[slot_of(strip_origin(tile))] : 0;
    return strip != 0 ? spot_in(strip, tile) : Spot();
}

bool WideFlood::has_seen(Tile tile) const {
    const Spot spot = find(tile);
    return spot.block != 0 && (blocks_[spot.block].seen >> spot.bit & 1) != 0;
}

u64 WideFlood::wave_in(u32 block, i32 number) {
    u32& latest = blocks_[block].latest;
    const auto place = static_cast<size_t>(number);
    while (place + 1 < wave_starts_.size() && latest >= wave_starts_[place + 1]) latest = fronts_[latest].earlier;
    return latest >= wave_starts_[place] ? fronts_[latest].tiles : 0;
}

u32 WideFlood::steps_into_wave(Tile from, Spot spot, i32 number, std::array<Spot, 8>& ends) {
    const int x = from.x % kSide;
    const int y = from.y % kSide;
    u32 steps = 0;
    // The tiles around it lie in up to four blocks, which begin so far from its own.
    for (int south = y == 0 ? -kSide : 0; south <= (y == kSide - 1 ? kSide : 0); south += kSide) {
        for (int west = x == 0 ? -kSide : 0; west <= (x == kSide - 1 ? kSide : 0); west += kSide) {
            const u32 block = (west | south) == 0 ? spot.block : find(from.moved(west, south)).block;
            const u64 row = 7u << (x - west + 7) >> 8 & 0xFF;
            const u64 rows = row * 0x01'01'01;
            const int first = (y - south - 1) * kSide;
            for (u64 near = wave_in(block, number) & (first < 0 ? rows >> -first : rows << first); near != 0;
                 near &= near - 1) {
                const int bit = std::countr_zero(near);
                const Point way(west + bit % kSide - x, south + bit / kSide - y);
                const Steps step = bit_of_step(way.x, way.y);
                if (step == 0 || (blocks_[block].exits[place_of_step(-way.x, -way.y)] >> bit & 1) == 0) continue;
                steps |= step;
                ends[place_of_step(way.x, way.y)] = {block, static_cast<u32>(bit)};
            }
        }
    }
    return steps;
}

}  // namespace rc
