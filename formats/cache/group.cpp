#include "formats/cache/group.hpp"

#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"

namespace rc {

void split_group(ByteSpan data, size_t file_count, std::vector<ByteSpan>& files, Bytes& joined) {
    files.clear();
    if (file_count == 1) files.emplace_back(data);
    if (file_count <= 1) return;
    ByteReader in(data);
    const size_t stripes = in.take_last(1).read_u8();
    ByteReader sizes = in.take_last(stripes * file_count * 4);
    for (size_t stripe = 0; stripe < stripes; ++stripe) {
        i64 size = 0;
        for (size_t file = 0; file < file_count; ++file) {
            size += sizes.read_i32();
            if (size < 0) sizes.reject("a file has the size {}", size);
            files.push_back(in.read_bytes(static_cast<size_t>(size)));
        }
    }
    in.expect_done();
    if (stripes == 1) return;

    joined.clear();
    joined.reserve(data.size());  // Views into it stay valid as it grows.
    const std::vector<ByteSpan> pieces = std::exchange(files, {});
    for (size_t file = 0; file < file_count; ++file) {
        const size_t start = joined.size();
        for (size_t at = file; at < pieces.size(); at += file_count) {
            joined.insert(joined.end(), pieces[at].begin(), pieces[at].end());
        }
        files.push_back(ByteSpan(joined).subspan(start));
    }
}

Bytes join_group(std::span<const ByteSpan> files) {
    ByteWriter out;
    for (const ByteSpan file : files) out.write_bytes(file);
    if (files.size() > 1) {
        i64 previous = 0;
        for (const ByteSpan file : files) out.write_i32(std::ssize(file) - std::exchange(previous, std::ssize(file)));
        out.write_u8(1);
    }
    return out.take();
}

}  // namespace rc
