// OpenRS2's layout: a file for each container.

#include "formats/cache/layouts.hpp"
#include "libs/base/error.hpp"

namespace rc {
namespace {

std::string file_name(int index, i32 group) {
    return fmt::format("{}/{}.dat", index, group);
}

class FlatStore final : public Store {
public:
    FlatStore(const FileTree& tree, std::string folder) : tree_(tree), folder_(std::move(folder)) {}

    Layout layout() const override { return Layout::flat; }

    bool read(int index, i32 group, Bytes& out) const override {
        const std::string name = folder_ + file_name(index, group);
        if (!tree_.contains(name)) return false;
        out = tree_.read(name);
        return true;
    }

private:
    const FileTree& tree_;
    std::string folder_;
};

}  // namespace

std::unique_ptr<Store> open_flat_store(const FileTree& tree, const std::string& folder) {
    return std::make_unique<FlatStore>(tree, folder);
}

FileMap flat_files(const Containers& containers) {
    FileMap files;
    for (const auto& [place, container] : containers) files[file_name(place.first, place.second)] = container;
    return files;
}

}  // namespace rc
