#pragma once

// Everything inside rc-tools is UTF-8. These functions convert at the edges.

#include <string>

#include "libs/base/bytes.hpp"

namespace rc {

/// The five bytes that CP1252 leaves undefined become the control codes of the same number, so nothing is lost.
std::string from_cp1252(ByteSpan bytes);
/// Fails on a character that CP1252 lacks.
Bytes to_cp1252(std::string_view text);

/// Decodes a text file as editors save it: UTF-8, UTF-16 or UTF-32 with or without a byte-order mark, else CP1252.
/// Every kind of line end becomes '\n'.
std::string decode_text(ByteSpan bytes);

/// Undoes what word processors do: curly quotes, dashes and exotic spaces become plain, and invisible marks go.
std::string plain_typography(std::string_view text);

/// Escapes control codes (but not '\n') and invalid UTF-8, for a terminal or an XML file.
std::string printable(std::string_view text);

/// Takes the first character off non-empty text. An invalid byte is consumed alone and gives kInvalidCharacter.
char32_t take_character(std::string_view& text);
inline constexpr char32_t kInvalidCharacter = 0xFFFFFFFF;

void append_character(std::string& text, char32_t character);

}  // namespace rc
