#include "libs/text/real_number.hpp"

#include <locale>
#include <sstream>

namespace rc {

// Emscripten's std::from_chars reads only whole numbers.
std::optional<double> parse_real(std::string_view text) {
    std::istringstream in{std::string(text)};
    in.imbue(std::locale::classic());
    double number = 0;
    return !text.starts_with('+') && in >> std::noskipws >> number && in.eof() ? std::optional(number) : std::nullopt;
}

}  // namespace rc
