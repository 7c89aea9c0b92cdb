// Terrain and locs are stored in columns, one for each byte of an entry, which LZ4 packs far better than whole entries.

#include "formats/pack/contents.hpp"

namespace rc {
namespace {

constexpr size_t kTileBytes = 10;
constexpr size_t kLocBytes = 12;

template <size_t Width, class RowOf>
Bytes to_columns(size_t count, RowOf&& row_of) {
    Bytes bytes(count * Width);
    for (size_t i = 0; i < count; ++i) {
        const std::array<int, Width> row = row_of(i);
#pragma GCC unroll 16
        for (size_t column = 0; column < Width; ++column) bytes[column * count + i] = static_cast<u8>(row[column]);
    }
    return bytes;
}

/// One entry of columns.
struct Row {
    const u8* first;
    size_t count;

    u8 byte(size_t column) const { return first[column * count]; }
    u16 word(size_t column) const { return static_cast<u16>(byte(column) | byte(column + 1) << 8); }
};

}  // namespace

Bytes encode_terrain_chunk(const Square& square) {
    const std::vector<TerrainTile>& tiles = square.terrain->tiles;
    const std::vector<i16>& heights = square.heights;
    return to_columns<kTileBytes>(heights.size(), [&](size_t i) {
        const TerrainTile& tile = tiles[i];
        const int rise = heights[i] - (i < kTilesPerLevel ? 0 : heights[i - kTilesPerLevel]);
        return std::array<int, kTileBytes>{tile.underlay, tile.underlay >> 8, tile.overlay, tile.overlay >> 8,
                                           tile.height,   tile.height >> 8,   tile.flags,   tile.form,
                                           rise,          rise >> 8};
    });
}

void decode_terrain_chunk(ByteSpan bytes, Square& square) {
    std::vector<TerrainTile>& tiles = square.terrain.emplace().tiles;
    if (bytes.size() != tiles.size() * kTileBytes)
        fail("has {} bytes, expected {}", bytes.size(), tiles.size() * kTileBytes);
    square.heights.resize(tiles.size());
    for (size_t i = 0; i < tiles.size(); ++i) {
        const Row row{&bytes[i], tiles.size()};
        tiles[i] = {row.word(0), row.word(2), static_cast<i16>(row.word(4)), row.byte(6), row.byte(7)};
        square.heights[i] =
            static_cast<i16>(row.word(8) + (i < kTilesPerLevel ? 0 : square.heights[i - kTilesPerLevel]));
        if (tiles[i].shape() > 11) fail("tile {} has the unknown shape {}", i, tiles[i].shape());
    }
}

Bytes encode_locs_chunk(std::span<const PackedLoc> locs) {
    return to_columns<kLocBytes>(locs.size(), [&](size_t i) {
        const Placement& at = locs[i].placement;
        const i32 id = at.loc.value;
        return std::array<int, kLocBytes>{id,
                                          id >> 8,
                                          id >> 16,
                                          id >> 24,
                                          at.level,
                                          at.x,
                                          at.y,
                                          static_cast<int>(at.shape),
                                          at.rotation,
                                          locs[i].visual_level,
                                          locs[i].square.y(),
                                          locs[i].square.x()};
    });
}

std::vector<PackedLoc> decode_locs_chunk(ByteSpan bytes) {
    if (bytes.size() % kLocBytes != 0) fail("has {} bytes, which is no whole number of locs", bytes.size());
    std::vector<PackedLoc> locs(bytes.size() / kLocBytes);
    for (size_t i = 0; i < locs.size(); ++i) {
        const Row row{&bytes[i], locs.size()};
        const Placement at{LocId(static_cast<i32>(row.word(0) | u32{row.word(2)} << 16)),
                           row.byte(4),
                           row.byte(5),
                           row.byte(6),
                           static_cast<Shape>(row.byte(7)),
                           row.byte(8)};
        locs[i] = {at, static_cast<i8>(row.byte(9)), {row.word(10)}};
        const int lowered = at.level - locs[i].visual_level;
        if (!at.loc || at.level >= kLevels || at.x >= kSquareSize || at.y >= kSquareSize ||
            at.shape > Shape::floor_decor || at.rotation > 3 || lowered < 0 || lowered > 1) {
            fail("entry {} is out of range", i);
        }
    }
    return locs;
}

}  // namespace rc
