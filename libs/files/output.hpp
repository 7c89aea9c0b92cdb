#pragma once

// Outputs appear whole or not at all. Until `commit`, whatever had the name stays as it was. None replaces an input:
// see InputGuard.

#include <functional>

#include "libs/base/function_ref.hpp"
#include "libs/files/input.hpp"

namespace rc {

class OutputFile {
public:
    /// Makes missing parent folders. A device or pipe, such as /dev/stdout, is written directly.
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(ByteSpan bytes);
    void write(std::string_view text) { write(bytes_of(text)); }
    /// Replaces bytes that were written before.
    void overwrite(u64 offset, ByteSpan bytes);
    u64 size() const { return size_; }
    void commit();

private:
    void flush();

    Path path_;
    Path target_;
    Path staging_;
    int descriptor_ = -1;
    u64 size_ = 0;
    u64 synced_ = 0;
    Bytes buffer_;
};

/// Files are staged in a hidden folder, then moved into place. Other files in the folder stay. Runs that write to one
/// folder take turns.
class OutputFolder {
public:
    explicit OutputFolder(const Path& path);
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    ~OutputFolder();

    /// Thread safe. `name` is relative and stays inside the folder.
    void write(const Path& name, ByteSpan bytes) const;
    /// The same for the contents of another file.
    void copy(const Path& name, const Path& from) const;
    /// Replaces or adds to the bytes of a file that is staged, or starts one.
    void write_at(const Path& name, u64 offset, ByteSpan bytes) const;
    /// Where a file of that name is staged, for writing it in pieces.
    Path staged(const Path& name) const;
    /// Earlier files for which `is_stale(relative path)` holds are removed, unless they were written again. With it,
    /// nothing is written or removed through a link to another folder.
    void commit(const std::function<bool(const Path&)>& is_stale = {});

private:
    void fill(const Path& name, int flags, FunctionRef<void(int descriptor)> write) const;

    Path path_;
    Path staging_;
    /// It is -1 while the folder does not exist.
    int lock_ = -1;
};

void write_file(const Path& path, ByteSpan bytes);

}  // namespace rc
