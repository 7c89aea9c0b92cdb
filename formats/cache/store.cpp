#include "formats/cache/store.hpp"

#include <algorithm>
#include <set>

#include "formats/cache/layouts.hpp"
#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

bool is_numbered(std::string_view name, std::string_view ending) {
    return name.ends_with(ending) && parse_unsigned(name.substr(0, name.size() - ending.size()));
}

/// The place of the cache that this file marks, if it marks one.
std::optional<StorePlace> place_marked_by(std::string_view name) {
    const std::string_view folder = name.substr(0, name.rfind('/') + 1);
    const std::string_view file = name.substr(folder.size());
    if (file == kDiskDataFile) return StorePlace{Layout::disk, std::string(folder)};
    if (file == kJagDataFile) return StorePlace{Layout::jag, std::string(folder)};
    if (is_numbered(file, kFlatcacheEnding)) return StorePlace{Layout::flatcache, std::string(folder)};
    if (is_numbered(file, ".dat") && (folder == "255/" || folder.ends_with("/255/"))) {
        return StorePlace{Layout::flat, std::string(folder.substr(0, folder.size() - 4))};
    }
    return std::nullopt;
}

}  // namespace

StorePlace find_store(const FileTree& tree) {
    std::map<i64, std::map<std::string, std::set<Layout>>> by_depth;
    for (const std::string& name : tree.names()) {
        if (const auto place = place_marked_by(name)) {
            by_depth[std::ranges::count(place->folder, '/')][place->folder].insert(place->layout);
        }
    }
    if (by_depth.empty()) {
        fail("{}: holds no cache: expected {} or .dat, a folder 255 of .dat files, or {} files", tree.path().string(),
             kDiskDataFile, kFlatcacheEnding);
    }
    const auto& nearest = by_depth.begin()->second;
    const auto& [folder, layouts] = *nearest.begin();
    if (nearest.size() > 1) {
        fail("{}: holds several caches, such as {} and {}; name one", tree.path().string(), folder,
             nearest.rbegin()->first);
    }
    return {*layouts.begin(), folder};
}

std::unique_ptr<Store> open_store(const FileTree& tree, const StorePlace& place) {
    if (place.layout == Layout::disk || place.layout == Layout::jag) return open_disk_store(tree, place);
    return place.layout == Layout::flat ? open_flat_store(tree, place.folder)
                                        : open_flatcache_store(tree, place.folder);
}

FileMap store_files(const Containers& containers, Layout layout) {
    if (layout == Layout::disk || layout == Layout::jag) return disk_files(containers, layout);
    return layout == Layout::flat ? flat_files(containers) : flatcache_files(containers);
}

bool is_file_of(Layout layout, std::string_view name) {
    // As we would write the number: "007" and "2024" are somebody else's.
    const auto is_number = [](std::string_view text, u64 most) {
        return parse_unsigned(text).value_or(UINT64_MAX) <= most &&
               (text.size() == 1 || (text.front() >= '1' && text.front() <= '9'));
    };
    const auto is_number_then = [&](std::string_view text, std::string_view ending, u64 most) {
        return text.ends_with(ending) && is_number(text.substr(0, text.size() - ending.size()), most);
    };
    if (layout == Layout::flatcache) return is_number_then(name, kFlatcacheEnding, UINT8_MAX);
    if (layout == Layout::flat) {
        const size_t slash = name.find('/');
        return slash != std::string_view::npos && is_number(name.substr(0, slash), UINT8_MAX) &&
               is_number_then(name.substr(slash + 1), ".dat", INT64_MAX);
    }
    return name == data_file_of(layout) ||
           (name.starts_with(kDiskIndexFile) && is_number(name.substr(kDiskIndexFile.size()), UINT8_MAX));
}

bool is_store_file(const Path& name) {
    return std::ranges::any_of(std::array{Layout::flat, Layout::disk, Layout::flatcache, Layout::jag},
                               [&](Layout layout) { return is_file_of(layout, name.native()); });
}

}  // namespace rc
