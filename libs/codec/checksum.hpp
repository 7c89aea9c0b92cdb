#pragma once

#include "libs/base/bytes.hpp"

namespace rc {

/// The CRC-32 of zip and gzip. Pass an earlier result to continue it.
u32 crc32_of(ByteSpan bytes, u32 so_far = 0);

/// XXH3, 64 bits.
u64 hash64(ByteSpan bytes);

}  // namespace rc
