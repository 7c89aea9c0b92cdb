#pragma once

#include "libs/base/bytes.hpp"

namespace rc {

/// Mono, in 8 bits.
Bytes encode_wav(std::span<const i8> samples, int rate);
/// Stereo, in 16 bits. Left and right take turns.
Bytes encode_wav(std::span<const i16> samples, int rate);

}  // namespace rc
