#include "formats/cache/cache.hpp"

#include <algorithm>

#include "formats/cache/group.hpp"
#include "formats/cache/jag_files.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/files/input_guard.hpp"

namespace rc {
namespace {

namespace fs = std::filesystem;

bool unpacks(const Container& container, const XteaKey* key, Bytes& out) {
    try {
        container.unpack(key, out);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Cache Cache::open(const Path& path, const std::optional<Path>& keys) {
    std::error_code error;
    const bool exists = fs::exists(path, error);
    if (error) fail("{}: cannot open: {}", path.string(), error.message());
    if (!exists) fail("{}: there is no such cache", path.string());
    // One of a cache's files stands for its folder.
    const bool is_member = fs::is_regular_file(path) && is_store_file(path.filename());
    return {FileTree(is_member ? fs::absolute(path).parent_path() : path), keys};
}

Cache::Cache(FileTree tree) : Cache(std::move(tree), std::nullopt) {}

Cache::Cache(std::unique_ptr<CacheView> view)
    : view_(std::move(view)), indexes_(view_->indexes), damaged_tables_(view_->damaged_tables) {
    for (const CacheView::Flaw& flaw : view_->flaws)
        notes_.push_back(fmt::format("{}: {}", stored().name_of(flaw.index, flaw.group), flaw.cause));
}

Cache::Cache(FileTree tree, const std::optional<Path>& keys) : tree_(std::make_unique<FileTree>(std::move(tree))) {
    const StorePlace place = find_store(*tree_);
    guard_inputs(path() / place.folder, is_store_file);
    folder_ = place.folder;
    store_ = open_store(*tree_, place);
    read_tables();
    if (keys) {
        keys_.load(*keys);
    } else if (const Index* maps = find(kMapIndex); maps != nullptr && maps->named) {
        find_keys(place.folder);
    }
}

void Cache::read_tables() {
    if (store_->layout() == Layout::jag) {
        indexes_ = jag::read_tables(*store_);
        return;
    }
    Bytes stored;
    Bytes plain;
    for (int index = 0; index < kTableIndex; ++index) {
        try {
            if (!store_->read(kTableIndex, index, stored)) continue;
            Container::parse(stored).unpack(nullptr, plain);
            count_growth(kTableIndex, index, stored.size(), plain.size());
            indexes_[index] = Index::decode(plain);
        } catch (const Error& error) {
            damaged_tables_[index] = error.what();
        }
    }
    if (indexes_.empty() && damaged_tables_.empty()) fail("{}: the cache has no indexes", path().string());
}

void Cache::count_growth(int index, i32 group, size_t stored, size_t unpacked) const {
    constexpr u64 kUsualGrowth = 32;
    constexpr u64 kMostExcess = u64{1} << 30;
    if (unpacked <= stored * kUsualGrowth) return;
    const std::scoped_lock lock(excess_->mutex);
    const auto [entry, is_new] = excess_->by_group.try_emplace({index, group}, unpacked - stored * kUsualGrowth);
    excess_->sum += is_new ? entry->second : 0;
    if (excess_->sum <= kMostExcess) return;
    throw CacheTooLarge(
        fmt::format("{}: its groups unpack to more than the limit, which is {} times their size and 1 GiB",
                    path().string(), kUsualGrowth));
}

void Cache::find_keys(const std::string& folder) {
    const auto try_loading = [&](auto&&... source) {
        try {
            Keys more;
            more.load(source...);
            keys_.add(std::move(more));
        } catch (const Error& error) {
            notes_.push_back(fmt::format("passed over a key file: {}", error.what()));
        }
    };
    std::vector<Path> folders;
    if (fs::is_directory(path())) {
        const Path inside = fs::canonical(path() / folder);
        folders = {inside, inside.parent_path()};
    } else {
        for (const std::string& name : tree_->names()) {
            if (Keys::is_usual_json(name)) try_loading(*tree_, name);
        }
        if (fs::exists(path())) folders = {fs::absolute(path()).parent_path()};
    }
    for (const Path& nearest : folders) {
        if (!keys_.sources().empty()) break;
        for (const Path& file : Keys::files_in(nearest)) try_loading(file);
    }
}

std::pair<int, i32> Cache::origin(int index, i32 group) const {
    return view_ ? view_->origin(index, group) : std::pair(index, group);
}

std::string Cache::name_of(int index, i32 group) const {
    const auto [stored_index, stored_group] = origin(index, group);
    return fmt::format("group {}/{}", stored_index, stored_group);
}

const Index* Cache::find(int index) const {
    const auto found = indexes_.find(index);
    return found != indexes_.end() ? &found->second : nullptr;
}

const GroupEntry* Cache::find(int index, i32 group) const {
    const Index* table = find(index);
    return table != nullptr ? table->find(group) : nullptr;
}

Group Cache::read(int index, const GroupEntry& entry) const {
    Group group;
    read(index, entry, group);
    return group;
}

void Cache::read(int index, const GroupEntry& entry, Group& out) const {
    out.state = GroupState::ok;
    out.cause.clear();
    out.key.reset();
    if (view_) return view_->read(index, entry, out);
    try {
        if (store_->read(index, entry.id, out.stored)) {
            unpack(index, entry, out);
        } else {
            out.state = GroupState::absent;
            out.cause = "it was never downloaded";
            out.stored.clear();
        }
    } catch (const Error& error) {
        out.state = GroupState::damaged;
        out.cause = error.what();
    }
    if (out.ok()) return;
    out.files.clear();
    const bool was_unexpected = out.state == GroupState::damaged || !out.stored.empty();
    if (was_unexpected && !out.locked()) store_->expect_unchanged(index, entry.id);
}

void Cache::unpack(int index, const GroupEntry& entry, Group& out) const {
    if (store_->layout() == Layout::jag) {
        jag::unpack(index, entry, out);
        return count_growth(index, entry.id, out.stored.size(), out.data.size());
    }
    const Index& table = indexes_.at(index);
    const Container container = Container::parse(out.stored);
    out.compression = container.compression;
    if (const u32 crc = crc32_of(container.body); crc != entry.crc) {
        // The game leaves an old version in place until it next needs the group.
        if (!container.has_other_version(entry.version) || !unpacks(container, nullptr, out.data)) {
            fail("its CRC is {:08x}, expected {:08x}", crc, entry.crc);
        }
        out.state = GroupState::absent;
        out.cause = "only another version of it was downloaded";
        return;
    }
    if (index == kMapIndex && table.named) {
        if (!unpack_with_keys(index, entry, container, out)) return;
    } else {
        container.unpack(nullptr, out.data);
    }
    count_growth(index, entry.id, out.stored.size(), out.data.size());
    if (table.has_data_crcs && crc32_of(out.data) != entry.data_crc) {
        fail("its unpacked CRC is {:08x}, expected {:08x}", crc32_of(out.data), entry.data_crc);
    }
    split_group(out.data, entry.files.size(), out.files, out.joined);
}

/// Nothing marks a group as encrypted. One whose CRC is right but which does not unpack must be.
bool Cache::unpack_with_keys(int index, const GroupEntry& entry, const Container& container, Group& out) const {
    const std::vector<XteaKey> candidates = keys_.candidates(index, entry);
    for (const XteaKey& key : candidates) {
        if (!unpacks(container, &key, out.data)) continue;
        out.key = key;
        return true;
    }
    if (unpacks(container, nullptr, out.data)) return true;
    out.state = candidates.empty() ? GroupState::missing_key : GroupState::wrong_key;
    if (!candidates.empty()) {
        out.cause = "it is encrypted, and its key is wrong; keys belong to one build";
    } else {
        out.cause = keys_.sources().empty() ? "it is encrypted, and no key file was found; give one with --keys"
                                            : "it is encrypted, and the key file lacks its key";
    }
    return false;
}

}  // namespace rc
