#pragma once

// Wire types say how a value is stored. Each is called as `wire(io, value)`, and reads or writes as `io` does, so a
// format is stated once for both directions. Writing never changes the value.

#include <bit>

#include "formats/assets/build.hpp"
#include "libs/base/byte_reader.hpp"
#include "libs/base/byte_writer.hpp"
#include "libs/base/fields.hpp"

namespace rc {

/// One record being read or written.
struct Io {
    ByteReader* in = nullptr;
    ByteWriter* out = nullptr;
    Build build = kNewestBuild;
    /// The record's id, on which a few layouts depend.
    i32 id = 0;
    /// What to add to a one-byte count that is known to have overflowed: see seq.cpp.
    size_t count_overflow = 0;
    /// The latest "first build" among the opcodes read, and that opcode.
    std::pair<Build, int> newest_opcode{1, 0};

    bool reading() const { return in != nullptr; }
};

namespace wire {

/// Stores a number that was read, unless its field is too narrow for it.
template <class T>
void assign(const Io& io, T& value, i64 number) {
    value = from_number<T>(number);
    if (number_in(value) != number) io.in->reject("{} is out of range", number);
}

template <int Size, bool Signed>
struct Fixed {
    template <class T>
    void operator()(Io& io, T& value) const {
        if (io.reading()) {
            constexpr int kSpare = 64 - Size * 8;
            const u64 bits = io.in->read<Size>();
            assign(io, value, Signed ? static_cast<i64>(bits << kSpare) >> kSpare : static_cast<i64>(bits));
        } else {
            Signed ? io.out->write_signed(Size, number_in(value)) : io.out->write_unsigned(Size, number_in(value));
        }
    }
};

template <auto Read, auto Write>
struct Variable {
    template <class T>
    void operator()(Io& io, T& value) const {
        io.reading() ? assign(io, value, static_cast<i64>((io.in->*Read)())) : (io.out->*Write)(number_in(value));
    }
};

inline constexpr Fixed<1, false> uint8;
inline constexpr Fixed<2, false> uint16;
inline constexpr Fixed<3, false> uint24;
inline constexpr Fixed<1, true> int8;
inline constexpr Fixed<2, true> int16;
inline constexpr Fixed<4, true> int32;
inline constexpr Fixed<8, true> int64;
inline constexpr Variable<&ByteReader::read_smart, &ByteWriter::write_smart> smart;
inline constexpr Variable<&ByteReader::read_signed_smart, &ByteWriter::write_signed_smart> signed_smart;
inline constexpr Variable<&ByteReader::read_big_smart, &ByteWriter::write_big_smart> big_smart;
inline constexpr Variable<&ByteReader::read_varint, &ByteWriter::write_varint> varint;

/// A byte that is true if it is 1.
void boolean(Io& io, bool& value);
void float32(Io& io, float& value);
/// MIDI's variable-length number: seven bits a byte, highest first.
void midi_number(Io& io, i32& value);

/// CP1252, ended by a zero, or in revision 317 by a line end.
struct Text {
    void operator()(Io& io, std::string& value) const;
    void operator()(Io& io, std::optional<std::string>& value) const;
};
inline constexpr Text text;
/// The same after a zero byte.
void versioned_text(Io& io, std::string& value);
/// One CP1252 byte that stands for a script type.
void type_letter(Io& io, std::optional<std::string>& value);

/// A number that is stored with `amount` added.
constexpr auto plus(int amount, auto wire) {
    return [=](Io& io, auto& value) {
        i64 stored = number_in(value) + amount;
        wire(io, stored);
        if (io.reading()) assign(io, value, stored - amount);
    };
}

/// A number that is -1 when `none` is stored.
constexpr auto or_none(auto wire, int none) {
    return [=](Io& io, auto& value) {
        i64 stored = number_in(value);
        if (!io.reading() && stored == none) fail("{} stands for none here, so it cannot be stored", none);
        if (stored == -1) stored = none;
        wire(io, stored);
        if (io.reading()) assign(io, value, stored == none ? -1 : stored);
    };
}

inline constexpr auto id16 = or_none(uint16, 0xFFFF);
/// A big smart in which the two bytes of 32,767 mean none.
void big_number_or_none(Io& io, i32& value);
inline constexpr auto big_id = [](Io& io, auto& value) {
    auto number = static_cast<i32>(number_in(value));
    big_number_or_none(io, number);
    if (io.reading()) assign(io, value, number);
};

/// No bytes: the opcode alone gives the value.
constexpr auto constant(auto fixed) {
    return [=](Io& io, auto& value) {
        if (io.reading()) {
            value = fixed;
        } else if (value != fixed) {
            fail("the opcode stands for another value");
        }
    };
}

inline constexpr auto yes = constant(true);
inline constexpr auto no = constant(false);

/// Several values in a row, each by its own wire type.
constexpr auto each(auto... wires) {
    return [=](Io& io, auto&... values) { (wires(io, values), ...); };
}

/// The same for the fields of a struct.
constexpr auto fields(auto... wires) {
    return [=](Io& io, auto& record) { record.apply_fields([&](auto&... values) { each(wires...)(io, values...); }); };
}

/// All elements of a range whose size is known.
constexpr auto every(auto wire) {
    return [=](Io& io, auto&& range) {
        for (auto& element : range) wire(io, element);
    };
}

/// Sizes vectors whose length the format gives elsewhere. Each element must take at least a byte.
template <class... Vectors>
void size_to(Io& io, i64 count, Vectors&... vectors) {
    if (io.reading()) {
        (renew(vectors, io.in->checked_count(static_cast<u64>(count))), ...);
    } else if (((std::ssize(vectors) != count) || ...)) {
        fail("a list has the wrong length: expected {} entries", count);
    }
}

/// The shared length of one or more vectors.
constexpr auto length(auto wire) {
    return [=](Io& io, auto& first, auto&... others) {
        i64 count = std::ssize(first);
        wire(io, count);
        size_to(io, count, first, others...);
    };
}

/// A length and then the elements. With several vectors, `element` gets one entry of each.
constexpr auto list(auto count, auto element) {
    return [=](Io& io, auto& first, auto&... others) {
        length(count)(io, first, others...);
        for (size_t i = 0; i < first.size(); ++i) element(io, first[i], others[i]...);
    };
}

/// Elements for as long as `has_next(io)` holds while reading.
constexpr auto repeat(auto has_next, auto element) {
    return [=](Io& io, auto& vector) {
        if (!io.reading()) return every(element)(io, vector);
        for (vector.clear(); has_next(io);) element(io, vector.emplace_back());
    };
}

/// A byte that must have this value.
void marker(Io& io, int value);

/// Elements up to an end byte, with which none of them may start.
constexpr auto until(int end, auto element) {
    return [=](Io& io, auto& vector) {
        const auto checked = [=](Io& inner, auto& value) {
            const size_t start = inner.reading() ? 0 : inner.out->size();
            element(inner, value);
            if (!inner.reading() && inner.out->bytes()[start] == end)
                fail("an entry starts with {}, which ends its list", end);
        };
        repeat([=](Io& inner) { return inner.in->peek() != end; }, checked)(io, vector);
        marker(io, end);
    };
}

constexpr auto to_end(auto element) {
    return repeat([](Io& io) { return !io.in->done(); }, element);
}

/// Whether an optional part is there. While reading, `found` decides, and the part is made.
template <class T>
bool present(Io& io, std::optional<T>& part, bool found) {
    if (io.reading() && found) part = T();
    return part.has_value();
}

/// Bytes that are kept as they are.
struct Blob {
    Bytes bytes;

    bool operator==(const Blob&) const = default;
};
void blob(Io& io, Blob& value, size_t size);
void rest(Io& io, Blob& value);

}  // namespace wire

class JsonView;
class JsonWriter;

namespace wire {

/// In JSON a blob is hexadecimal text.
void to_json(JsonWriter& out, const Blob& value);
void from_json(JsonView view, Blob& value);

}  // namespace wire

using wire::Blob;

}  // namespace rc
