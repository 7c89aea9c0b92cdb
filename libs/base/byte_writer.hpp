#pragma once

#include <utility>

#include "libs/base/bytes.hpp"

namespace rc {

/// The inverse of ByteReader. A value that does not fit its width is an Error, never truncated.
class ByteWriter {
public:
    void write_unsigned(int size, i64 value);
    void write_signed(int size, i64 value);

    void write_u8(i64 value) { write_unsigned(1, value); }
    void write_u16(i64 value) { write_unsigned(2, value); }
    void write_u24(i64 value) { write_unsigned(3, value); }
    void write_u32(i64 value) { write_unsigned(4, value); }
    void write_i32(i64 value) { write_signed(4, value); }
    void write_smart(i64 value);
    void write_signed_smart(i64 value);
    void write_big_smart(i64 value);
    void write_varint(u64 value);
    void write_bytes(ByteSpan bytes);

    size_t size() const { return bytes_.size(); }
    ByteSpan bytes() const { return bytes_; }
    Bytes take() { return std::exchange(bytes_, {}); }

private:
    void put(int size, i64 value);

    Bytes bytes_;
};

}  // namespace rc
