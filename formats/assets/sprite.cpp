#include "formats/assets/sprite.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

enum Flag { kByColumn = 1, kHasAlphas = 2 };

Bytes transposed(const Bytes& values, size_t columns, size_t rows) {
    if (values.empty()) return {};  // It may still have many rows.
    Bytes result(values.size());
    for (size_t row = 0; row < rows; ++row) {
        for (size_t column = 0; column < columns; ++column)
            result[column * rows + row] = values[row * columns + column];
    }
    return result;
}

void pixels(Io& io, Sprite::Picture& frame) {
    if (frame.width < 0 || frame.height < 0) fail("a frame cannot be {} by {} pixels", frame.width, frame.height);
    int flags = (frame.stored_by_column ? kByColumn : 0) | (frame.alphas ? kHasAlphas : 0);
    uint8(io, flags);
    if (flags > (kByColumn | kHasAlphas)) io.in->reject("the flags {} are unknown", flags);
    if (io.reading()) frame.stored_by_column = (flags & kByColumn) != 0;
    transfer_plane(io, frame, frame.indexes);
    if (present(io, frame.alphas, (flags & kHasAlphas) != 0)) transfer_plane(io, frame, *frame.alphas);
}

void header(Io& io, Sprite& sprite, size_t& colours) {
    each(uint16, uint16, uint8)(io, sprite.width, sprite.height, colours);
    using Picture = Sprite::Picture;
    for (const auto column : {&Picture::x, &Picture::y, &Picture::width, &Picture::height}) {
        for (Picture& frame : sprite.frames) uint16(io, frame.*column);
    }
}

}  // namespace

void transfer_plane(Io& io, const Sprite::Picture& frame, Blob& values) {
    const auto width = static_cast<size_t>(frame.width);
    const auto height = static_cast<size_t>(frame.height);
    if (!frame.stored_by_column || io.reading() || values.bytes.size() != width * height) {
        blob(io, values, width * height);
        if (frame.stored_by_column) values.bytes = transposed(values.bytes, height, width);
    } else {
        io.out->write_bytes(transposed(values.bytes, width, height));
    }
}

// The order is pixels, palette, header, number of frames; so it is read from the end.
void transfer(Io& io, Sprite& sprite) {
    size_t colours = sprite.palette.size();
    if (!io.reading()) {
        every(pixels)(io, sprite.frames);
        every(uint24)(io, sprite.palette);
        header(io, sprite, colours);
        return length(uint16)(io, sprite.frames);
    }
    const size_t frames = io.in->take_last(2).read_u16();
    ByteReader part = io.in->take_last(5 + frames * 8);
    Io from_end{.in = &part};
    sprite.frames.resize(frames);
    header(from_end, sprite, colours);
    part = io.in->take_last(colours * 3);
    sprite.palette.resize(colours);
    every(uint24)(from_end, sprite.palette);
    every(pixels)(io, sprite.frames);
}

u32 Sprite::pixel(const Picture& frame, size_t at) const {
    const size_t index = frame.indexes.bytes[at];
    // As in today's client, the alpha plane only shades pixels without a colour.
    if (index == 0 || index > palette.size()) return frame.alphas ? u32{frame.alphas->bytes[at]} << 24 : 0;
    return 0xFF000000 | static_cast<u32>(palette[index - 1] == 0 ? 1 : palette[index - 1]);
}

void summarise(JsonWriter& out, const Sprite& sprite) {
    out.field("frames", sprite.frames.size());
    out.field("w", sprite.width);
    out.field("h", sprite.height);
    out.field("palette_size", sprite.palette.size() + 1);
    out.key("rects").list([&] {
        for (const auto& frame : sprite.frames) out.value(std::array{frame.x, frame.y, frame.width, frame.height});
    });
}

void transfer(Io& io, Font& font) {
    if (io.build.era() != Era::old_school) {
        size_to(io, std::ssize(font.advances), font.bearings);
        every(uint8)(io, font.bearings);
    }
    every(uint8)(io, font.advances);
    if (io.reading() ? io.in->remaining() <= 1 : font.outlines.empty()) return uint8(io, font.ascent);
    size_to(io, std::ssize(font.advances), font.outlines);
    for (Font::Outline& outline : font.outlines) length(uint8)(io, outline.left, outline.right);
    for (Font::Outline& outline : font.outlines) uint8(io, outline.top);
    for (Font::Outline& outline : font.outlines) every(int8)(io, outline.left);
    for (Font::Outline& outline : font.outlines) every(int8)(io, outline.right);
}

template Codec make_codec<Sprite>();
template Codec make_codec<Font>();

}  // namespace rc
