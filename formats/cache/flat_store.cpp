// OpenRS2's layout: a file for each container.

#include "formats/cache/index.hpp"
#include "formats/cache/layouts.hpp"
#include "libs/base/error.hpp"

namespace rc {
namespace {

std::string file_name(int index, i32 group) {
    return fmt::format("{}/{}.dat", index, group);
}

class FlatStore final : public LiveStore {
public:
    FlatStore(const FileTree& tree, std::string folder) : LiveStore(tree), folder_(std::move(folder)) {}

    Layout layout() const override { return Layout::flat; }

    bool read(int index, i32 group, Bytes& out) const override {
        const std::string name = folder_ + file_name(index, group);
        if (!tree().contains(name)) return false;
        out = tree().read(name);
        return true;
    }

private:
    std::vector<std::string> files_of(int index, i32 group) const override {
        return {folder_ + file_name(index, group), folder_ + file_name(kTableIndex, index)};
    }

    std::string folder_;
};

}  // namespace

std::unique_ptr<Store> open_flat_store(const FileTree& tree, const std::string& folder) {
    return std::make_unique<FlatStore>(tree, folder);
}

void update_flat_files(const OutputFolder& folder, const Containers& changes) {
    for (const auto& [name, bytes] : flat_files(changes))
        bytes.empty() ? void(std::filesystem::remove(folder.staged(name))) : folder.write(name, bytes);
}

FileMap flat_files(const Containers& containers) {
    FileMap files;
    for (const auto& [place, container] : containers) files[file_name(place.first, place.second)] = container;
    return files;
}

}  // namespace rc
