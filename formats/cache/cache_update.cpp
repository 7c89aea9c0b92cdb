#include "formats/cache/cache_update.hpp"

#include <algorithm>
#include <future>

#include "formats/cache/layouts.hpp"
#include "libs/archive/archives.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/codec/checksum.hpp"

namespace rc {
namespace {

Bytes stored_or_none(const Cache& cache, int index, i32 group) {
    Bytes stored;
    cache.store().read(index, group, stored);
    return stored;
}

/// A group that had no version after it, or a long one, stays so.
void keep_trailer(const Cache& base, int index, PackedGroup& packed) {
    const Bytes earlier = stored_or_none(base, index, packed.entry.id);
    if (earlier.empty()) return;
    const auto size = static_cast<int>(Container::parse(earlier).version.size());
    ByteWriter out;
    out.write_bytes(Container::parse(packed.stored).body);
    if (size > 0) out.write_unsigned(size, static_cast<u32>(packed.entry.version) & ((u64{1} << size * 8) - 1));
    packed.stored = out.take();
}

/// Group 255/255 has the CRC and the revision of each table. Few caches store it.
void update_master_index(const Cache& base, const std::map<int, Index>& tables, Containers& changes) {
    constexpr size_t kRowSize = 8;
    const Bytes stored = stored_or_none(base, kTableIndex, kTableIndex);
    if (stored.empty()) return;
    Bytes rows;
    const Container container = Container::parse(stored);
    container.unpack(nullptr, rows);
    if (rows.size() % kRowSize != 0) fail("group 255/255: it is in a form that cannot be written");
    for (const auto& [index, table] : tables) {
        ByteWriter row;
        row.write_u32(crc32_of(changes.at({kTableIndex, index})));
        row.write_i32(table.revision);
        const size_t at = static_cast<size_t>(index) * kRowSize;
        rows.resize(std::max(rows.size(), at + kRowSize));
        std::ranges::copy(row.bytes(), &rows[at]);
    }
    changes[{kTableIndex, kTableIndex}] = pack_container(rows, container.compression);
}

Containers all_containers(const Cache& base, Containers changes) {
    const auto keep = [&](int index, i32 group) {
        if (changes.contains({index, group})) return;
        within(fmt::format("{}: group {}/{}", base.path().string(), index, group), [&] {
            changes[{index, group}] = stored_or_none(base, index, group);
        });
    };
    for (const auto& [index, table] : base.indexes()) {
        keep(kTableIndex, index);
        for (const GroupEntry& group : table.groups) keep(index, group.id);
    }
    for (const auto& [index, cause] : base.damaged_tables())
        fail("{}: the table of index {} is damaged: {}", base.path().string(), index, cause);
    std::erase_if(changes, [](const auto& container) { return container.second.empty(); });
    return changes;
}

void copy_store(const Cache& base, const OutputFolder& folder, const Jobs& jobs) {
    std::vector<std::string> names;
    for (const std::string& name : base.tree().names()) {
        if (name.starts_with(base.folder()) && is_file_of(base.store().layout(), name.substr(base.folder().size())))
            names.push_back(name);
    }
    jobs.for_each("", names.size(), [&](size_t i) {
        const std::string name = names[i].substr(base.folder().size());
        base.tree().is_folder() ? folder.copy(name, base.path() / names[i])
                                : folder.write(name, base.tree().read(names[i]));
    });
}

}  // namespace

GroupDraft draft_of(const Cache& cache, int index, const GroupEntry& entry) {
    const Group group = cache.read(index, entry);
    if (!group.ok()) fail("{}: {}", cache.name_of(index, entry.id), group.cause);
    GroupDraft draft{entry.name_hash, entry.version, group.compression, {}, group.key};
    for (size_t i = 0; i < entry.files.size(); ++i)
        draft.files.emplace_hint(draft.files.end(), entry.files[i].id,
                                 GroupDraft::File{entry.files[i].name_hash, copy_of(group.files[i])});
    return draft;
}

Containers pack_edits(const Cache& base, const CacheEdits& edits, const Jobs& jobs) {
    std::vector<const CacheEdits::value_type*> all;
    for (const auto& edit : edits) all.push_back(&edit);
    std::vector<PackedGroup> packed = jobs.map("Packing groups", all.size(), [&](size_t i) {
        return all[i]->second ? pack_group(all[i]->first.second, *all[i]->second) : PackedGroup();
    });
    Containers changes;
    std::map<int, Index> tables;
    for (size_t i = 0; i < all.size(); ++i) {
        const auto [index, id] = all[i]->first;
        if (!tables.contains(index)) tables[index] = base.find(index) != nullptr ? *base.find(index) : Index();
        std::vector<GroupEntry>& groups = tables[index].groups;
        auto at = std::ranges::lower_bound(groups, id, {}, &GroupEntry::id);
        if (at != groups.end() && at->id == id) at = groups.erase(at);
        if (all[i]->second) {
            keep_trailer(base, index, packed[i]);
            groups.insert(at, packed[i].entry);
        }
        changes[{index, id}] = std::move(packed[i].stored);
    }
    for (auto& numbered : tables) {
        const int index = numbered.first;
        Index& table = numbered.second;
        within(fmt::format("{}: the table of index {}", base.path().string(), index), [&] {
            if (table.has_digests) fail("it has Whirlpool digests, which rc-tools cannot make");
            if (table.protocol >= 6) table.revision = next_version(table.revision);
            const Bytes earlier = stored_or_none(base, kTableIndex, index);
            const Compression compression = earlier.empty() ? Compression::gzip : Container::parse(earlier).compression;
            changes[{kTableIndex, index}] = pack_container(table.encode(), compression);
        });
    }
    update_master_index(base, tables, changes);
    return changes;
}

void write_updated_cache(const Cache& base, FunctionRef<Containers()> make_changes, Layout layout,
                         const FileMap& beside, const Path& output, const Jobs& jobs) {
    if (layout != base.store().layout() || layout == Layout::flatcache || names_an_archive(output)) {
        FileMap files = store_files(all_containers(base, make_changes()), layout);
        files.insert(beside.begin(), beside.end());
        return write_cache_files(output, files);
    }
    write_cache_folder(output, [&](const OutputFolder& folder) {
        auto copied = std::async(jobs.threads() > 1 ? std::launch::async : std::launch::deferred,
                                 [&] { copy_store(base, folder, Jobs(jobs.threads())); });
        const Containers changes = make_changes();
        copied.get();
        // The game writes to its own layouts, and a copy that was made meanwhile need not fit its tables.
        if (layout != Layout::flat) base.store().expect_unchanged(0, 0);
        layout == Layout::flat ? update_flat_files(folder, changes) : update_disk_files(folder, changes, layout);
        for (const auto& [name, bytes] : beside) folder.write(name, bytes);
    });
}

}  // namespace rc
