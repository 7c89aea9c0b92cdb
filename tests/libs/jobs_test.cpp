#include "libs/jobs/jobs.hpp"

#include <numeric>

#include "tests/support/support.hpp"

namespace rc::test {
namespace {

TEST(Jobs, ResultsStreamInOrderOnAnyThreadCount) {
    std::vector<size_t> expected(1000);
    std::iota(expected.begin(), expected.end(), 0);
    for (const int threads : {1, 2, 7}) {
        std::vector<size_t> used;
        Jobs(threads).stream(
            "", expected.size(), [](size_t i) { return i; }, [&](size_t i) { used.push_back(i); });
        EXPECT_EQ(used, expected);
    }
}

TEST(Jobs, TheFailureIsThatOfTheLowestIndex) {
    const auto work = [](size_t i) {
        if (i >= 40) fail("at {}.", i);
        return i;
    };
    for (const int threads : {1, 2, 7}) {
        EXPECT_ERROR(Jobs(threads).map("", 500, work), "at 40.");
        EXPECT_ERROR(Jobs(threads).stream("", 500, work, [](size_t /*result*/) {}), "at 40.");
        EXPECT_ERROR(Jobs(threads).stream(
                         "", 500, [](size_t i) { return i; }, work),
                     "at 40.");
    }
}

}  // namespace
}  // namespace rc::test
