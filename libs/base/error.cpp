#include "libs/base/error.hpp"

namespace rc {

void throw_error(fmt::string_view format, fmt::format_args args) {
    throw Error(fmt::vformat(format, args));
}

}  // namespace rc
