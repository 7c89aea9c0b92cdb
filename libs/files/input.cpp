#include "libs/files/input.hpp"

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "libs/base/error.hpp"
#include "libs/files/input_guard.hpp"
#include "libs/files/size_limit.hpp"
#include "libs/text/encoding.hpp"

namespace rc {

void fail_on_file(const Path& path, std::string_view doing) {
    const std::string cause = std::generic_category().message(errno);
    fail("{}: cannot {}: {}", path.string(), doing, cause);
}

InputFile::InputFile(Path path, Reading reading)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_on_file(path_, "open");
    struct stat status {};
    if (::fstat(descriptor_, &status) != 0 || S_ISDIR(status.st_mode)) {
        ::close(descriptor_);
        fail("{}: is a folder, but a file is needed", path_.string());
    }
    size_ = static_cast<u64>(status.st_size);
    modified_ = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    if (reading == Reading::input) guard_input(descriptor_);
}

bool InputFile::has_changed() const {
    struct stat status {};
    return ::fstat(descriptor_, &status) != 0 || static_cast<u64>(status.st_size) != size_ ||
           modified_ != std::array<i64, 2>{status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

InputFile::~InputFile() {
    ::close(descriptor_);
}

size_t InputFile::read_at(u64 offset, std::span<u8> out) const {
    size_t done = 0;
    while (done < out.size()) {
        const ssize_t got = ::pread(descriptor_, &out[done], out.size() - done, static_cast<off_t>(offset + done));
        if (got == 0) break;
        if (got < 0 && errno != EINTR) fail_on_file(path_, "read");
        if (got > 0) done += static_cast<size_t>(got);
    }
    return done;
}

bool is_there(const Path& path) {
    std::error_code unknown;
    return std::filesystem::exists(path, unknown);
}

bool is_folder(const Path& path) {
    std::error_code unknown;
    return std::filesystem::is_directory(path, unknown);
}

Bytes read_file(const Path& path, Reading reading) {
    return read_file_up_to(path, kMostFileBytes, reading);
}

std::string read_text_file(const Path& path, Reading reading) {
    const Bytes bytes = read_file(path, reading);
    return within(path.string(), [&] { return decode_text(bytes); });
}

std::vector<Path> files_under(const Path& folder, int most_depth) {
    namespace fs = std::filesystem;
    std::vector<Path> files;
    // Nearest first, and links last among equals, so that a folder's name does not depend on the order on the disk.
    std::set<std::tuple<int, bool, Path>> waiting;
    waiting.emplace(0, false, folder);
    std::set<std::pair<dev_t, ino_t>> listed;
    while (!waiting.empty()) {
        const auto [depth, is_link, next] = *waiting.begin();
        waiting.erase(waiting.begin());
        struct stat status {};
        const bool is_repeat =
            ::stat(next.c_str(), &status) == 0 && !listed.emplace(status.st_dev, status.st_ino).second;
        if (is_link && is_repeat) continue;

        std::error_code error;
        fs::directory_iterator entry(next, fs::directory_options::skip_permission_denied, error);
        for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
            if (entry->path().filename().native().starts_with('.')) continue;
            std::error_code broken_link;
            if (entry->is_regular_file(broken_link)) {
                files.push_back(entry->path());
            } else if (depth < most_depth && entry->is_directory(broken_link)) {
                waiting.emplace(depth + 1, entry->is_symlink(broken_link), entry->path());
            }
        }
        if (error) fail("{}: cannot list: {}", next.string(), error.message());
    }
    // This is the order of paths, whose own comparison is far slower.
    std::ranges::sort(files, [](const Path& one, const Path& other) {
        const auto rank = [](char letter) { return letter == '/' ? u8{0} : static_cast<u8>(letter); };
        const auto [a, b] = std::ranges::mismatch(one.native(), other.native());
        return b != other.native().end() && (a == one.native().end() || rank(*a) < rank(*b));
    });
    return files;
}

}  // namespace rc
