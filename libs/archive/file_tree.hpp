#pragma once

#include <map>
#include <memory>

#include "libs/files/input.hpp"

namespace rc {

/// One file of a FileTree, read at any offset and from any thread.
class TreeFile {
public:
    explicit TreeFile(const Path& path) : file_(std::make_unique<InputFile>(path)) {}
    explicit TreeFile(ByteSpan bytes) : bytes_(bytes) {}

    u64 size() const { return file_ ? file_->size() : bytes_.size(); }
    /// Gives the number of bytes read, which is less than asked only at the end of the file.
    size_t read_at(u64 offset, std::span<u8> out) const;

private:
    std::unique_ptr<InputFile> file_;
    ByteSpan bytes_;
};

/// The files of a folder, or of a zip or tar archive (which is unpacked into memory), by relative name.
class FileTree {
public:
    /// Keeps a wrong path, such as a home folder, from starting a search of the whole disk.
    static constexpr int kMostFolderDepth = 3;

    explicit FileTree(Path path);
    /// A tree that exists only in memory.
    FileTree(Path name, std::map<std::string, Bytes> files);

    const Path& path() const { return path_; }
    /// False if its files are in memory.
    bool is_folder() const { return unpacked_.empty(); }
    /// Sorted, with '/' between folders. Hidden files are left out.
    const std::vector<std::string>& names() const { return names_; }
    bool contains(std::string_view name) const;
    /// The file must not outlive the tree.
    TreeFile open(const std::string& name) const;
    Bytes read(const std::string& name) const;
    /// The file's name for a message.
    std::string describe(std::string_view name) const { return (path_ / name).string(); }

private:
    Path path_;
    std::vector<std::string> names_;
    std::map<std::string, Bytes> unpacked_;
};

}  // namespace rc
