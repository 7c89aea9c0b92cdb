#include "formats/pack/pack_file.hpp"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <mutex>

#include "formats/assets/kind.hpp"
#include "libs/base/error.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/codec/compression.hpp"

namespace rc {
namespace {

/// Every version of the format starts like this, so that a damaged pack is never taken for a newer one.
struct Header {
    std::array<char, 8> magic;
    u32 version;
    u32 section_count;
    u64 file_size;
    u64 directory_offset;
    u64 directory_checksum;
    u64 header_checksum;

    ByteSpan bytes() const { return memory_of(std::span(this, 1)); }
    u64 checksum() const { return hash64(bytes().first(offsetof(Header, header_checksum))); }
};
static_assert(sizeof(Header) == 48 && sizeof(ChunkEntry) == 32 && sizeof(SectionEntry) == 24);

constexpr u64 padded_size(u64 size) {
    return (size + 7) / 8 * 8;
}

}  // namespace

std::string to_string(Section section) {
    constexpr std::array<std::string_view, 11> kNames = {
        "manifest", "gaps",         "collision planes", "collision squares", "NPC spawns", "terrain",
        "locs",     "spilled locs", "hashed names",     "content",           "lands"};
    const auto number = static_cast<size_t>(section);
    if (number - 1 < kNames.size()) return std::string(kNames[number - 1]);
    const size_t kind = number - static_cast<size_t>(Section::records);
    return kind < all_kinds().size() ? fmt::format("{} records", all_kinds()[kind].singular)
                                     : fmt::format("section {}", number);
}

PackedChunk::PackedChunk(Section in_section, u32 id, ByteSpan bytes, Storage storage)
    : section(in_section), entry{id, storage}, padded(storage == Storage::lz4 ? lz4_compress(bytes) : copy_of(bytes)) {
    if (bytes.size() > INT32_MAX) fail("{}: chunk {} is too large for a pack", to_string(section), id);
    entry.stored_size = static_cast<u32>(padded.size());
    entry.size = static_cast<u32>(bytes.size());
    padded.resize(padded_size(padded.size()));
    entry.checksum = hash64(padded);
}

PackWriter::PackWriter(const Path& path) : file_(path) {
    file_.write(Header().bytes());
}

void PackWriter::add(const PackedChunk& chunk) {
    tables_[chunk.section].emplace_back(chunk.entry).offset = file_.size();
    file_.write(chunk.padded);
}

u64 PackWriter::commit() {
    std::vector<SectionEntry> directory;
    for (const auto& [section, table] : tables_) {
        directory.push_back({section, static_cast<u32>(table.size()), file_.size(), hash64(memory_of(table))});
        file_.write(memory_of(table));
    }
    Header header{.version = kPackVersion,
                  .section_count = static_cast<u32>(directory.size()),
                  .file_size = file_.size() + memory_of(directory).size(),
                  .directory_offset = file_.size(),
                  .directory_checksum = hash64(memory_of(directory))};
    std::ranges::copy(kPackMagic, header.magic.begin());
    header.header_checksum = header.checksum();
    file_.write(memory_of(directory));
    file_.overwrite(0, header.bytes());
    file_.commit();
    return header.file_size;
}

struct PackFile::Kept {
    struct Part {
        Bytes room;
        ByteSpan bytes;
    };

    std::mutex mutex;
    Bytes directory;
    /// By section and chunk. A section's table is its chunk -1.
    std::map<std::pair<Section, i64>, Part> parts;
};

PackFile::PackFile(const Path& path)
    : name_(path.string()), file_(std::make_shared<InputFile>(path)), size_(file_->size()) {
    open();
}

PackFile::PackFile(std::string name, ByteSpan bytes) : name_(std::move(name)), bytes_(bytes), size_(bytes.size()) {
    open();
}

void PackFile::open() {
    kept_ = std::make_shared<Kept>();
    Bytes start(std::min(size_, sizeof(Header)));
    if (file_) file_->read_at(0, start);
    if (!file_) start = copy_of(bytes_.first(start.size()));
    if (!text_of(start).starts_with(kPackMagic)) fail("{}: is not a pack; `rc-export regions` makes one", name_);
    if (start.size() < sizeof(Header)) fail("{}: the pack is cut short inside its header", name_);
    Header header{};
    std::memcpy(&header, start.data(), sizeof header);
    verified("the header", 0, offsetof(Header, header_checksum), header.header_checksum, start);
    version_ = header.version;
    if (version_ > kPackVersion) {
        fail("{}: the pack has format version {}, but this rc-tools reads up to version {}; upgrade rc-tools", name_,
             version_, kPackVersion);
    }
    if (header.file_size != size_)
        fail("{}: the pack is damaged: it has {} bytes, expected {}", name_, size_, header.file_size);
    directory_offset_ = header.directory_offset;
    sections_ = values_in<SectionEntry>(verified("the directory", directory_offset_,
                                                 u64{header.section_count} * sizeof(SectionEntry),
                                                 header.directory_checksum, kept_->directory));
    if (std::ranges::adjacent_find(sections_, std::greater_equal(), &SectionEntry::section) != sections_.end()) {
        fail("{}: the pack's sections are out of order", name_);
    }
}

template <class Load>
ByteSpan PackFile::kept(std::pair<Section, i64> part, Load&& load) const {
    const std::scoped_lock lock(kept_->mutex);
    if (const auto found = kept_->parts.find(part); found != kept_->parts.end()) return found->second.bytes;
    Kept::Part loaded;
    loaded.bytes = load(loaded.room);
    return kept_->parts.emplace(part, std::move(loaded)).first->second.bytes;
}

ByteSpan PackFile::verified(std::string_view what, u64 offset, u64 size, u64 checksum, Bytes& room) const {
    if (offset % 8 != 0 || offset > size_ || size > size_ - offset) {
        fail("{}: the pack is damaged: {} claims {} bytes at offset {}", name_, what, size, offset);
    }
    if (file_) {
        room.resize(size);
        room.resize(file_->read_at(offset, room));
    }
    const ByteSpan part = file_ ? ByteSpan(room) : bytes_.subspan(offset, size);
    if (const u64 actual = hash64(part); actual != checksum || part.size() != size) {
        if (file_ && file_->has_changed())
            fail("{}: the pack was overwritten while it was in use; replace one by renaming, as rc-export does", name_);
        fail("{}: the pack is damaged: {}, at offset {}, has the checksum {:016x}, expected {:016x}", name_, what,
             offset, actual, checksum);
    }
    return part;
}

std::span<const ChunkEntry> PackFile::chunks(Section section) const {
    const auto entry = std::ranges::lower_bound(sections_, section, {}, &SectionEntry::section);
    if (entry == sections_.end() || entry->section != section) return {};
    const u64 size = u64{entry->chunk_count} * sizeof(ChunkEntry);
    return values_in<ChunkEntry>(kept({section, -1}, [&](Bytes& room) {
        const std::string what = fmt::format("the table of {}", to_string(section));
        const ByteSpan bytes = verified(what, entry->offset, size, entry->checksum, room);
        const auto table = values_in<ChunkEntry>(bytes);
        if (std::ranges::adjacent_find(table, std::greater_equal(), &ChunkEntry::id) != table.end()) {
            fail("{}: {} is out of order", name_, what);
        }
        return bytes;
    }));
}

const ChunkEntry* PackFile::find(Section section, u32 id) const {
    const auto table = chunks(section);
    const auto found = std::ranges::lower_bound(table, id, {}, &ChunkEntry::id);
    return found != table.end() && found->id == id ? &*found : nullptr;
}

ByteSpan PackFile::stored(Section section, const ChunkEntry& chunk, Bytes& room) const {
    const std::string what = fmt::format("chunk {} of {}", chunk.id, to_string(section));
    const ByteSpan bytes = verified(what, chunk.offset, padded_size(chunk.stored_size), chunk.checksum, room);
    const bool is_sound = chunk.storage == Storage::plain
                              ? chunk.size == chunk.stored_size
                              : chunk.storage == Storage::lz4 && chunk.size <= bytes.size() * kLz4MostGrowth;
    if (!is_sound || chunk.size > INT32_MAX) fail("{}: {} has an impossible size or storage", name_, what);
    return bytes.first(chunk.stored_size);
}

ByteSpan PackFile::view(Section section, const ChunkEntry& chunk) const {
    if (chunk.storage != Storage::plain) fail("{}: the {} must not be compressed", name_, to_string(section));
    return kept({section, chunk.id}, [&](Bytes& room) { return stored(section, chunk, room); });
}

Bytes PackFile::read(Section section, const ChunkEntry& chunk) const {
    Bytes room;
    const ByteSpan packed = stored(section, chunk, room);
    if (chunk.storage == Storage::plain) return copy_of(packed);
    Bytes bytes(chunk.size);
    within(fmt::format("{}: chunk {} of {}", name_, chunk.id, to_string(section)),
           [&] { lz4_decompress(packed, bytes); });
    return bytes;
}

void PackFile::check_coverage() const {
    std::vector<std::pair<u64, u64>> parts = {
        {0, sizeof(Header)}, {directory_offset_, sections_.size_bytes()}, {size_, 0}};
    for (const SectionEntry& section : sections_) {
        parts.emplace_back(section.offset, chunks(section.section).size_bytes());
        for (const ChunkEntry& chunk : chunks(section.section))
            parts.emplace_back(chunk.offset, padded_size(chunk.stored_size));
    }
    std::ranges::sort(parts);
    u64 next = 0;
    for (const auto& [offset, size] : parts) {
        if (offset != next) fail("{}: a part of the pack starts at offset {}, expected {}", name_, offset, next);
        next += size;
    }
}

}  // namespace rc
