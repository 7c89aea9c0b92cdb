#include "libs/cli/console.hpp"

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <system_error>

#include <unistd.h>

#include "libs/text/encoding.hpp"

namespace rc {
namespace {

constexpr std::string_view kClearLine = "\r\x1B[K";

void write_error_stream(std::string_view text) {
    // There is nowhere left to report a failure of this stream.
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

[[noreturn]] void fail_on_output() {
    fail("cannot write to standard output: {}", std::generic_category().message(errno));
}

}  // namespace

void write_output(std::string_view data) {
    if (std::fwrite(data.data(), 1, data.size(), stdout) != data.size()) fail_on_output();
}

void flush_output() {
    if (std::fflush(stdout) != 0) fail_on_output();
}

void print_line(std::string_view line) {
    write_output(printable(line) + '\n');
}

void tell_line(std::string_view line) {
    write_error_stream(fmt::format("{}{}\n", isatty(STDERR_FILENO) != 0 ? kClearLine : "", printable(line)));
}

std::function<void(std::string_view, size_t, size_t)> progress_bar() {
    if (isatty(STDERR_FILENO) == 0) return {};
    using Clock = std::chrono::steady_clock;
    return [drawn = Clock::now()](std::string_view task, size_t done, size_t total) mutable {
        constexpr size_t kWidth = 30;
        if (done == total) return write_error_stream(kClearLine);
        if (Clock::now() - drawn < std::chrono::milliseconds(80)) return;
        drawn = Clock::now();
        const std::string filled(done * kWidth / total, '#');
        write_error_stream(fmt::format("{}{} [{:<{}}] {}/{}", kClearLine, task, filled, kWidth, done, total));
    };
}

}  // namespace rc
