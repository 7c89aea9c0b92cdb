#include "formats/interchange/png.hpp"

#include <array>
#include <new>

#include <zlib.h>

#include "libs/base/byte_writer.hpp"
#include "libs/base/error.hpp"
#include "libs/codec/checksum.hpp"

namespace rc {

PngWriter::PngWriter(int width, int height, std::function<void(ByteSpan)> sink) : sink_(std::move(sink)) {
    if (width <= 0 || height <= 0) fail("a picture cannot be {} by {} pixels", width, height);
    sink_(bytes_of("\x89PNG\r\n\x1A\n"));
    ByteWriter header;
    header.write_i32(width);
    header.write_i32(height);
    header.write_bytes(std::array<u8, 5>{8, 6, 0, 0, 0});  // 8 bits, RGBA, and the only methods that there are.
    chunk("IHDR", header.bytes());
    chunk("IDAT", std::array<u8, 2>{0x78, 0x01});  // The start of a zlib stream, which the bands continue.
}

PngWriter::Band PngWriter::pack(const Image& rows) {
    // Flat colours and small palettes compress best unfiltered, so every row has filter 0.
    const auto width = static_cast<size_t>(rows.width());
    Bytes line(1 + width * sizeof(Rgba));
    Band band;
    z_stream stream{};
    if (deflateInit2(&stream, 3, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) throw std::bad_alloc();
    std::array<u8, 1 << 14> piece{};
    for (int y = 0; y < rows.height(); ++y) {
        std::ranges::copy(memory_of(rows.pixels().subspan(static_cast<size_t>(y) * width, width)), line.begin() + 1);
        band.adler = static_cast<u32>(adler32_z(band.adler, line.data(), line.size()));
        band.plain_size += line.size();
        stream.next_in = line.data();
        stream.avail_in = static_cast<uInt>(line.size());
        do {
            stream.next_out = piece.data();
            stream.avail_out = piece.size();
            deflate(&stream, y + 1 == rows.height() ? Z_SYNC_FLUSH : Z_NO_FLUSH);
            band.packed.insert(band.packed.end(), piece.data(), stream.next_out);
        } while (stream.avail_out == 0);
    }
    deflateEnd(&stream);
    return band;
}

void PngWriter::add(const Band& band) {
    adler_ = static_cast<u32>(adler32_combine(adler_, band.adler, static_cast<z_off_t>(band.plain_size)));
    chunk("IDAT", band.packed);
}

void PngWriter::finish() {
    ByteWriter end;
    end.write_bytes(std::array<u8, 2>{0x03, 0x00});  // An empty last block.
    end.write_u32(adler_);
    chunk("IDAT", end.bytes());
    chunk("IEND", {});
}

void PngWriter::chunk(std::string_view type, ByteSpan data) {
    ByteWriter out;
    out.write_i32(std::ssize(data));
    out.write_bytes(bytes_of(type));
    out.write_bytes(data);
    out.write_u32(crc32_of(out.bytes().subspan(4)));
    sink_(out.bytes());
}

Bytes encode_png(const Image& image) {
    ByteWriter out;
    PngWriter png(image.width(), image.height(), [&](ByteSpan bytes) { out.write_bytes(bytes); });
    png.add(PngWriter::pack(image));
    png.finish();
    return out.take();
}

}  // namespace rc
