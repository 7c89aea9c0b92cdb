#include "tests/fuzz/targets.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

class Fuzzing : public testing::TestWithParam<size_t> {};

// A finding ends the test with an exception, an assertion or a sanitizer's report.
TEST_P(Fuzzing, ASeedIsAcceptedAndWhatOnceFailedIsHandled) {
    const FuzzTarget& target = fuzz_targets()[GetParam()];
    const std::vector<Bytes> seeds = target.seeds();
    EXPECT_TRUE(std::ranges::any_of(seeds, [&](const Bytes& seed) { return target.accepts(seed); }));
    for (const Path& path : files_under(in_source("tests/fuzz/inputs"))) {
        if (path.parent_path().filename() != target.name) continue;
        EXPECT_NO_THROW(target.accepts(read_file(path))) << path;
    }
}

INSTANTIATE_TEST_SUITE_P(, Fuzzing, testing::Range<size_t>(0, fuzz_targets().size()),
                         [](const auto& test) { return fuzz_targets()[test.param].name; });

}  // namespace
}  // namespace rc::test
