#pragma once

#include <chrono>
#include <stdexcept>

#include "formats/cache/store.hpp"

namespace rc {

/// Another program changed a cache's files under a reader. It is no Error, so that nothing records it as a gap.
class CacheChanged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A store that reads its files as it goes, while the game may be writing to them. A group that matches its CRC is
/// right whatever else changed, so only one that does not needs to be looked into.
class LiveStore : public Store {
public:
    explicit LiveStore(const FileTree& tree) : tree_(tree) {}

    void expect_unchanged(int index, i32 group) const override;

protected:
    const FileTree& tree() const { return tree_; }

private:
    /// By their names in the tree.
    virtual std::vector<std::string> files_of(int index, i32 group) const = 0;

    const FileTree& tree_;
    std::chrono::system_clock::time_point opened_ = std::chrono::system_clock::now();
};

}  // namespace rc
