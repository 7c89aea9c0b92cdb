#pragma once

// What a pack's chunks hold, and how each is encoded. Structs with RC_FIELDS are stored as tagged.hpp says.

#include "formats/assets/kind.hpp"
#include "formats/assets/square.hpp"
#include "formats/pack/pack_file.hpp"

namespace rc {

struct Manifest {
    /// The range of builds that the cache was found to be of, and the one that it was read as.
    i32 first_build = 0;
    i32 last_build = 0;
    i32 build = 0;
    /// For each Kind, the build whose layout its records have.
    std::vector<i32> record_builds;
    /// Where a player starts unless told otherwise. The level is -1 if there is no such place.
    Tile start{0, 0, -1};
    /// Whether it has models, textures, animations and the rest of what is needed to draw it.
    bool has_render_data = false;

    RC_FIELDS(Manifest, first_build, last_build, build, record_builds, start, has_render_data);
};

struct NpcSpawn {
    NpcId npc;
    Tile at;
    /// How far it strays on each axis.
    u8 wander = 5;
    /// From its definition.
    u8 size = 1;

    RC_FIELDS(NpcSpawn, npc, at, wander, size);
};

/// A placement with its level worked out.
struct PackedLoc {
    Placement placement;
    /// kUnderBridge to 3.
    i8 visual_level = 0;
    /// The square that stores it. It differs from the chunk's for a loc that spills over a border.
    SquareId square;

    Tile stored_tile() const { return Tile(square.origin(), placement.level).moved(placement.x, placement.y); }
    bool operator==(const PackedLoc&) const = default;
};

Bytes encode_terrain_chunk(const Square& square);
/// Fills the square's terrain and heights.
void decode_terrain_chunk(ByteSpan bytes, Square& square);

Bytes encode_locs_chunk(std::span<const PackedLoc> locs);
std::vector<PackedLoc> decode_locs_chunk(ByteSpan bytes);

constexpr Section section_of(Kind kind) {
    return static_cast<Section>(static_cast<u32>(Section::records) + static_cast<u32>(kind));
}

/// A chunk of records holds some with neighbouring ids, each as its cache stores it. The chunk's id is its first
/// record's.
struct RecordBlock {
    /// A block is closed once it is this large, which keeps the cost of reading one record small.
    static constexpr size_t kUsualSize = size_t{1} << 15;

    /// In rising order.
    std::vector<i32> ids;
    std::vector<std::string> records;

    RC_FIELDS(RecordBlock, ids, records);
};

/// The chunk of hashed names for a kind is a list of these [hash, id] pairs.
using HashedNames = std::vector<std::array<i32, 2>>;

}  // namespace rc
