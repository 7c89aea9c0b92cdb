#pragma once

// A group of one file is that file. A group of several holds them in one or more stripes, then each stripe's sizes as
// differences from the size before, then the number of stripes.

#include "libs/base/bytes.hpp"

namespace rc {

/// Fills `files` with views into `data`, or, if it has several stripes, into `joined`.
void split_group(ByteSpan data, size_t file_count, std::vector<ByteSpan>& files, Bytes& joined);

Bytes join_group(std::span<const ByteSpan> files);

}  // namespace rc
