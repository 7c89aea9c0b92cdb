#pragma once

// The binary encoding of our own records, in packs, saved snapshots and the world's hash.
//
// A struct is the fields that differ from its defaults, each after its position (from 1), and then a zero. So a field
// added at the end of RC_FIELDS changes no stored byte and no hash until it is used. In return, a stored struct's
// fields never move and their defaults never change. Numbers are zigzag varints; lists and strings follow their length.

#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/base/fields.hpp"

namespace rc {

template <class T>
void write_tagged(ByteWriter& out, const T& value) {
    if constexpr (HasFields<T>) {
        static const T kDefaults{};
        u64 tag = 0;
        const auto write_field = [&](const auto& field, const auto& fallback) {
            ++tag;
            if (field == fallback) return;
            out.write_varint(tag);
            write_tagged(out, field);
        };
        value.apply_fields([&](const auto&... fields) {
            kDefaults.apply_fields([&](const auto&... defaults) { (write_field(fields, defaults), ...); });
        });
        out.write_varint(0);
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.write_varint(value.size());
        out.write_bytes(bytes_of(value));
    } else if constexpr (requires { value.begin(); }) {
        out.write_varint(value.size());
        for (const auto& element : value) write_tagged(out, element);
    } else {
        const i64 number = number_in(value);
        out.write_varint(static_cast<u64>(number) << 1 ^ static_cast<u64>(number >> 63));
    }
}

/// Reads untrusted bytes into a value that holds its defaults.
template <class T>
void read_tagged(ByteReader& in, T& value) {
    if constexpr (HasFields<T>) {
        value = T{};
        u64 tag = 0;
        u64 next = in.read_varint();
        const auto read_field = [&](auto& field) {
            if (++tag != next) return;
            read_tagged(in, field);
            next = in.read_varint();
        };
        value.apply_fields([&](auto&... fields) { (read_field(fields), ...); });
        if (next != 0) in.reject("field {} is unknown; a newer rc-tools may have written it", next);
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = text_of(in.read_bytes(in.read_varint()));
    } else if constexpr (requires { value.begin(); }) {
        const size_t count = in.checked_count(in.read_varint());
        if constexpr (requires { value.resize(count); }) {
            if (count > value.max_size()) in.reject("a list has {} entries; at most {} fit", count, value.max_size());
            in.set_aside(count * sizeof(value[0]));
            if constexpr (kIsA<T, std::vector>) {
                renew(value, count);
            } else {
                value.resize(count);
            }
        } else if (count > value.size()) {
            in.reject("a list has {} entries; at most {} fit", count, value.size());
        }
        for (size_t i = 0; i < count; ++i) read_tagged(in, value[i]);
    } else {
        const u64 zigzag = in.read_varint();
        const i64 number = static_cast<i64>(zigzag >> 1) ^ -static_cast<i64>(zigzag & 1);
        value = from_number<T>(number);
        bool fits = number_in(value) == number;
        if constexpr (NamedEnum<T>) fits = fits && static_cast<u64>(number) < enum_names(value).size();
        if (!fits) in.reject("{} is out of range", number);
    }
}

template <class T>
Bytes to_tagged(const T& value) {
    ByteWriter out;
    write_tagged(out, value);
    return out.take();
}

template <class T>
T from_tagged(ByteSpan bytes) {
    ByteReader in(bytes);
    T value{};
    read_tagged(in, value);
    in.expect_done();
    return value;
}

}  // namespace rc
