#pragma once

// XTEA with 32 rounds on big-endian blocks of 8 bytes, in place. Bytes after the last whole block stay as they are.

#include <array>

#include "libs/base/bytes.hpp"

namespace rc {

using XteaKey = std::array<i32, 4>;

void xtea_encrypt(std::span<u8> bytes, const XteaKey& key);
void xtea_decrypt(std::span<u8> bytes, const XteaKey& key);

}  // namespace rc
