#include "formats/cache/cache_builder.hpp"

#include "formats/cache/group.hpp"
#include "libs/archive/archives.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/files/output.hpp"

namespace rc {

PackedGroup pack_group(i32 id, const GroupDraft& draft) {
    PackedGroup packed{.entry = {.id = id, .name_hash = draft.name_hash, .version = draft.version}};
    std::vector<ByteSpan> files;
    for (const auto& [file_id, file] : draft.files) {
        packed.entry.files.push_back({file_id, file.name_hash});
        files.emplace_back(file.bytes);
    }
    if (files.empty() && !draft.locked.empty()) {
        packed.entry.files.emplace_back();
        packed.stored = draft.locked;
        packed.entry.size = draft.locked_size;
    } else {
        const Bytes data = join_group(files);
        packed.stored = pack_container(data, draft.compression, draft.key ? &*draft.key : nullptr);
        packed.entry.size = static_cast<u32>(data.size());
        packed.entry.data_crc = crc32_of(data);
    }
    packed.entry.crc = crc32_of(packed.stored);
    packed.entry.stored_size = static_cast<u32>(packed.stored.size());
    packed.stored.push_back(static_cast<u8>(draft.version >> 8));
    packed.stored.push_back(static_cast<u8>(draft.version));
    return packed;
}

Containers pack_cache(const CacheDraft& draft, const Jobs& jobs) {
    Containers containers;
    for (const auto& [number, index] : draft) {
        std::vector<const std::pair<const i32, GroupDraft>*> groups;
        for (const auto& group : index.groups) groups.push_back(&group);
        const auto pack = [&](size_t at) { return pack_group(groups[at]->first, groups[at]->second); };
        Index table{
            .protocol = index.protocol, .revision = index.revision, .named = index.named, .has_sizes = index.has_sizes};
        for (PackedGroup& packed : jobs.map("Packing groups", groups.size(), pack)) {
            containers[{number, packed.entry.id}] = std::move(packed.stored);
            table.groups.push_back(std::move(packed.entry));
        }
        const Bytes plain = within(fmt::format("the table of index {}", number), [&] { return table.encode(); });
        containers[{kTableIndex, number}] = pack_container(plain, Compression::gzip);
    }
    return containers;
}

void write_cache_files(const Path& path, const FileMap& files) {
    if (names_an_archive(path)) {
        FileMap inside;  // OpenRS2's archives have one folder at the top.
        for (const auto& [name, bytes] : files) inside["cache/" + name] = bytes;
        return write_archive(path, inside);
    }
    write_cache_folder(path, [&](const OutputFolder& folder) {
        for (const auto& [name, bytes] : files) folder.write(name, bytes);
    });
}

void write_cache_folder(const Path& path, FunctionRef<void(const OutputFolder&)> fill) {
    for (const Path& installed : installed_cache_folders()) {
        std::error_code absent;
        if (std::filesystem::equivalent(path, installed, absent)) {
            fail("{}: is the installed game's cache, which rc-tools only reads", path.string());
        }
    }
    OutputFolder folder(path);
    fill(folder);
    folder.commit([&](const Path& name) {
        // A numbered folder is a part of the earlier cache only if that has its table.
        const Path index = name.parent_path();
        return is_store_file(name) && (index.empty() || index == std::to_string(kTableIndex) ||
                                       is_there(path / fmt::format("{}/{}.dat", kTableIndex, index.string())));
    });
}

}  // namespace rc
