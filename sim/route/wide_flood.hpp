#pragma once

// Breadth-first search over the whole map for a mover of one tile. A word holds a block of 8 by 8 tiles, and a wave
// spreads a block at a time. Blocks are made from the map when a wave first gets there, a strip of eight at once.

#include <vector>

#include "sim/route/live_map.hpp"

namespace rc {

class WideFlood {
public:
    static constexpr int kStripRows = 8;
    /// A flood ends when it has used up one of these. The strips have 8 million tiles.
    static constexpr size_t kMostStrips = size_t{1} << 14;
    static constexpr size_t kMostFronts = size_t{1} << 20;
    static constexpr i32 kMostWaves = 1 << 17;

    /// A backward flood spreads to the tiles from which a step leads into its wave.
    enum class Way : u8 { forward, backward };

    /// What knows of other ways than steps.
    class Guide {
    public:
        virtual ~Guide() = default;

        /// Sets a bit in each row of a strip for the tiles that `reach` is to hear of.
        virtual void mark(Tile origin, std::span<u64, kStripRows> rows) = 0;
        /// `exits` has a bit for each of kSteps along which the flood spreads from there.
        virtual void reach(Tile tile, u32 exits) = 0;
    };

    /// A tile, as its block and its bit in that. Block 0 is nowhere.
    struct Spot {
        u32 block = 0;
        u32 bit = 0;
    };

    /// It allocates only here, and touches as much of that as a search needs.
    explicit WideFlood(Way way);

    /// Starts anew, with wave 0 open. `other` runs the other way, and has to begin before either goes on.
    void begin(const LiveMap& map, Guide& guide, WideFlood& other);
    /// To the open wave, unless an earlier one has the tile.
    void add(Tile tile);
    /// Whether the open wave has a tile that the other flood has seen.
    bool meets_other() const;
    /// Opens the next wave, with all that is one step from the last. With a `bound`, that is only from tiles that
    /// the other flood has seen, and through which a way of at most so many waves in all may lead.
    void spread(std::optional<i32> bound = {});

    /// The number of the open wave, and how many blocks it is in.
    i32 wave() const { return static_cast<i32>(wave_starts_.size()) - 1; }
    size_t wave_size() const { return fronts_.size() - wave_starts_.back(); }
    bool is_full() const { return is_full_; }

    Spot find(Tile tile) const;
    bool has_seen(Tile tile) const;
    bool is_marked(Spot spot) const { return (blocks_[spot.block].marked >> spot.bit & 1) != 0; }

    // The rest is for going back through the waves of a backward flood. Once one has been asked for, no later one can.

    bool is_in_wave(Spot spot, i32 number) { return (wave_in(spot.block, number) >> spot.bit & 1) != 0; }
    /// A bit for each of kSteps that leads from a tile into the wave. It writes where they lead.
    u32 steps_into_wave(Tile from, Spot spot, i32 number, std::array<Spot, 8>& ends);
    void take_from_wave(Spot spot) { fronts_[blocks_[spot.block].latest].tiles &= ~(u64{1} << spot.bit); }

private:
    static constexpr u16 kUnknown = UINT16_MAX;

    /// Bit 8 y + x of a word is that tile.
    struct Block {
        /// For each of kSteps, the tiles from which the flood spreads that way.
        std::array<u64, 8> exits{};
        u64 seen = 0;
        u64 marked = 0;
        /// Among the fronts.
        u32 latest = 0;
        i32 first_wave = 0;
    };

    struct Strip {
        Tile origin;
        /// The other flood's for the same tiles.
        u16 twin = 0;
        /// Row by row from the south-west, with itself in the middle.
        std::array<u16, 9> around{};
    };

    /// The part of a wave in a block.
    struct Front {
        u64 tiles = 0;
        u32 block = 0;
        u32 earlier = 0;
    };

    size_t slot_of(Tile origin) const;
    /// Makes it if need be. Strip 0 is for all tiles that are not loaded.
    u16 strip_at(Tile origin);
    void add(u32 block, u64 tiles);
    void add_beside(u32 block, int dx, int dy, u64 tiles);
    void tell_guide(u32 block, u64 tiles);
    const Block* twin_of(u32 block) const;
    u64 wave_in(u32 block, i32 number);

    Way way_;
    const LiveMap* map_ = nullptr;
    Guide* guide_ = nullptr;
    WideFlood* other_ = nullptr;
    bool is_full_ = false;
    /// A hash table of the strips.
    std::vector<u16> slots_;
    std::vector<Strip> strips_;
    std::vector<Block> blocks_;
    /// Wave after wave. The first is none.
    std::vector<Front> fronts_;
    std::vector<u32> wave_starts_;
};

}  // namespace rc
