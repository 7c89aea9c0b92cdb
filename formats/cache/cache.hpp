#pragma once

#include <map>
#include <mutex>

#include "formats/cache/container.hpp"
#include "formats/cache/index.hpp"
#include "formats/cache/keys.hpp"
#include "formats/cache/store.hpp"

namespace rc {

enum class GroupState : u8 {
    ok,
    absent,  ///< Never downloaded, or only in an older version.
    damaged,
    missing_key,
    wrong_key,
};
RC_ENUM_NAMES(GroupState, "ok", "absent", "damaged", "missing_key", "wrong_key");

/// The outcome of reading a group. Reading into the same one again reuses its memory.
struct Group {
    Group() = default;
    Group(Group&&) = default;
    Group& operator=(Group&&) = default;

    GroupState state = GroupState::absent;
    /// Why the state is not `ok`. With `ok` it is empty, unless the version list of revision 317 misstates the group.
    std::string cause;
    /// The container as it is stored.
    Bytes stored;
    Compression compression = Compression::none;
    /// The key that opened it.
    std::optional<XteaKey> key;
    /// Decrypted and unpacked.
    Bytes data;
    /// The files of a group that stores them in stripes.
    Bytes joined;
    /// Views into either of those, in the order of the entry's files.
    std::vector<ByteSpan> files;

    bool ok() const { return state == GroupState::ok; }
    bool locked() const { return state == GroupState::missing_key || state == GroupState::wrong_key; }
};

/// A cache's groups unpack to far more than they could in the game. It is no Error, so that nothing records it as a
/// gap.
class CacheTooLarge : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

class Cache;

/// Another cache's contents, cut into other groups. It is thread safe.
class CacheView {
public:
    /// A part of a stored group that the view cannot take apart.
    struct Flaw {
        int index = 0;
        i32 group = 0;
        std::string cause;
    };

    CacheView() = default;
    CacheView(const CacheView&) = delete;
    CacheView& operator=(const CacheView&) = delete;
    virtual ~CacheView() = default;

    virtual const Cache& stored() const = 0;
    virtual void read(int index, const GroupEntry& entry, Group& out) const = 0;
    /// The index and the group that store one of the view's.
    virtual std::pair<int, i32> origin(int index, i32 group) const = 0;

    std::map<int, Index> indexes;
    std::map<int, std::string> damaged_tables;
    std::vector<Flaw> flaws;
};

/// A store with its indexes and keys. It only reads, and is thread safe.
class Cache {
public:
    /// Opens a folder or an archive in any layout. Without `keys`, key files in or beside it are used.
    static Cache open(const Path& path, const std::optional<Path>& keys = std::nullopt);
    /// A cache whose keys, if any, are in the tree.
    explicit Cache(FileTree tree);

    explicit Cache(std::unique_ptr<CacheView> view);

    /// Itself, or the cache that it is a view of. The next four are that one's.
    const Cache& stored() const { return view_ ? view_->stored() : *this; }
    const FileTree& tree() const { return *stored().tree_; }
    const Path& path() const { return tree().path(); }
    /// Where in the tree the store is: see StorePlace.
    const std::string& folder() const { return stored().folder_; }
    const Store& store() const { return *stored().store_; }
    /// Null unless it is one.
    const CacheView* view() const { return view_.get(); }
    /// The place of a group in the stored cache, and that as a message says it: "group 2/10".
    std::pair<int, i32> origin(int index, i32 group) const;
    std::string name_of(int index, i32 group) const;
    const Keys& keys() const { return keys_; }
    const std::map<int, Index>& indexes() const { return indexes_; }
    /// The cause, for each index whose table cannot be read.
    const std::map<int, std::string>& damaged_tables() const { return damaged_tables_; }
    /// What a user should know that stops nothing, such as a key file that was passed over.
    const std::vector<std::string>& notes() const { return notes_; }

    const Index* find(int index) const;
    const GroupEntry* find(int index, i32 group) const;
    /// Checks the group against its entry, and unpacks it. Bad data is an outcome, not an Error.
    void read(int index, const GroupEntry& entry, Group& out) const;
    Group read(int index, const GroupEntry& entry) const;

private:
    /// By how much the groups that were read so far exceed a usual growth.
    struct Excess {
        std::mutex mutex;
        std::map<std::pair<int, i32>, u64> by_group;
        u64 sum = 0;
    };

    Cache(FileTree tree, const std::optional<Path>& keys);
    void count_growth(int index, i32 group, size_t stored, size_t unpacked) const;
    void read_tables();
    void find_keys(const std::string& folder);
    void unpack(int index, const GroupEntry& entry, Group& out) const;
    bool unpack_with_keys(int index, const GroupEntry& entry, const Container& container, Group& out) const;

    std::unique_ptr<FileTree> tree_;
    std::string folder_;
    std::unique_ptr<Store> store_;
    std::unique_ptr<CacheView> view_;
    Keys keys_;
    std::map<int, Index> indexes_;
    std::map<int, std::string> damaged_tables_;
    std::vector<std::string> notes_;
    std::unique_ptr<Excess> excess_ = std::make_unique<Excess>();
};

/// The folders in which the game, RuneLite and the Bolt launcher keep their cache, whether or not they exist.
std::vector<Path> installed_cache_folders();
/// RC_CACHE if it is set, else the installed game's cache. Fails with advice if there is neither.
Path default_cache_path();

}  // namespace rc
