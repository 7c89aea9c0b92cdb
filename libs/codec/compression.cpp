#include "libs/codec/compression.hpp"

#include <array>
#include <memory>
#include <new>

#include <bzlib.h>
#include <libdeflate.h>
#include <lz4.h>

#include "libs/base/error.hpp"

namespace rc {
namespace {

constexpr size_t kBzip2MagicSize = 4;
constexpr size_t kMostGzipFileBytes = size_t{256} << 20;

// bzip2's interface takes mutable pointers even for what it only reads.
char* bzip2_pointer(const void* data) {
    return const_cast<char*>(static_cast<const char*>(data));
}

libdeflate_decompressor* decompressor() {
    thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> own(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!own) throw std::bad_alloc();
    return own.get();
}

}  // namespace

Bytes gzip(ByteSpan bytes) {
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Bytes packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()));
    const u8* data = bytes.empty() ? packed.data() : bytes.data();  // Never null.
    packed.resize(libdeflate_gzip_compress(compressor.get(), data, bytes.size(), packed.data(), packed.size()));
    packed.shrink_to_fit();
    return packed;
}

size_t gunzip_start(ByteSpan packed, Bytes& out, size_t most_size) {
    for (size_t room = packed.size() * 4 + 64;; room *= 4) {
        out.resize(std::min(room, most_size));
        size_t taken = 0;
        size_t size = 0;
        const auto result = libdeflate_gzip_decompress_ex(decompressor(), packed.data(), packed.size(), out.data(),
                                                          out.size(), &taken, &size);
        if (result == LIBDEFLATE_SUCCESS) {
            out.resize(size);
            return taken;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) fail("the gzip data is invalid");
        if (room >= most_size) fail("the gzip data unpacks to more than the limit of {} MiB", most_size >> 20);
    }
}

void gunzip(ByteSpan packed, std::span<u8> out) {
    const auto result =
        libdeflate_gzip_decompress(decompressor(), packed.data(), packed.size(), out.data(), out.size(), nullptr);
    if (result == LIBDEFLATE_BAD_DATA) fail("the gzip data is invalid");
    if (result != LIBDEFLATE_SUCCESS) fail("the gzip data does not hold the declared {} bytes", out.size());
}

bool is_gzip(ByteSpan bytes) {
    return text_of(bytes).starts_with("\x1F\x8B");
}

Bytes gunzip_file(ByteSpan packed) {
    if (packed.size() < 18) fail("the gzip data is cut short");
    size_t size = 0;
    for (size_t i = 1; i <= 4; ++i) size = size << 8 | packed[packed.size() - i];
    if (size > packed.size() * kDeflateMostGrowth) fail("the gzip data is cut short or invalid");
    if (size > kMostGzipFileBytes)
        fail("the gzip data is cut short, or unpacks to more than the limit of {} MiB", kMostGzipFileBytes >> 20);
    Bytes bytes(size);
    gunzip(packed, bytes);
    return bytes;
}

Bytes bzip2_headless(ByteSpan bytes) {
    Bytes packed(bytes.size() + bytes.size() / 100 + 600);
    auto size = static_cast<unsigned>(packed.size());
    const int result = BZ2_bzBuffToBuffCompress(bzip2_pointer(packed.data()), &size,
                                                bzip2_pointer(bytes.empty() ? packed.data() : bytes.data()),
                                                static_cast<unsigned>(bytes.size()), 1, 0, 0);
    if (result != BZ_OK) fail("bzip2 failed with code {}", result);
    return copy_of(ByteSpan(packed).subspan(kBzip2MagicSize, size - kBzip2MagicSize));
}

void bunzip2_headless(ByteSpan packed, std::span<u8> out) {
    bz_stream stream{};
    if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
    stream.next_out = bzip2_pointer(out.data());
    stream.avail_out = static_cast<unsigned>(out.size());
    int result = BZ_OK;
    for (const ByteSpan part : {bytes_of("BZh1"), packed}) {
        stream.next_in = bzip2_pointer(part.data());
        stream.avail_in = static_cast<unsigned>(part.size());
        if (result == BZ_OK) result = BZ2_bzDecompress(&stream);
    }
    const bool filled = stream.avail_out == 0;
    BZ2_bzDecompressEnd(&stream);
    if (result < 0) fail("the bzip2 data is invalid");
    if (result != BZ_STREAM_END || !filled) fail("the bzip2 data does not hold the declared {} bytes", out.size());
}

Bytes lz4_compress(ByteSpan bytes) {
    if (bytes.size() > LZ4_MAX_INPUT_SIZE) fail("{} bytes are too many for one LZ4 block", bytes.size());
    const int size = static_cast<int>(bytes.size());
    const int bound = LZ4_compressBound(size);
    const auto packed = std::make_unique_for_overwrite<char[]>(static_cast<size_t>(bound));
    const int packed_size = LZ4_compress_default(text_of(bytes).data(), packed.get(), size, bound);
    return {packed.get(), packed.get() + packed_size};
}

void lz4_decompress(ByteSpan packed, std::span<u8> out) {
    const int size = LZ4_decompress_safe(text_of(packed).data(), reinterpret_cast<char*>(out.data()),
                                         static_cast<int>(packed.size()), static_cast<int>(out.size()));
    if (size < 0 || static_cast<size_t>(size) != out.size()) fail("the LZ4 data is invalid");
}

}  // namespace rc
