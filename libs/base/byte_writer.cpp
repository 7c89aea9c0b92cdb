#include "libs/base/byte_writer.hpp"

#include "libs/base/error.hpp"

namespace rc {
namespace {

void check_range(i64 value, i64 least, i64 most) {
    if (value < least || value > most) fail("{} is outside the range that can be stored, {} to {}", value, least, most);
}

}  // namespace

void ByteWriter::put(int size, i64 value) {
    for (int shift = size * 8 - 8; shift >= 0; shift -= 8) bytes_.push_back(static_cast<u8>(value >> shift));
}

void ByteWriter::write_unsigned(int size, i64 value) {
    if (size < 8) check_range(value, 0, (i64{1} << size * 8) - 1);
    put(size, value);
}

void ByteWriter::write_signed(int size, i64 value) {
    if (size < 8) check_range(value, -(i64{1} << (size * 8 - 1)), (i64{1} << (size * 8 - 1)) - 1);
    put(size, value);
}

void ByteWriter::write_smart(i64 value) {
    check_range(value, 0, 0x7FFF);
    value < 0x80 ? put(1, value) : put(2, value + 0x8000);
}

void ByteWriter::write_signed_smart(i64 value) {
    check_range(value, -0x4000, 0x3FFF);
    value >= -0x40 && value < 0x40 ? put(1, value + 0x40) : put(2, value + 0xC000);
}

void ByteWriter::write_big_smart(i64 value) {
    check_range(value, 0, 0x7FFFFFFF);
    value < 0x8000 ? put(2, value) : put(4, value | 0x80000000);
}

void ByteWriter::write_varint(u64 value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<u8>(value | 0x80));
    bytes_.push_back(static_cast<u8>(value));
}

void ByteWriter::write_bytes(ByteSpan bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

}  // namespace rc
