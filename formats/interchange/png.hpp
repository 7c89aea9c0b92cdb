#pragma once

#include <functional>
#include <memory>

#include "libs/image/image.hpp"

namespace rc {

/// Writes an 8-bit RGBA picture from the top down, so that one of any size needs little memory.
class PngWriter {
public:
    /// Some rows, compressed. Bands are independent, so they can be made on several threads.
    struct Band {
        Bytes packed;
        u32 adler = 1;
        size_t plain_size = 0;
    };

    PngWriter(int width, int height, std::function<void(ByteSpan)> sink);

    /// `rows` must have the picture's width.
    static Band pack(const Image& rows);
    void add(const Band& band);
    void finish();

private:
    void chunk(std::string_view type, ByteSpan data);

    std::function<void(ByteSpan)> sink_;
    u32 adler_ = 1;
};

Bytes encode_png(const Image& image);

}  // namespace rc
