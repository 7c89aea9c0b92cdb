#include "formats/cache/jag_files.hpp"

#include <algorithm>

#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/codec/compression.hpp"

namespace rc::jag {
namespace {

constexpr size_t kVersionSize = 2;

std::optional<JagArchive> readable_archive(const Store& store, i32 id) {
    try {
        Bytes stored;
        if (store.read(kArchives, id, stored)) return JagArchive::decode(stored);
    } catch (const Error&) {
        return std::nullopt;  // Reading it as a group says why.
    }
    return std::nullopt;
}

void list_versions(int index, const JagArchive& version_list, std::map<i32, GroupEntry>& entries) {
    ByteReader versions(version_list.find(kVersionEntries[static_cast<size_t>(index - kModels)]));
    ByteReader crcs(version_list.find(kCrcEntries[static_cast<size_t>(index - kModels)]));
    for (i32 id = 0; id <= UINT16_MAX && versions.remaining() >= kVersionSize; ++id) {
        const i32 version = versions.read_u16();
        const u32 crc = crcs.remaining() >= sizeof(u32) ? crcs.read_u32() : 0;
        if (version != 0) entries[id] = {.crc = crc, .version = version};
    }
}

/// Editors often leave the version off, or pad the file.
ByteSpan gzip_part(ByteSpan stored, Bytes& data) {
    if (!is_gzip(stored)) fail("the data does not start as gzip does");
    return stored.first(gunzip_start(stored, data, kMostGroupBytes));
}

void set_number(Bytes& list, i32 id, int size, i64 value) {
    ByteWriter number;
    number.write_unsigned(size, value);
    const size_t at = static_cast<size_t>(id) * number.size();
    list.resize(std::max(list.size(), at + number.size()));
    std::ranges::copy(number.bytes(), &list[at]);
}

void list_file(int index, i32 id, i32 version, u32 crc, JagArchive& version_list) {
    if (id > UINT16_MAX) fail("the layout holds no file above {}", UINT16_MAX);
    set_number(version_list.entry(kVersionEntries[static_cast<size_t>(index - kModels)]), id, kVersionSize, version);
    set_number(version_list.entry(kCrcEntries[static_cast<size_t>(index - kModels)]), id, sizeof(crc), crc);
}

}  // namespace

std::map<int, Index> read_tables(const Store& store) {
    const JagArchive version_list = readable_archive(store, kVersionList).value_or(JagArchive());
    std::map<int, Index> tables;
    for (int index = 0; index < kTableIndex; ++index) {
        std::map<i32, GroupEntry> entries;
        for (i32 id = kTitle; index == kArchives && id <= kSounds; ++id) entries[id];
        for (const i32 id : store.stored_groups(index)) entries[id];
        if (index >= kModels && index <= kMaps) list_versions(index, version_list, entries);
        for (auto& [id, entry] : entries) {
            entry.id = id;
            entry.files.emplace_back();
            tables.try_emplace(index, Index{.protocol = 0}).first->second.groups.push_back(std::move(entry));
        }
    }
    return tables;
}

void unpack(int index, const GroupEntry& entry, Group& group) {
    if (index == kArchives || index >= kFirstExtraIndex) {
        group.compression = Compression::none;
        group.data = group.stored;
    } else {
        group.compression = Compression::gzip;
        const u32 crc = crc32_of(gzip_part(group.stored, group.data));
        if (entry.version == 0) {
            group.cause = "the version list lacks it";
        } else if (crc != entry.crc) {
            group.cause = fmt::format("its CRC is {:08x}, and the version list has {:08x}", crc, entry.crc);
        }
    }
    group.files = {group.data};
}

Bytes pack_file(int index, i32 id, ByteSpan data, i32 version, JagArchive& version_list) {
    // Versions go round, and leave out 0.
    version = (std::max(version, 1) - 1) % UINT16_MAX + 1;
    ByteWriter out;
    out.write_bytes(gzip(data));
    list_file(index, id, version, crc32_of(out.bytes()), version_list);
    out.write_u16(version);
    return out.take();
}

void unlist_file(int index, i32 id, JagArchive& version_list) {
    list_file(index, id, 0, 0, version_list);
}

}  // namespace rc::jag
