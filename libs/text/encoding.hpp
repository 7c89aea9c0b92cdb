#pragma once

// All text inside rc-tools is UTF-8. These functions check it, and make it plain, where it comes in.

#include <string>

#include "libs/base/bytes.hpp"

namespace rc {

/// The text of a file in UTF-8, without its byte-order mark, and with '\n' for every kind of line end. Any other
/// encoding is an error that names the line. `first_line` is for bytes from the middle of a file.
std::string decode_text(ByteSpan bytes, size_t first_line = 1);

/// Undoes what word processors do: curly quotes, dashes and exotic spaces become plain, and invisible marks go.
std::string plain_typography(std::string_view text);

/// The form in which names are compared: trimmed, with plain typography, with letter case folded, and with each accent
/// joined to its letter, since macOS stores them apart.
std::string folded(std::string_view name);

/// With each accent joined to its letter, and nothing else changed.
std::string composed(std::string_view text);

/// Escapes control codes (but not '\n') and invalid UTF-8, for a terminal or an XML file.
std::string printable(std::string_view text);

/// Takes the first character off non-empty text. An invalid byte is consumed alone and gives kInvalidCharacter.
char32_t take_character(std::string_view& text);
inline constexpr char32_t kInvalidCharacter = 0xFFFFFFFF;

void append_character(std::string& text, char32_t character);

}  // namespace rc
