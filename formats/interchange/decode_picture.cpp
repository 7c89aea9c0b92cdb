#include "formats/interchange/decode_picture.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include <spng.h>
#include <turbojpeg.h>

#include "libs/base/error.hpp"

namespace rc {
namespace {

Image picture_of_size(i64 width, i64 height) {
    constexpr int kLongestSide = 8192;
    if (std::max(width, height) > kLongestSide)
        fail("it is {} by {} pixels, and the limit is {} a side", width, height, kLongestSide);
    if (std::min(width, height) < 1) fail("the picture is damaged: it has no pixels");
    return {static_cast<int>(width), static_cast<int>(height)};
}

Image decode_png(ByteSpan bytes) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
    if (!png) throw std::bad_alloc();
    const auto check = [](int error) {
        if (error != SPNG_OK) fail("the picture is damaged: {}", spng_strerror(error));
    };
    constexpr size_t kMostMetadata = size_t{64} << 20;
    check(spng_set_chunk_limits(png.get(), kMostMetadata, kMostMetadata));
    // It would pass over a damaged chunk that it can do without, such as the one that says what is transparent.
    check(spng_set_crc_action(png.get(), SPNG_CRC_ERROR, SPNG_CRC_ERROR));
    check(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(png.get(), &header));
    Image image = picture_of_size(header.width, header.height);
    check(spng_decode_image(png.get(), &image.at(0, 0), image.pixels().size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    // The last pixels' checksum comes after them.
    check(spng_decode_chunks(png.get()));
    return image;
}

Image decode_jpeg(ByteSpan bytes) {
    const std::unique_ptr<void, int (*)(tjhandle)> jpeg(tjInitDecompress(), tjDestroy);
    if (!jpeg) throw std::bad_alloc();
    const auto check = [&](int status) {
        if (status != 0) fail("the picture is damaged: {}", tjGetErrorStr2(jpeg.get()));
    };
    int width = 0;
    int height = 0;
    int sampling = 0;
    int colours = 0;
    check(tjDecompressHeader3(jpeg.get(), bytes.data(), bytes.size(), &width, &height, &sampling, &colours));
    if (colours == TJCS_CMYK || colours == TJCS_YCCK) fail("its colours are CMYK; save it as RGB");
    Image image = picture_of_size(width, height);
    check(tjDecompress2(jpeg.get(), bytes.data(), bytes.size(), reinterpret_cast<u8*>(&image.at(0, 0)), width, 0,
                        height, TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS));
    return image;
}

}  // namespace

Image decode_picture(ByteSpan bytes) {
    if (text_of(bytes).starts_with("\x89PNG")) return decode_png(bytes);
    if (text_of(bytes).starts_with("\xFF\xD8")) return decode_jpeg(bytes);
    fail("it is no PNG or JPEG picture");
}

}  // namespace rc
