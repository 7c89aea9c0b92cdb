#include <turbojpeg.h>

#include "formats/interchange/decode_picture.hpp"
#include "formats/interchange/png.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

Image slope_of_greys() {
    Image image(24, 16);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) image.at(x, y) = Rgba::of(0x010101 * (5 * x + 7 * y));
    }
    return image;
}

Bytes jpeg_of(const Image& image, TJPF format) {
    const std::unique_ptr<void, int (*)(tjhandle)> jpeg(tjInitCompress(), tjDestroy);
    Bytes bytes(tjBufSize(image.width(), image.height(), TJSAMP_444) * 2);
    u8* first = bytes.data();
    size_t size = bytes.size();
    EXPECT_EQ(tjCompress2(jpeg.get(), memory_of(image.pixels()).data(), image.width(), 0, image.height(), format,
                          &first, &size, TJSAMP_444, 100, TJFLAG_NOREALLOC),
              0);
    bytes.resize(size);
    return bytes;
}

TEST(PictureFiles, APngWithAnyBitChangedOrCutShortIsRefused) {
    const Image image = slope_of_greys();
    const Bytes png = encode_png(image);
    EXPECT_TRUE(std::ranges::equal(decode_picture(png).pixels(), image.pixels()));
    // The last checksum is only that of the end's name.
    for (size_t place = 0; place < png.size() - 4; ++place) {
        Bytes changed = png;
        changed[place] ^= 1 << place % 8;
        EXPECT_THROW(decode_picture(changed), Error) << place;
        EXPECT_THROW(decode_picture(ByteSpan(png).first(place)), Error) << place;
    }
}

TEST(PictureFiles, AJpegIsReadUnlessItIsCutShortOrCmyk) {
    const Image image = slope_of_greys();
    const Bytes jpeg = jpeg_of(image, TJPF_RGBA);
    const Image read = decode_picture(jpeg);
    ASSERT_EQ(read.pixels().size(), image.pixels().size());
    const ByteSpan wanted = memory_of(image.pixels());
    for (size_t i = 0; i < wanted.size(); ++i) EXPECT_NEAR(memory_of(read.pixels())[i], wanted[i], 2) << i;
    for (size_t size = 2; size < jpeg.size() - 2; ++size)
        EXPECT_ERROR(decode_picture(ByteSpan(jpeg).first(size)), "the picture is damaged");
    EXPECT_ERROR(decode_picture(jpeg_of(image, TJPF_CMYK)), "its colours are CMYK; save it as RGB");
}

TEST(PictureFiles, OneThatIsTooLargeIsRefusedByItsHeader) {
    EXPECT_ERROR(decode_picture(encode_png(Image(8193, 1))), "it is 8193 by 1 pixels, and the limit is 8192 a side");
}

}  // namespace
}  // namespace rc::test
