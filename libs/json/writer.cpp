#include "libs/json/writer.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "libs/base/error.hpp"
#include "libs/text/encoding.hpp"

namespace rc {
namespace {

template <class Real>
std::string real_text(Real number) {
    if (std::isnan(number)) return "\"nan\"";
    if (std::isinf(number)) return number > 0 ? "\"inf\"" : "\"-inf\"";
    // A bare -0 would read back as the integer 0.
    return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += open_depth_ > 0 ? ": " : ":";
    after_key_ = true;
    return *this;
}

void JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
}

void JsonWriter::end_line() {
    text_ += '\n';
    first_ = true;
}

std::string JsonWriter::take() {
    first_ = true;
    return std::exchange(text_, {});
}

void JsonWriter::begin(char bracket) {
    separate();
    text_ += bracket;
    ++depth_;
    first_ = true;
}

void JsonWriter::end(char bracket) {
    if (depth_-- <= open_depth_ && !first_) new_line();
    text_ += bracket;
    first_ = false;
}

void JsonWriter::separate() {
    if (std::exchange(after_key_, false)) return;
    if (!first_) text_ += ',';
    if (depth_ > 0 && depth_ <= open_depth_) {
        new_line();
    } else if (!first_ && open_depth_ > 0) {
        text_ += ' ';
    }
    first_ = false;
}

void JsonWriter::new_line() {
    text_ += '\n';
    text_.append(static_cast<size_t>(depth_) * 2, ' ');
}

void JsonWriter::integer(i64 number) {
    std::array<char, 24> digits{};
    raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

void JsonWriter::real(float number) {
    raw(real_text(number));
}

void JsonWriter::real(double number) {
    raw(real_text(number));
}

void JsonWriter::string(std::string_view text) {
    raw("\"");
    while (!text.empty()) {
        const char first = text.front();
        if (first >= ' ' && first <= '~') {
            if (first == '"' || first == '\\') text_ += '\\';
            text_ += first;
            text.remove_prefix(1);
        } else if (const char32_t code = take_character(text); code < 0xA0) {
            text_ += fmt::format("\\u{:04x}", u32{code});
        } else {
            append_character(text_, code == kInvalidCharacter ? 0xFFFD : code);
        }
    }
    text_ += '"';
}

}  // namespace rc
