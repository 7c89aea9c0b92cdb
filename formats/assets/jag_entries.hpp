#pragma once

// Revision 317 stores many records in one file. These functions take such a file apart, into records that the codecs
// read, and put it together again. All of them take untrusted bytes.

#include <map>

#include "formats/assets/coords.hpp"
#include "formats/assets/sprite.hpp"

namespace rc::jag {

/// By id.
using Records = std::map<i32, Bytes>;

/// A kind of definition is two entries of the config archive: NAME.dat has the records, and NAME.idx their sizes.
struct DefinitionFile {
    Kind kind;
    std::string_view name;
    /// For a kind whose sizes the client ignores, so that editors leave them stale: reads past one record.
    void (*skip)(Io&) = nullptr;
};

std::span<const DefinitionFile> definition_files();
/// The split functions add to `records` as far as they get, and then fail.
void split_definitions(const DefinitionFile& file, ByteSpan data, ByteSpan sizes, Records& records);
/// Gives NAME.dat and NAME.idx. A missing id gets a record with the defaults.
std::array<Bytes, 2> join_definitions(const Records& records);

/// A component's record starts with the id of its interface, which the file states once for a run of them.
void split_components(ByteSpan data, Records& records);
Bytes join_components(const Records& records);

void split_sounds(ByteSpan data, Records& records);
Bytes join_sounds(const Records& records);

/// A file of index 2: one skeleton and all its frames. The skeleton's id is the file's.
struct AnimationSet {
    Bytes skeleton;
    Records frames;

    bool operator==(const AnimationSet&) const = default;
};

AnimationSet split_animation_set(ByteSpan data, i32 id);
Bytes join_animation_set(const AnimationSet& set);
i32 skeleton_of_frame(ByteSpan record);

/// An entry has a sprite's pixels, after the offset of its sizes and its palette in its archive's index.dat.
Sprite split_sprite(ByteSpan entry, ByteSpan index);
/// Gives the entry, and adds to `index`.
Bytes join_sprite(const Sprite& sprite, Bytes& index);

/// A row of the version list's map_index.
struct MapRow {
    SquareId square;
    i32 terrain_file = 0;
    i32 locs_file = 0;
    /// Whether a client on a free world fetches it ahead of need.
    i32 is_prefetched = 0;
};

std::vector<MapRow> split_map_index(ByteSpan data);
Bytes join_map_index(std::span<const MapRow> rows);

}  // namespace rc::jag
