#pragma once

// Each layout's reader and writer, for this folder's own use.

#include "formats/cache/live_store.hpp"
#include "libs/files/output.hpp"

namespace rc {

inline constexpr std::string_view kDiskDataFile = "main_file_cache.dat2";
inline constexpr std::string_view kJagDataFile = "main_file_cache.dat";
inline constexpr std::string_view kDiskIndexFile = "main_file_cache.idx";
inline constexpr std::string_view kFlatcacheEnding = ".flatcache";

/// The disk and jag layouts are nearly one, and share their code.
constexpr std::string_view data_file_of(Layout layout) {
    return layout == Layout::jag ? kJagDataFile : kDiskDataFile;
}

std::unique_ptr<Store> open_disk_store(const FileTree& tree, const StorePlace& place);
std::unique_ptr<Store> open_flat_store(const FileTree& tree, const std::string& folder);
std::unique_ptr<Store> open_flatcache_store(const FileTree& tree, const std::string& folder);

/// These two change a store that is staged in the folder. A container without bytes is removed.
void update_disk_files(const OutputFolder& folder, const Containers& changes, Layout layout);
void update_flat_files(const OutputFolder& folder, const Containers& changes);

FileMap disk_files(const Containers& containers, Layout layout);
FileMap flat_files(const Containers& containers);
FileMap flatcache_files(const Containers& containers);

}  // namespace rc
