#include "formats/cache/jag_archive.hpp"

#include <algorithm>

#include "formats/cache/container.hpp"
#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/codec/compression.hpp"

namespace rc {
namespace {

constexpr size_t kEntryHeaderSize = 10;

Bytes inflated(ByteSpan packed, size_t size) {
    Bytes bytes(size);
    if (size > 0) bunzip2_headless(packed, bytes);
    return bytes;
}

Bytes joined_entries(std::span<const JagArchive::Entry> entries, bool compresses_each) {
    ByteWriter out;
    ByteWriter bodies;
    out.write_u16(std::ssize(entries));
    for (const JagArchive::Entry& entry : entries) {
        const Bytes body = compresses_each ? bzip2_headless(entry.bytes) : entry.bytes;
        out.write_i32(entry.name_hash);
        out.write_u24(std::ssize(entry.bytes));
        out.write_u24(std::ssize(body));
        bodies.write_bytes(body);
    }
    out.write_bytes(bodies.bytes());
    return out.take();
}

}  // namespace

JagArchive JagArchive::decode(ByteSpan stored) {
    ByteReader in(stored);
    const auto size = static_cast<size_t>(in.read_u24());
    const ByteSpan body = in.read_bytes(static_cast<size_t>(in.read_u24()));
    JagArchive archive{.is_compressed_whole = body.size() != size};
    const Bytes whole = archive.is_compressed_whole ? inflated(body, size) : Bytes();
    in = ByteReader(archive.is_compressed_whole ? ByteSpan(whole) : body);
    ByteReader headers = in.take(in.read_u16() * kEntryHeaderSize);
    for (size_t total = 0; !headers.done();) {
        const i32 hash = headers.read_i32();
        const auto entry_size = static_cast<size_t>(headers.read_u24());
        const ByteSpan packed = in.read_bytes(static_cast<size_t>(headers.read_u24()));
        total += entry_size;
        if (total > kMostGroupBytes) fail("its entries unpack to more than {} MiB", kMostGroupBytes >> 20);
        within(fmt::format("entry {}", archive.entries.size()), [&] {
            archive.entries.push_back(
                {hash, archive.is_compressed_whole ? copy_of(packed) : inflated(packed, entry_size)});
        });
    }
    return archive;
}

Bytes JagArchive::encode() const {
    Bytes body = joined_entries(entries, !is_compressed_whole);
    const size_t size = body.size();
    if (is_compressed_whole) body = bzip2_headless(body);
    // Two equal sizes are what marks the other form.
    if (is_compressed_whole && body.size() == size) return JagArchive{false, entries}.encode();
    ByteWriter out;
    out.write_u24(static_cast<i64>(size));
    out.write_u24(std::ssize(body));
    out.write_bytes(body);
    return out.take();
}

std::optional<size_t> JagArchive::position_of(i32 name_hash) const {
    const auto found = std::ranges::find(entries, name_hash, &Entry::name_hash);
    return found != entries.end() ? std::optional(static_cast<size_t>(found - entries.begin())) : std::nullopt;
}

ByteSpan JagArchive::find(std::string_view name) const {
    const auto position = position_of(entry_hash(name));
    return position ? ByteSpan(entries[*position].bytes) : ByteSpan();
}

Bytes& JagArchive::entry(i32 name_hash) {
    const auto position = position_of(name_hash);
    return position ? entries[*position].bytes : entries.emplace_back(Entry{name_hash}).bytes;
}

}  // namespace rc
