#pragma once

// A store holds containers by index and group, in one of four layouts.

#include <map>
#include <memory>

#include "libs/archive/file_tree.hpp"
#include "libs/base/fields.hpp"

namespace rc {

enum class Layout : u8 {
    disk,       ///< main_file_cache.dat2 and .idxN, as the game keeps them.
    flat,       ///< OpenRS2's INDEX/GROUP.dat.
    flatcache,  ///< RuneLite's INDEX.flatcache text.
    jag,        ///< main_file_cache.dat and .idxN, which revision 317 has and no other build.
};
RC_ENUM_NAMES(Layout, "disk", "flat", "flatcache", "jag");

/// Reads only, and is thread safe.
class Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    virtual ~Store() = default;

    virtual Layout layout() const = 0;
    /// Replaces `out` with a stored container. Gives false if the store lacks it, and fails if the store is damaged.
    virtual bool read(int index, i32 group, Bytes& out) const = 0;
    /// For the jag layout, whose tables may lack some. In rising order.
    virtual std::vector<i32> stored_groups(int /*index*/) const { return {}; }
    /// Throws CacheChanged if the group's files were written to or removed since the store was opened. That cannot
    /// disturb a store that has read them whole.
    virtual void expect_unchanged(int /*index*/, i32 /*group*/) const {}
};

/// Where in a tree a cache is.
struct StorePlace {
    Layout layout = Layout::disk;
    /// Empty, or a folder's name with a '/' at its end.
    std::string folder;
};

/// Finds the cache nearest to the tree's top. Fails if there is none, or if several are equally near.
StorePlace find_store(const FileTree& tree);
/// The tree must outlive the store.
std::unique_ptr<Store> open_store(const FileTree& tree, const StorePlace& place);

/// A whole store in memory, by index and group.
using Containers = std::map<std::pair<int, i32>, Bytes>;
/// Files by relative name.
using FileMap = std::map<std::string, Bytes>;

FileMap store_files(const Containers& containers, Layout layout);
/// Whether some layout gives a file this relative name.
bool is_store_file(const Path& name);
bool is_file_of(Layout layout, std::string_view name);

}  // namespace rc
