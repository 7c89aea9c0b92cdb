#include "libs/base/byte_reader.hpp"

#include <algorithm>

namespace rc {

u64 ByteReader::read_long_varint() {
    u64 value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const u8 byte = read_u8();
        value |= u64{byte & 0x7Fu} << shift;
        if (byte < 0x80) return value;
    }
    reject("a variable-length number is longer than 64 bits");
}

ByteSpan ByteReader::read_terminated(u8 end) {
    const u8* last = std::find(at_, end_, end);
    if (last == end_) reject("a string has no end");
    const ByteSpan text(at_, last);
    at_ = last + 1;
    return text;
}

void ByteReader::fail_short(size_t offset, size_t count, size_t remaining) {
    fail("offset {}: the data ends early: {} bytes are needed, {} are left", offset, count, remaining);
}

void ByteReader::fail_count(size_t offset, u64 count, size_t remaining) {
    fail("offset {}: {} entries are declared, but only {} bytes are left", offset, count, remaining);
}

}  // namespace rc
