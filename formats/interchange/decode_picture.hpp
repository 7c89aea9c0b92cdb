#pragma once

#include "libs/image/image.hpp"

namespace rc {

/// A PNG of any depth, or a JPEG, of up to 8,192 pixels a side. It takes untrusted bytes, and fails if a PNG's checksum
/// is wrong or a picture ends early. Colours are as they are stored, whatever gamma or profile the file names.
Image decode_picture(ByteSpan bytes);

}  // namespace rc
