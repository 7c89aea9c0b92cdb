#include "libs/files/output.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "libs/base/error.hpp"

namespace rc {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBufferSize = size_t{1} << 18;

void write_all(int descriptor, ByteSpan bytes, const Path& path) {
    while (!bytes.empty()) {
        const ssize_t done = ::write(descriptor, bytes.data(), bytes.size());
        if (done < 0 && errno != EINTR) fail_on_file(path, "write");
        if (done > 0) bytes = bytes.subspan(static_cast<size_t>(done));
    }
}

void make_folders(const Path& folder) {
    std::error_code error;
    if (!folder.empty()) fs::create_directories(folder, error);
    if (error) fail("{}: cannot make the folder: {}", folder.string(), error.message());
}

/// Follows links, so that the file behind one is replaced and the link stays.
Path real_path(const Path& path) {
    if (path.empty()) fail("the output's name is empty");
    std::error_code error;
    const Path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) fail("{}: cannot write there: {}", path.string(), error.message());
    return real.has_filename() ? real : real.parent_path();
}

Path staging_name(const Path& folder, const Path& target) {
    return folder / fmt::format(".{:.100}.partial-{}", target.filename().string(), ::getpid());
}

void move(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) fail_on_file(to, "write");
}

/// Holds interrupts back while several files are moved into place.
class Uninterrupted {
public:
    Uninterrupted() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&held, signal);
        pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    std::error_code absent;
    const fs::file_status status = fs::status(path_, absent);
    if (fs::is_directory(status)) fail("{}: is a folder, but a file name is needed", path_.string());
    if (!fs::is_other(status)) {
        target_ = real_path(path_);
        make_folders(target_.parent_path());
        staging_ = staging_name(target_.parent_path(), target_);
    }
    descriptor_ = ::open((staging_.empty() ? path_ : staging_).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail_on_file(path_, "write");
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!staging_.empty()) ::unlink(staging_.c_str());
}

void OutputFile::write(ByteSpan bytes) {
    size_ += bytes.size();
    if (buffer_.size() + bytes.size() > kBufferSize) flush();
    if (bytes.size() > kBufferSize) {
        write_all(descriptor_, bytes, path_);
    } else {
        buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    }
}

void OutputFile::overwrite(u64 offset, ByteSpan bytes) {
    flush();
    if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail_on_file(path_, "seek");
    write_all(descriptor_, bytes, path_);
    if (::lseek(descriptor_, 0, SEEK_END) < 0) fail_on_file(path_, "seek");
}

void OutputFile::flush() {
    write_all(descriptor_, buffer_, path_);
    buffer_.clear();
}

void OutputFile::commit() {
    flush();
    if (!staging_.empty() && ::fsync(descriptor_) != 0) fail_on_file(path_, "write");
    if (::close(std::exchange(descriptor_, -1)) != 0) fail_on_file(path_, "write");
    if (!staging_.empty()) move(staging_, target_);
    staging_.clear();
}

OutputFolder::OutputFolder(const Path& path) : path_(real_path(path)), existed_(fs::exists(path_)) {
    if (existed_ && !fs::is_directory(path_)) fail("{}: is a file, but a folder is needed", path.string());
    staging_ = staging_name(existed_ ? path_ : path_.parent_path(), path_);
    make_folders(staging_);
}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
}

Path OutputFolder::staged(const Path& name) const {
    if (name.is_absolute() || std::ranges::find(name, Path("..")) != name.end()) {
        fail("{}: the name leads out of the output folder", name.string());
    }
    if (name.has_parent_path()) make_folders(staging_ / name.parent_path());
    return staging_ / name;
}

void OutputFolder::write(const Path& name, ByteSpan bytes) const {
    const int descriptor = ::open(staged(name).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) fail_on_file(path_ / name, "write");
    try {
        write_all(descriptor, bytes, path_ / name);
    } catch (const Error&) {
        ::close(descriptor);
        throw;
    }
    if (::close(descriptor) != 0) fail_on_file(path_ / name, "write");
}

void OutputFolder::commit(const std::function<bool(const Path&)>& is_stale) {
    if (!existed_) return move(staging_, path_);
    std::vector<Path> stale;
    for (const Path& file : is_stale ? files_under(path_) : std::vector<Path>()) {
        const Path name = file.lexically_relative(path_);
        if (is_stale(name) && !fs::exists(staging_ / name)) stale.push_back(file);
    }
    // Whatever can be seen to fail does so before the first earlier file is replaced.
    std::vector<std::pair<Path, Path>> moves;
    for (const Path& file : files_under(staging_)) {
        const Path target = path_ / file.lexically_relative(staging_);
        if (fs::is_directory(target)) fail("{}: is a folder, but a file has to go there", target.string());
        make_folders(target.parent_path());
        moves.emplace_back(file, target);
    }
    const Uninterrupted guard;
    for (const auto& [from, to] : moves) move(from, to);
    for (const Path& file : stale) fs::remove(file);
}

void write_file(const Path& path, ByteSpan bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace rc
