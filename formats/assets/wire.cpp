#include "formats/assets/wire.hpp"

#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/cp1252.hpp"
#include "libs/text/strings.hpp"

namespace rc::wire {

void boolean(Io& io, bool& value) {
    if (io.reading()) {
        value = io.in->read_u8() == 1;
    } else {
        io.out->write_u8(value ? 1 : 0);
    }
}

void float32(Io& io, float& value) {
    if (io.reading()) {
        value = std::bit_cast<float>(io.in->read_u32());
    } else {
        io.out->write_u32(std::bit_cast<u32>(value));
    }
}

void midi_number(Io& io, i32& value) {
    if (!io.reading()) {
        if (value < 0) fail("{} is negative", value);
        for (int shift = 28; shift > 0; shift -= 7) {
            if (value >> shift != 0) io.out->write_u8((value >> shift & 0x7F) | 0x80);
        }
        return io.out->write_u8(value & 0x7F);
    }
    value = 0;
    for (u8 byte = 0x80; byte >= 0x80;) {
        if (value >= 1 << 24) io.in->reject("a variable-length number is too large");
        byte = io.in->read_u8();
        value = value << 7 | (byte & 0x7F);
    }
}

void Text::operator()(Io& io, std::string& value) const {
    const char end = io.build.era() == Era::old_school ? '\0' : '\n';
    if (io.reading()) {
        value = from_cp1252(io.in->read_terminated(static_cast<u8>(end)));
        return;
    }
    if (value.find(end) != std::string::npos) fail("a string holds {}", end == '\0' ? "a zero" : "a line end");
    io.out->write_bytes(to_cp1252(value));
    io.out->write_u8(end);
}

void Text::operator()(Io& io, std::optional<std::string>& value) const {
    if (!present(io, value, true)) fail("null cannot be stored in place of this text");
    (*this)(io, *value);
}

void versioned_text(Io& io, std::string& value) {
    marker(io, 0);
    text(io, value);
}

void type_letter(Io& io, std::optional<std::string>& value) {
    if (io.reading()) {
        value = from_cp1252(io.in->read_bytes(1));
        return;
    }
    const Bytes letter = to_cp1252(value.value_or(""));
    if (letter.size() != 1) fail("a type is one character");
    io.out->write_bytes(letter);
}

void big_number_or_none(Io& io, i32& value) {
    constexpr i32 kNone = 0x7FFF;
    if (io.reading()) {
        const bool is_short = io.in->peek() < 0x80;
        value = io.in->read_big_smart();
        if (is_short && value == kNone) value = -1;
    } else if (value == kNone) {
        io.out->write_u32(0x80000000 | kNone);
    } else {
        io.out->write_big_smart(value == -1 ? kNone : value);
    }
}

void marker(Io& io, int value) {
    if (!io.reading()) return io.out->write_u8(value);
    if (io.in->peek() != value) io.in->reject("expected the byte {}, found {}", value, io.in->peek());
    io.in->read_u8();
}

void blob(Io& io, Blob& value, size_t size) {
    if (io.reading()) {
        value.bytes = copy_of(io.in->read_bytes(size));
    } else {
        if (value.bytes.size() != size) fail("expected {} bytes, found {}", size, value.bytes.size());
        io.out->write_bytes(value.bytes);
    }
}

void rest(Io& io, Blob& value) {
    blob(io, value, io.reading() ? io.in->remaining() : value.bytes.size());
}

void to_json(JsonWriter& out, const Blob& value) {
    out.value(to_hex(value.bytes));
}

void from_json(JsonView view, Blob& value) {
    const std::string& digits = view.string();
    try {
        value.bytes = from_hex(digits);
    } catch (const Error& error) {
        view.reject("{}", error.what());
    }
}

}  // namespace rc::wire
