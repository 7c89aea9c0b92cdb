#pragma once

// Whole-buffer compression. Decompressors take untrusted input, fill `out` exactly or fail, and are thread safe.

#include "libs/base/bytes.hpp"

namespace rc {

Bytes gzip(ByteSpan bytes);
void gunzip(ByteSpan packed, std::span<u8> out);
/// For a whole .gz file, whose end states the size.
Bytes gunzip_file(ByteSpan packed);
/// For gzip that other bytes may follow, so that its size is not known. Gives how many bytes it took.
size_t gunzip_start(ByteSpan packed, Bytes& out, size_t most_size);
bool is_gzip(ByteSpan bytes);

/// A bzip2 stream of 100 kB blocks, without its four magic bytes.
Bytes bzip2_headless(ByteSpan bytes);
void bunzip2_headless(ByteSpan packed, std::span<u8> out);

/// One LZ4 block.
Bytes lz4_compress(ByteSpan bytes);
void lz4_decompress(ByteSpan packed, std::span<u8> out);

/// The most that a byte can grow to, for checking a declared size.
inline constexpr size_t kDeflateMostGrowth = 1032;
inline constexpr size_t kLz4MostGrowth = 255;

}  // namespace rc
