#include "libs/text/encoding.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// Those that a terminal obeys, those that turn the order of a line round, and those that XML forbids.
bool is_control(char32_t code) {
    return (code < 0x20 && code != '\n') || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/// utf8proc makes only single quotes plain.
bool is_double_quote(char32_t code) {
    return (code >= 0x201C && code <= 0x201F) || code == 0xAB || code == 0xBB || code == 0xFF02;
}

std::string mapped(std::string_view text, int options) {
    u8* result = nullptr;
    const utf8proc_ssize_t length = utf8proc_map(bytes_of(text).data(), std::ssize(text), &result,
                                                 static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE));
    const std::unique_ptr<u8, decltype(&std::free)> owner(result, std::free);
    if (length < 0) fail("cannot read \"{:.60}\": {}", text, utf8proc_errmsg(length));
    return std::string(text_of(ByteSpan(result, static_cast<size_t>(length))));
}

/// The offset of the first byte that is not part of UTF-8 text. A zero byte is not, and is what UTF-16 is full of.
size_t end_of_text(std::string_view text) {
    std::string_view rest = text;
    for (;;) {
        const auto other = std::ranges::find_if(rest, [](u8 byte) { return byte == 0 || byte >= 0x80; });
        rest.remove_prefix(static_cast<size_t>(other - rest.begin()));
        const size_t offset = text.size() - rest.size();
        if (rest.empty() || rest.front() == 0 || take_character(rest) == kInvalidCharacter) return offset;
    }
}

}  // namespace

char32_t take_character(std::string_view& text) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text).data(), std::ssize(text), &code);
    text.remove_prefix(length > 0 ? static_cast<size_t>(length) : 1);
    return length > 0 ? static_cast<char32_t>(code) : kInvalidCharacter;
}

void append_character(std::string& text, char32_t character) {
    std::array<u8, 4> bytes{};
    const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text += text_of(ByteSpan(bytes).first(static_cast<size_t>(length)));
}

std::string decode_text(ByteSpan bytes, size_t first_line) {
    std::string_view rest = text_of(bytes);
    if (const size_t end = end_of_text(rest); end < rest.size()) {
        fail("line {} is not UTF-8 text; save the file as UTF-8",
             first_line + static_cast<size_t>(std::ranges::count(rest.substr(0, end), '\n')));
    }
    while (rest.starts_with("\uFEFF")) rest.remove_prefix(3);
    // DOS ends a file with this.
    if (rest.ends_with('\x1A')) rest.remove_suffix(1);
    std::string text;
    text.reserve(rest.size());
    for (size_t end = 0; (end = rest.find('\r')) != std::string_view::npos;) {
        text.append(rest.substr(0, end)) += '\n';
        rest.remove_prefix(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
    }
    text += rest;
    return text;
}

std::string plain_typography(std::string_view text) {
    constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_LUMP | UTF8PROC_IGNORE | UTF8PROC_NLF2LF);
    std::string plain;
    while (!text.empty()) {
        if (const char first = text.front(); static_cast<u8>(first) < 0x80) {
            plain += first == '\t' || first == '\v' || first == '\f' ? ' ' : first;
            text.remove_prefix(1);
            continue;
        }
        const char32_t code = take_character(text);
        auto simple = static_cast<utf8proc_int32_t>(code == kInvalidCharacter ? 0xFFFD : code);
        if (is_double_quote(code)) simple = '"';
        if (utf8proc_decompose_char(simple, &simple, 1, kOptions, nullptr) == 1)
            append_character(plain, static_cast<char32_t>(simple));
    }
    return plain;
}

std::string folded(std::string_view name) {
    if (std::ranges::all_of(name, [](u8 byte) { return byte < 0x80; })) return lower_case(trim(name));
    const std::string plain = plain_typography(name);
    return std::string(trim(mapped(plain, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE)));
}

std::string composed(std::string_view text) {
    if (std::ranges::all_of(text, [](u8 byte) { return byte < 0x80; })) return std::string(text);
    return mapped(text, UTF8PROC_COMPOSE);
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const auto first = static_cast<u8>(text.front());
        const char32_t code = take_character(text);
        if (code == kInvalidCharacter) {
            safe += fmt::format("\\x{:02x}", first);
        } else if (is_control(code)) {
            safe += fmt::format("\\u{:04x}", u32{code});
        } else {
            append_character(safe, code);
        }
    }
    return safe;
}

}  // namespace rc
