#pragma once

#include <stdexcept>
#include <string>

#include <fmt/core.h>

namespace rc {

/// Bad data or a failed operation. The message reads "file: place: cause"; each layer adds the part that it knows.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// One whose message has its file and place already, so that `within` adds nothing.
class PlacedError : public Error {
public:
    using Error::Error;
};

/// A wrong command line.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[noreturn]] void throw_error(fmt::string_view format, fmt::format_args args);

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw_error(format, fmt::make_format_args(args...));
}

/// For `within`: throws the Error that is being handled again.
[[noreturn]] void rethrow_within(std::string_view place);

/// Runs `work`, and puts `place` in front of the message of any Error that it throws.
template <class Work>
decltype(auto) within(std::string_view place, Work&& work) {
    try {
        return work();
    } catch (const Error&) {
        rethrow_within(place);
    }
}

}  // namespace rc
