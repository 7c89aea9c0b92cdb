#include "formats/interchange/glb_file.hpp"

#include "libs/base/error.hpp"

namespace rc {
namespace {

constexpr u32 kMagic = 0x46546C67;
constexpr u32 kJsonChunk = 0x4E4F534A;
constexpr u32 kBinaryChunk = 0x004E4942;

size_t padding_of(u64 size) {
    return (4 - size % 4) % 4;
}

}  // namespace

GlbFile::Spool::Spool() : file_(std::tmpfile(), std::fclose) {
    if (!file_) fail("cannot make a temporary file");
}

void GlbFile::Spool::write(ByteSpan bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_.get()) != 1)
        fail("cannot write a temporary file; is the disk full?");
    size_ += bytes.size();
}

void GlbFile::Spool::copy_to(OutputFile& out) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail("cannot write a temporary file; is the disk full?");
    Bytes block(size_t{1} << 16);
    for (u64 left = size_; left > 0;) {
        const size_t size = std::fread(block.data(), 1, block.size(), file_.get());
        if (size == 0) fail("cannot read a temporary file");
        out.write(ByteSpan(block).first(size));
        left -= size;
    }
}

size_t GlbFile::add(const std::string& list, const Fill& fill) {
    JsonWriter out;
    out.object([&] { fill(out); });
    Spool& spool = lists_[list];
    if (spool.entries > 0) spool.write(bytes_of(","));
    spool.write(bytes_of(out.text()));
    return spool.entries++;
}

size_t GlbFile::add_view(ByteSpan bytes, int target) {
    const u64 offset = buffer_.size();
    if (offset + bytes.size() > UINT32_MAX) fail("a glTF file holds at most 4 GB; choose fewer squares or seqs");
    buffer_.write(bytes);
    buffer_.write(Bytes(padding_of(bytes.size())));
    return add("bufferViews", [&](JsonWriter& out) {
        out.field("buffer", 0);
        out.field("byteOffset", offset);
        out.field("byteLength", bytes.size());
        if (target != 0) out.field("target", target);
    });
}

u64 GlbFile::write(const Path& path) {
    if (buffer_.size() > 0) add("buffers", [&](JsonWriter& out) { out.field("byteLength", buffer_.size()); });
    OutputFile out(path);
    std::string head = R"({"asset":{"version":"2.0","generator":"rc-tools"},"scene":0)";
    if (!extension_.empty()) head += fmt::format(R"(,"extensionsUsed":["{}"])", extension_);
    const auto opening = [](const std::string& name) { return fmt::format(R"(,"{}":[)", name); };
    u64 json_size = head.size() + 1;
    for (const auto& [name, spool] : lists_) json_size += opening(name).size() + spool.size() + 1;
    const std::string end = "}" + std::string(padding_of(json_size), ' ');
    json_size += end.size() - 1;
    const u64 size = 20 + json_size + (buffer_.size() > 0 ? 8 + buffer_.size() : 0);
    if (size > UINT32_MAX) fail("a glTF file holds at most 4 GB; choose fewer squares or seqs");

    out.write(memory_of(std::vector{kMagic, u32{2}, static_cast<u32>(size), static_cast<u32>(json_size), kJsonChunk}));
    out.write(head);
    for (auto& [name, spool] : lists_) {
        out.write(opening(name));
        spool.copy_to(out);
        out.write("]");
    }
    out.write(end);
    if (buffer_.size() > 0) {
        out.write(memory_of(std::vector{static_cast<u32>(buffer_.size()), kBinaryChunk}));
        buffer_.copy_to(out);
    }
    out.commit();
    return size;
}

}  // namespace rc
