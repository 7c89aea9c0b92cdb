#include "libs/text/cp1252.hpp"

#include <algorithm>
#include <array>

#include "libs/base/error.hpp"
#include "libs/text/encoding.hpp"

namespace rc {
namespace {

// CP1252's bytes 0x80 to 0x9F. All others equal their code points.
constexpr std::array<char32_t, 32> kCp1252High = {0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                  0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                                  0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                  0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

}  // namespace

std::string from_cp1252(ByteSpan bytes) {
    if (std::ranges::all_of(bytes, [](u8 byte) { return byte < 0x80; })) return std::string(text_of(bytes));
    std::string text;
    for (const u8 byte : bytes) append_character(text, byte >> 5 == 4 ? kCp1252High[byte - 0x80u] : byte);
    return text;
}

Bytes to_cp1252(std::string_view text) {
    Bytes bytes;
    const std::string joined = composed(text);
    for (std::string_view rest = joined; !rest.empty();) {
        const char32_t code = take_character(rest);
        if (code < 0x80 || (code >= 0xA0 && code <= 0xFF)) {
            bytes.push_back(static_cast<u8>(code));
            continue;
        }
        const auto found = std::ranges::find(kCp1252High, code);
        if (found == kCp1252High.end()) fail("\"{}\" has U+{:04X}, which CP1252 lacks", text, u32{code});
        bytes.push_back(static_cast<u8>(0x80 + (found - kCp1252High.begin())));
    }
    return bytes;
}

}  // namespace rc
