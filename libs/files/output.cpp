#include "libs/files/output.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>
#include <set>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

#include "libs/base/error.hpp"
#include "libs/files/input_guard.hpp"
#include "libs/files/interrupts.hpp"
#include "libs/files/staging.hpp"

namespace rc {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBufferSize = size_t{1} << 18;

void write_all(int descriptor, ByteSpan bytes, const Path& path) {
    fail_if_interrupted();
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

void move(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) fail_on_file(to, "write");
}

/// For the steps that put an output in place, which must not stop halfway.
class Uninterrupted {
public:
    Uninterrupted() { hold_interrupts(); }
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted() { release_interrupts(); }
};

/// These go through the descriptor that is open already, since the shell may have sent it to a file.
std::optional<int> standard_stream_named(const Path& path) {
    if (path == "/dev/stdout") return STDOUT_FILENO;
    return path == "/dev/stderr" ? std::optional(STDERR_FILENO) : std::nullopt;
}

/// The relative names of the files in a folder. It follows no link, and leaves out what is hidden.
std::vector<Path> own_files_in(const Path& folder) {
    std::vector<Path> names;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        if (entry->path().filename().native().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_symlink() && entry->is_regular_file()) {
            names.push_back(entry->path().lexically_relative(folder));
        }
    }
    return names;
}

void expect_no_linked_folder(const Path& folder, const Path& name) {
    for (Path above = name.parent_path(); !above.empty(); above = above.parent_path()) {
        if (fs::is_symlink(folder / above))
            fail("{}: is a link, and these files are not written through one", (folder / above).string());
    }
}

/// Puts `staging` in the place of `folder` in one step, so that not even a kill can mix old files with
/// new. Other files at the top come along. False if that cannot be done, or would disturb more than the earlier output.
bool replace_whole(const Path& folder, Path& staging, const std::function<bool(const Path&)>& is_stale) {
    std::error_code error;
    const Path here = fs::current_path(error).lexically_relative(folder);
    if (error || here.empty() || *here.begin() != "..") return false;
    std::vector<Path> kept;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const Path name = entry->path().lexically_relative(folder);
        if (entry->path() == staging) {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink()) {
            return false;
        } else if (entry->is_directory()) {
            if (!fs::is_directory(staging / name)) return false;
        } else if (fs::exists(staging / name)) {
            inherit_access(entry->path(), staging / name);
        } else if (!is_stale(name)) {
            if (name.has_parent_path()) return false;
            kept.push_back(name);
        }
    }
    const Path beside = staging_name(folder.parent_path(), folder);
    if (error || ::rename(staging.c_str(), beside.c_str()) != 0) return false;
    staging = beside;
    inherit_access(folder, staging);
    const auto carry = [&](const Path& name) { return ::link((folder / name).c_str(), (staging / name).c_str()) == 0; };
    return std::ranges::all_of(kept, carry) && exchange_names(staging, folder);
}

/// If one cannot be moved, those before it are taken back.
void move_files(const Path& staging, const Path& folder) {
    std::vector<Path> added;
    std::vector<Path> replaced;
    for (const Path& file : files_under(staging)) {
        const Path name = file.lexically_relative(staging);
        const fs::file_status earlier = fs::status(folder / name);
        if (fs::is_directory(earlier)) fail("{}: is a folder, but a file has to go there", (folder / name).string());
        (fs::exists(earlier) ? replaced : added).push_back(name);
    }
    std::vector<Path> exchanged;
    try {
        // New names need room on the disk, so they go first, for where a replacement cannot be undone.
        for (const Path& name : added) {
            make_folders((folder / name).parent_path());
            move(staging / name, folder / name);
        }
        for (const Path& name : replaced) {
            inherit_access(folder / name, staging / name);
            exchange_names(staging / name, folder / name) ? exchanged.push_back(name)
                                                          : move(staging / name, folder / name);
        }
    } catch (const Error&) {
        for (const Path& name : added) ::unlink((folder / name).c_str());
        for (const Path& name : exchanged) exchange_names(staging / name, folder / name);
        throw;
    }
}

}  // namespace

// A file with a target is staged: under the name `staging_`, or while that is empty under none.
OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    constexpr int kFlags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    std::error_code absent;
    const fs::file_status status = fs::status(path_, absent);
    if (fs::is_directory(status)) fail("{}: is a folder, but a file name is needed", path_.string());
    if (const auto stream = standard_stream_named(path_)) {
        descriptor_ = ::fcntl(*stream, F_DUPFD_CLOEXEC, 0);
    } else if (fs::is_other(status)) {
        descriptor_ = ::open(path_.c_str(), kFlags, 0666);
    } else {
        expect_no_input(path_);
        target_ = real_path(path_);
        make_folders(target_.parent_path());
        remove_leftovers(target_.parent_path(), target_);
        descriptor_ = open_nameless_file(target_.parent_path());
        if (descriptor_ < 0) {
            staging_ = staging_name(target_.parent_path(), target_);
            descriptor_ = ::open(staging_.c_str(), kFlags, 0666);
        }
    }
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
#ifdef __linux__
    // The disk gets going now, so that the sync at the end has little to wait for.
    constexpr u64 kSyncStep = u64{8} << 20;
    if (size_ >= synced_ + kSyncStep)
        ::sync_file_range(descriptor_, static_cast<off_t>(std::exchange(synced_, size_)), 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void OutputFile::commit() {
    flush();
    if (!target_.empty() && ::fsync(descriptor_) != 0) fail_on_file(path_, "write");
    if (!target_.empty()) expect_no_input(target_);
    const Uninterrupted guard;
    if (!target_.empty() && staging_.empty()) {
        staging_ = staging_name(target_.parent_path(), target_);
        if (!name_file(descriptor_, staging_)) fail_on_file(path_, "write");
    }
    if (::close(std::exchange(descriptor_, -1)) != 0) fail_on_file(path_, "write");
    if (target_.empty()) return;
    inherit_access(target_, staging_);
    move(staging_, target_);
    staging_.clear();
}

OutputFolder::OutputFolder(const Path& path) : path_(real_path(path)) {
    if (fs::exists(path_) && !fs::is_directory(path_)) fail("{}: is a file, but a folder is needed", path.string());
    lock_ = lock_folder(path_);
    for (const Path& folder : {path_, path_.parent_path()}) remove_leftovers(folder, path_);
    staging_ = staging_name(lock_ >= 0 ? path_ : path_.parent_path(), path_);
    const Uninterrupted guard;
    try {
        make_folders(staging_);
    } catch (const Error&) {
        if (lock_ >= 0) ::close(lock_);
        throw;
    }
    hold_interrupts();
}

OutputFolder::~OutputFolder() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
    if (lock_ >= 0) ::close(lock_);
    release_interrupts();
}

Path OutputFolder::staged(const Path& name) const {
    if (name.is_absolute() || std::ranges::find(name, Path("..")) != name.end()) {
        fail("{}: the name leads out of the output folder", name.string());
    }
    if (name.has_parent_path()) make_folders(staging_ / name.parent_path());
    return staging_ / name;
}

void OutputFolder::write(const Path& name, ByteSpan bytes) const {
    fill(name, O_TRUNC, [&](int descriptor) { write_all(descriptor, bytes, path_ / name); });
}

void OutputFolder::copy(const Path& name, const Path& from) const {
    const InputFile input(from);
    fill(name, O_TRUNC, [&](int descriptor) {
        Bytes block(std::min<u64>(input.size(), kBufferSize));
        for (u64 at = 0; at < input.size();) {
            const size_t size = input.read_at(at, block);
            if (size == 0) fail("{}: it changed while it was read", from.string());
            write_all(descriptor, ByteSpan(block).first(size), path_ / name);
            at += size;
        }
    });
}

void OutputFolder::write_at(const Path& name, u64 offset, ByteSpan bytes) const {
    fill(name, 0, [&](int descriptor) {
        if (::lseek(descriptor, static_cast<off_t>(offset), SEEK_SET) < 0) fail_on_file(path_ / name, "seek");
        write_all(descriptor, bytes, path_ / name);
    });
}

void OutputFolder::fill(const Path& name, int flags, FunctionRef<void(int)> write) const {
    const int descriptor = ::open(staged(name).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
    if (descriptor < 0) fail_on_file(path_ / name, "write");
    try {
        write(descriptor);
    } catch (const Error&) {
        ::close(descriptor);
        throw;
    }
    if (::close(descriptor) != 0) fail_on_file(path_ / name, "write");
}

void OutputFolder::commit(const std::function<bool(const Path&)>& is_stale) {
    fail_if_interrupted();
    const std::vector<Path> names = own_files_in(staging_);
    for (const Path& name : names) expect_no_input(path_ / name);
    if (lock_ < 0 && ::rename(staging_.c_str(), path_.c_str()) == 0) return;
    // Another run may have made the folder meanwhile.
    if (lock_ < 0 && (lock_ = lock_folder(path_)) < 0) return move(staging_, path_);
    // The new files reach the disk before the earlier ones go, or a power cut could lose both.
    if (::syncfs(lock_) != 0) fail_on_file(path_, "write");
    // Only files that belong together, as those of a cache do, have stale ones.
    std::set<Path> stale;
    if (is_stale) {
        for (const Path& name : names) expect_no_linked_folder(path_, name);
        for (const Path& name : own_files_in(path_)) {
            if (!fs::exists(staging_ / name) && is_stale(name)) expect_no_input(*stale.insert(path_ / name).first);
        }
        if (replace_whole(path_, staging_, [&](const Path& name) { return stale.contains(path_ / name); })) return;
    }
    move_files(staging_, path_);
    for (const Path& file : stale) fs::remove(file);
}

void write_file(const Path& path, ByteSpan bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace rc
