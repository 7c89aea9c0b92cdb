#pragma once

#include <optional>
#include <string_view>

namespace rc {

/// Such as "-1.5" or "1.5E+01", whatever the locale. None unless that is the whole text.
std::optional<double> parse_real(std::string_view text);

}  // namespace rc
