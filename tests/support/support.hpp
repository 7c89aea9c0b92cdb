#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "libs/base/error.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/files/input.hpp"

/// Skips the test unless the folder of real data, which RC_SHARED names, is there.
#define NEEDS_SHARED_DATA()                                   \
    if (!std::filesystem::exists(rc::test::shared("osrs-1"))) \
    GTEST_SKIP() << "there is no real test data; set RC_SHARED to its folder"

/// Expects an rc::Error whose message holds the text.
#define EXPECT_ERROR(statement, text) EXPECT_THAT(rc::test::error_of([&] { statement; }), testing::HasSubstr(text))

namespace rc::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Path shared(const Path& relative);
Path in_source(const Path& relative);
Path in_build(const Path& relative);

/// How many seeds a property test tries: RC_TEST_CASES, or 100.
u64 random_cases();
/// Whether a test that goes through a long list takes this entry: all of them, unless there are fewer than 100 cases.
bool is_among_cases(u64 entry);

/// The message of the Error that `work` throws, or "no error".
std::string error_of(FunctionRef<void()> work);

/// A new folder, with a space and an accent in its name, that is removed afterwards.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const Path& path() const { return path_; }
    Path operator/(const Path& name) const { return path_ / name; }
    Path write(const Path& name, ByteSpan bytes) const;
    Path write(const Path& name, std::string_view text) const { return write(name, bytes_of(text)); }

private:
    Path path_;
};

struct Finished {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs one of our programs. Of the environment it gets only `variables`, such as "HOME=/somewhere".
Finished run(const std::string& program, const std::vector<std::string>& arguments, std::string_view input = "",
             const std::vector<std::string>& variables = {});

/// Text as UTF-16 or UTF-32 of ASCII or Latin-1 letters.
Bytes widened(std::string_view latin1, size_t unit, bool big_endian, bool with_mark);

}  // namespace rc::test
