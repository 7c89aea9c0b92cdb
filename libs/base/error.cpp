#include "libs/base/error.hpp"

namespace rc {

void throw_error(fmt::string_view format, fmt::format_args args) {
    throw Error(fmt::vformat(format, args));
}

void rethrow_within(std::string_view place) {
    try {
        throw;
    } catch (const PlacedError&) {
        throw;
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

}  // namespace rc
