#pragma once

// Data goes to standard output; progress and diagnostics go to standard error.

#include <functional>

#include "libs/base/bytes.hpp"
#include "libs/base/error.hpp"

namespace rc {

/// Writes to standard output as it is.
void write_output(std::string_view data);
/// Fails if anything written so far was lost.
void flush_output();

void print_line(std::string_view line);
void tell_line(std::string_view line);

/// A line of text on standard output. Control codes in it are escaped.
template <class... Args>
void say(fmt::format_string<Args...> format, Args&&... args) {
    print_line(fmt::vformat(format, fmt::make_format_args(args...)));
}

/// The same on standard error.
template <class... Args>
void tell(fmt::format_string<Args...> format, Args&&... args) {
    tell_line(fmt::vformat(format, fmt::make_format_args(args...)));
}

/// A progress callback for Jobs that draws a bar if standard error is a terminal, else an empty one.
std::function<void(std::string_view task, size_t done, size_t total)> progress_bar();

}  // namespace rc
