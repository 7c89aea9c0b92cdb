#pragma once

#include <cstring>
#include <string>

#include "libs/base/bytes.hpp"
#include "libs/base/error.hpp"

namespace rc {

/// Reads big-endian values from untrusted bytes, which it does not own. Every read is checked, and a failure is an
/// Error that starts with the offset.
class ByteReader {
public:
    explicit ByteReader(ByteSpan bytes) : origin_(bytes.data()), at_(origin_), end_(origin_ + bytes.size()) {}

    size_t offset() const { return static_cast<size_t>(at_ - origin_); }
    size_t remaining() const { return static_cast<size_t>(end_ - at_); }
    bool done() const { return at_ == end_; }

    u8 peek() const {
        need(1);
        return *at_;
    }

    /// An unsigned value of `Size` bytes.
    template <int Size>
    [[gnu::always_inline]] u64 read() {
        need(Size);
        u64 value = 0;
#pragma GCC unroll 8
        for (int i = 0; i < Size; ++i) value = value << 8 | at_[i];
        at_ += Size;
        return value;
    }

    u8 read_u8() {
        return static_cast<u8>(read<1>());
    }
    i8 read_i8() {
        return static_cast<i8>(read<1>());
    }
    u16 read_u16() {
        return static_cast<u16>(read<2>());
    }
    i32 read_u24() {
        return static_cast<i32>(read<3>());
    }
    u32 read_u32() {
        return static_cast<u32>(read<4>());
    }
    i32 read_i32() {
        return static_cast<i32>(read<4>());
    }

    /// One byte for 0 to 127, else two with the top bit set.
    i32 read_smart() {
        return peek() < 0x80 ? read_u8() : read_u16() - 0x8000;
    }
    /// One byte for -64 to 63, else two for -16,384 to 16,383.
    i32 read_signed_smart() {
        return peek() < 0x80 ? read_u8() - 0x40 : read_u16() - 0xC000;
    }
    /// The same if `is_stored`, else 0. It does not branch on the data, which in geometry no processor can predict.
    i32 read_signed_smart_if(bool is_stored) {
        if (remaining() < 2) [[unlikely]]
            return is_stored ? read_signed_smart() : 0;
        const i32 wide = at_[0] >> 7;
        const i32 value = ((at_[0] << 8 | at_[1]) >> (8 - 8 * wide)) - 0x40 - wide * (0xC000 - 0x40);
        const i32 mask = -static_cast<i32>(is_stored);
        at_ += (1 + wide) & mask;
        return value & mask;
    }
    /// Two bytes for 0 to 32,767, else four with the top bit set.
    i32 read_big_smart() {
        return peek() < 0x80 ? read_u16() : read_i32() & 0x7FFFFFFF;
    }
    /// Seven bits a byte, lowest first; the top bit says that more follow.
    u64 read_varint() {
        // Nearly all are tags and small numbers.
        if (remaining() >= 2 && (at_[0] & at_[1]) < 0x80) {
            const u64 is_long = at_[0] >> 7;
            const u64 value = (at_[0] & 0x7Fu) | (is_long * at_[1]) << 7;
            at_ += 1 + is_long;
            return value;
        }
        return read_long_varint();
    }

    ByteSpan read_bytes(size_t count) {
        need(count);
        at_ += count;
        return {at_ - count, count};
    }
    ByteSpan read_rest() {
        return read_bytes(remaining());
    }
    /// The bytes up to the next `end`, which is consumed too.
    ByteSpan read_terminated(u8 end = 0);

    /// Splits off the next `count` bytes as a reader whose offsets still count from the same origin.
    ByteReader take(size_t count) {
        ByteReader part = *this;
        read_bytes(count);
        part.end_ = at_;
        return part;
    }
    /// Splits off the last `count` bytes likewise.
    ByteReader take_last(size_t count) {
        need(count);
        ByteReader part = *this;
        end_ -= count;
        part.at_ = end_;
        return part;
    }

    /// Checks a declared number of entries, each of `least_size` bytes or more, before memory is set aside for them.
    size_t checked_count(u64 count, size_t least_size = 1) const {
        if (count > remaining() / least_size) fail_count(offset(), count, remaining());
        return count;
    }

    /// Counts memory that is about to be taken for what is read, where a byte can stand for a large record.
    void set_aside(size_t bytes) {
        constexpr size_t kMostMebibytes = 1024;
        if ((set_aside_ += bytes) >> 20 >= kMostMebibytes)
            reject("its lists would take more than {} MiB", kMostMebibytes);
    }

    void expect_done() const {
        if (!done()) fail("offset {}: {} bytes are left over", offset(), remaining());
    }

    template <class... Args>
    [[noreturn]] void reject(fmt::format_string<Args...> format, Args&&... args) const {
        fail("offset {}: {}", offset(), fmt::vformat(format, fmt::make_format_args(args...)));
    }

private:
    u64 read_long_varint();
    void need(size_t count) const {
        if (count > remaining()) fail_short(offset(), count, remaining());
    }
    // Static, so that a failure path does not force a reader out of registers.
    [[noreturn]] static void fail_short(size_t offset, size_t count, size_t remaining);
    [[noreturn]] static void fail_count(size_t offset, u64 count, size_t remaining);

    const u8* origin_;
    const u8* at_;
    const u8* end_;
    size_t set_aside_ = 0;
};

}  // namespace rc
