#pragma once

// The files of a revision 317 cache. Index 0 has the archives. In the next four, a file is gzip and then a version of
// two bytes. One archive, the version list, has each file's version and CRC, and so does the job of reference tables.

#include <array>

#include "formats/cache/cache.hpp"
#include "formats/cache/jag_archive.hpp"

namespace rc::jag {

enum IndexNumber { kArchives, kModels, kAnimations, kMidi, kMaps, kFirstExtraIndex };
enum ArchiveNumber { kTitle = 1, kConfig, kInterface, kMedia, kVersionList, kTextures, kWordFilter, kSounds };

/// The entries of the version list for the indexes from kModels to kMaps.
constexpr std::array<std::string_view, 4> kVersionEntries = {"model_version", "anim_version", "midi_version",
                                                             "map_version"};
constexpr std::array<std::string_view, 4> kCrcEntries = {"model_crc", "anim_crc", "midi_crc", "map_crc"};

/// A table for each index. It lists what the version list does, and whatever else the store has.
std::map<int, Index> read_tables(const Store& store);
/// Fills the group from its stored bytes. A file that the version list misstates is still read, and gets a `cause`.
void unpack(int index, const GroupEntry& entry, Group& group);

/// Makes a file of the indexes from kModels to kMaps, and enters it into the version list.
Bytes pack_file(int index, i32 id, ByteSpan data, i32 version, JagArchive& version_list);
/// The client never asks for a file of version 0.
void unlist_file(int index, i32 id, JagArchive& version_list);

}  // namespace rc::jag
