#include "formats/cache/container.hpp"

#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/codec/compression.hpp"

namespace rc {
namespace {

/// The method and the stored length, which are never encrypted.
constexpr size_t kHeaderSize = 5;

/// Tells encrypted or damaged data from the real thing before its declared size is believed.
bool starts_like(Compression compression, ByteSpan packed) {
    if (compression == Compression::gzip) return is_gzip(packed);
    return text_of(packed).starts_with("1AY&SY") ||
           text_of(packed).starts_with("\x17rE8P\x90");  // A block, or the end.
}

}  // namespace

Container Container::parse(ByteSpan stored) {
    ByteReader in(stored);
    const u8 method = in.read_u8();
    if (method > static_cast<u8>(Compression::gzip)) fail("the compression method is {}, expected 0, 1 or 2", method);
    const size_t length = size_t{in.read_u32()} + (method == 0 ? 0 : 4);
    if (length > in.remaining()) fail("the container declares {} bytes, but has {}", length, in.remaining());
    const size_t extra = in.remaining() - length;
    if (extra != 0 && extra != 2 && extra != 4) fail("{} bytes follow the container, expected 0, 2 or 4", extra);
    return {static_cast<Compression>(method), stored.first(kHeaderSize + length), stored.last(extra)};
}

bool Container::has_other_version(i32 expected) const {
    ByteReader in(version);
    if (version.size() == 2) return in.read_u16() != static_cast<u16>(expected);
    return version.size() == 4 && in.read_i32() != expected;
}

void Container::unpack(const XteaKey* key, Bytes& out) const {
    ByteSpan payload = body.subspan(kHeaderSize);
    Bytes decrypted;
    if (key != nullptr) {
        decrypted = copy_of(payload);
        xtea_decrypt(decrypted, *key);
        payload = decrypted;
    }
    if (compression == Compression::none) return out.assign(payload.begin(), payload.end());
    ByteReader in(payload);
    const size_t size = in.read_u32();
    const ByteSpan packed = in.read_rest();
    if (!starts_like(compression, packed)) fail("the data does not start as {} does", name_of(compression));
    const bool is_gzipped = compression == Compression::gzip;
    if (size > kMostGroupBytes || (is_gzipped && size > packed.size() * kDeflateMostGrowth)) {
        fail("{} stored bytes declare that they unpack to {}, which is over the limit", packed.size(), size);
    }
    out.resize(size);
    is_gzipped ? gunzip(packed, out) : bunzip2_headless(packed, out);
}

Bytes pack_container(ByteSpan data, Compression compression, const XteaKey* key) {
    ByteWriter out;
    out.write_u8(static_cast<u8>(compression));
    if (compression == Compression::none) {
        out.write_u32(std::ssize(data));
        out.write_bytes(data);
    } else {
        const Bytes packed = compression == Compression::gzip ? gzip(data) : bzip2_headless(data);
        out.write_u32(std::ssize(packed));
        out.write_u32(std::ssize(data));
        out.write_bytes(packed);
    }
    Bytes bytes = out.take();
    if (key != nullptr) xtea_encrypt(std::span(bytes).subspan(kHeaderSize), *key);
    return bytes;
}

}  // namespace rc
