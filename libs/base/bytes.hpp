#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace rc {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using std::size_t;

using Bytes = std::vector<u8>;
using ByteSpan = std::span<const u8>;

inline ByteSpan bytes_of(std::string_view text) {
    return {reinterpret_cast<const u8*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The memory of a contiguous range of plain values, in the host's byte order.
template <class Range>
ByteSpan memory_of(const Range& values) {
    return {reinterpret_cast<const u8*>(std::data(values)), std::size(values) * sizeof(*std::data(values))};
}

inline Bytes copy_of(ByteSpan bytes) {
    return {bytes.begin(), bytes.end()};
}

}  // namespace rc
