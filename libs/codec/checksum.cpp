#include "libs/codec/checksum.hpp"

#include <libdeflate.h>
#include <xxhash.h>

namespace rc {

u32 crc32_of(ByteSpan bytes, u32 so_far) {
    // libdeflate takes a null pointer as a request for the starting value.
    return bytes.empty() ? so_far : libdeflate_crc32(so_far, bytes.data(), bytes.size());
}

u64 hash64(ByteSpan bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace rc
