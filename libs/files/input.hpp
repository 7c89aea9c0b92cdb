#pragma once

#include <filesystem>
#include <string>

#include "libs/base/bytes.hpp"

namespace rc {

using Path = std::filesystem::path;

/// Fails with the path, what was being done, and the text of `errno`.
[[noreturn]] void fail_on_file(const Path& path, std::string_view doing);

/// An open file, read at any offset and from any thread. If it shrinks meanwhile, reads come up short.
class InputFile {
public:
    explicit InputFile(Path path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    /// As it was when opened.
    u64 size() const { return size_; }
    int descriptor() const { return descriptor_; }
    /// Gives the number of bytes read, which is less than asked only at the end of the file.
    size_t read_at(u64 offset, std::span<u8> out) const;

private:
    Path path_;
    int descriptor_;
    u64 size_ = 0;
};

/// A file mapped into memory, read only.
class MappedFile {
public:
    explicit MappedFile(const Path& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    ByteSpan bytes() const { return bytes_; }

private:
    ByteSpan bytes_;
};

/// Both are false for a path that cannot be looked at. Reading it then says why.
bool is_there(const Path& path);
bool is_folder(const Path& path);

/// Reads pipes too.
Bytes read_file(const Path& path);
/// Reads a file that a person may have saved: see decode_text.
std::string read_text_file(const Path& path);

/// All files under a folder, through at most `most_depth` subfolders, sorted. Hidden files and folders are left out.
/// Links are followed, except to a folder that is listed already.
std::vector<Path> files_under(const Path& folder, int most_depth = 32);

}  // namespace rc
