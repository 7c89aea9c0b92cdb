#pragma once

// The binary glTF container. Its lists and its buffer wait in temporary files, so a file of any size needs little
// memory. That is also why no glTF library writes it: they all hold the whole document.

#include <cstdio>
#include <map>

#include "libs/files/output.hpp"
#include "libs/json/writer.hpp"

namespace rc {

class GlbFile {
public:
    using Fill = std::function<void(JsonWriter&)>;

    /// Adds an object to a top-level list, such as "nodes", and gives its index.
    size_t add(const std::string& list, const Fill& fill);
    /// Adds bytes to the buffer, and gives the index of their buffer view. `target` is 0 for none.
    size_t add_view(ByteSpan bytes, int target = 0);
    void use_extension(std::string name) { extension_ = std::move(name); }

    /// Gives the file's size.
    u64 write(const Path& path);

private:
    class Spool {
    public:
        Spool();
        void write(ByteSpan bytes);
        void copy_to(OutputFile& out);
        u64 size() const { return size_; }

        size_t entries = 0;

    private:
        std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
        u64 size_ = 0;
    };

    std::map<std::string, Spool> lists_;
    Spool buffer_;
    std::string extension_;
};

}  // namespace rc
