#pragma once

// A land is a set of open tiles that steps join. No step leads from one land to another.

#include "formats/pack/collision_map.hpp"

namespace rc {

class Lands {
public:
    /// A map with more is taken to have all the rest in its last one.
    static constexpr u32 kMost = 1 << 20;

    /// Works them out. The map has to outlive this.
    explicit Lands(const CollisionMap& map);
    /// From the untrusted bytes of a pack's chunk.
    Lands(const CollisionMap& map, ByteSpan stored);

    Bytes stored() const;
    const CollisionMap& map() const { return *map_; }

    /// They count from 1.
    u32 end() const { return end_; }
    bool is_solid(Tile tile) const { return map_->is_loaded(tile) && !is_open(tile); }
    /// 0 for a tile that is solid or not loaded.
    u32 at(Tile tile) const;

private:
    bool is_open(Tile tile) const { return tile.in_world() && !map_->has_any(tile.x, tile.y, tile.level, kSolid); }

    const CollisionMap* map_;
    /// For each level of each square, where its runs begin, and last where they all end.
    std::vector<u32> firsts_;
    /// A tile's place in its square, row by row, times kMost, plus the land of the open tiles from there on.
    std::vector<u32> runs_;
    u32 end_ = 1;
};

}  // namespace rc
