#include "tests/support/support.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include "libs/files/output.hpp"

namespace rc::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
    return pointers;
}

}  // namespace

Path shared(const Path& relative) {
    const char* folder = std::getenv("RC_SHARED");  // NOLINT(concurrency-mt-unsafe): nothing changes the environment.
    return (folder != nullptr ? Path(folder) : in_source("../shared")) / relative;
}

Path in_source(const Path& relative) {
    return RC_SOURCE_DIR / relative;
}

Path in_build(const Path& relative) {
    return RC_BUILD_DIR / relative;
}

u64 random_cases() {
    const char* cases = std::getenv("RC_TEST_CASES");  // NOLINT(concurrency-mt-unsafe): no test sets a variable
    return cases != nullptr ? std::stoull(cases) : 100;
}

bool is_among_cases(u64 entry) {
    return entry * random_cases() % 100 < random_cases();
}

std::string error_of(FunctionRef<void()> work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

TempFolder::TempFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "rc tést-XXXXXX").string();
    if (::mkdtemp(pattern.data()) == nullptr) fail_on_file(pattern, "make");
    // One level down, so that nothing in the system's folder is "beside" what a test puts here.
    path_ = Path(pattern) / "work";
    std::filesystem::create_directory(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_.parent_path(), ignored);
}

Path TempFolder::write(const Path& name, ByteSpan bytes) const {
    write_file(path_ / name, bytes);
    return path_ / name;
}

Finished run(const std::string& program, const std::vector<std::string>& arguments, std::string_view input,
             const std::vector<std::string>& variables) {
    const TempFolder streams;
    const std::array<Path, 3> paths = {streams.write("in", input), streams / "out", streams / "err"};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i)
        posix_spawn_file_actions_addopen(&actions, i, paths[i].c_str(), i == 0 ? O_RDONLY : O_WRONLY | O_CREAT, 0600);
    std::vector<std::string> words = {in_build("bin" / Path(program))};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<std::string> environment = variables;
    pid_t child = 0;
    const int error = posix_spawn(&child, words[0].c_str(), &actions, nullptr, pointers_to(words).data(),
                                  pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (error != 0 || waitpid(child, &status, 0) != child) fail("cannot run {}", words[0]);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), std::string(text_of(read_file(paths[1]))),
            std::string(text_of(read_file(paths[2])))};
}

Bytes widened(std::string_view latin1, size_t unit, bool big_endian, bool with_mark) {
    Bytes bytes;
    const auto add = [&](u32 code) {
        for (size_t i = 0; i < unit; ++i) bytes.push_back(static_cast<u8>(code >> 8 * (big_endian ? unit - 1 - i : i)));
    };
    if (with_mark) add(0xFEFF);
    for (const char letter : latin1) add(static_cast<u8>(letter));
    return bytes;
}

}  // namespace rc::test
