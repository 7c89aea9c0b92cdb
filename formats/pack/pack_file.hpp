#pragma once

// The pack's container: a header, chunks, a table of chunks for each section, and a directory of those tables.
// schemas/pack.md gives the layout.

#include <bit>
#include <map>
#include <memory>

#include "libs/files/output.hpp"

namespace rc {

static_assert(std::endian::native == std::endian::little, "packs are used in place, and are little-endian");

inline constexpr u32 kPackVersion = 1;
inline constexpr std::string_view kPackMagic = "RCPACK\r\n";

enum class Section : u32 {
    manifest = 1,
    gaps = 2,
    collision_planes = 3,
    collision_squares = 4,
    npc_spawns = 5,
    terrain = 6,
    locs = 7,
    spilled_locs = 8,
    hashed_names = 9,
    content = 10,
    lands = 11,
    /// Plus a Kind.
    records = 256,
};
std::string to_string(Section section);

enum class Storage : u32 { plain, lz4 };

struct ChunkEntry {
    u32 id;
    Storage storage;
    u64 offset;
    u32 stored_size;
    u32 size;
    /// Of the stored bytes and their padding.
    u64 checksum;
};

struct SectionEntry {
    Section section;
    u32 chunk_count;
    u64 offset;
    u64 checksum;
};

/// A chunk that is ready to be written. Making one is the costly part, and can be done on any thread.
struct PackedChunk {
    PackedChunk(Section in_section, u32 id, ByteSpan bytes, Storage storage);

    Section section;
    ChunkEntry entry;
    Bytes padded;
};

class PackWriter {
public:
    explicit PackWriter(const Path& path);

    /// A section's chunks must come in rising order of id.
    void add(const PackedChunk& chunk);
    /// Gives the file's size.
    u64 commit();

private:
    OutputFile file_;
    std::map<Section, std::vector<ChunkEntry>> tables_;
};

/// Reads untrusted bytes. Each part is copied out of the file and then verified, so a pack that is overwritten while in
/// use gives an Error. It is thread safe.
class PackFile {
public:
    explicit PackFile(const Path& path);
    /// `bytes` must be aligned to 8, and outlive this.
    PackFile(std::string name, ByteSpan bytes);

    const std::string& name() const { return name_; }
    size_t size() const { return size_; }
    u32 version() const { return version_; }
    std::span<const SectionEntry> sections() const { return sections_; }

    /// In rising order of id. Empty if the pack has no such section.
    std::span<const ChunkEntry> chunks(Section section) const;
    const ChunkEntry* find(Section section, u32 id) const;
    /// A plain chunk's bytes, which last as long as this or a copy of it.
    ByteSpan view(Section section, const ChunkEntry& chunk) const;
    Bytes read(Section section, const ChunkEntry& chunk) const;

    /// Checks that the parts cover the file exactly, so that no byte is without a checksum.
    void check_coverage() const;

private:
    struct Kept;

    void open();
    /// These two give bytes in `room`, unless the whole pack is in memory.
    ByteSpan verified(std::string_view what, u64 offset, u64 size, u64 checksum, Bytes& room) const;
    ByteSpan stored(Section section, const ChunkEntry& chunk, Bytes& room) const;
    /// Calls `load(room)` once for a part, which is then kept.
    template <class Load>
    ByteSpan kept(std::pair<Section, i64> part, Load&& load) const;

    std::string name_;
    /// Null if the pack is `bytes_`.
    std::shared_ptr<const InputFile> file_;
    ByteSpan bytes_;
    size_t size_ = 0;
    u32 version_ = 0;
    u64 directory_offset_ = 0;
    std::span<const SectionEntry> sections_;
    std::shared_ptr<Kept> kept_;
};

/// Plain values in place. The size must be a multiple of theirs.
template <class T>
std::span<const T> values_in(ByteSpan bytes) {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace rc
