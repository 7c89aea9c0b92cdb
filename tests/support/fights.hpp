#pragma once

// Action files and content that are typed into a test.

#include "sim/replay/replay.hpp"
#include "tests/support/data.hpp"

/// Takes the arguments of `failures_in`.
#define EXPECT_HOLDS(...) EXPECT_THAT(rc::test::failures_in(__VA_ARGS__), testing::IsEmpty())

namespace rc::test {

/// The demo town with more content: the members of a reference file, without its braces.
std::shared_ptr<const Pack> demo_with(std::string_view members);

/// The same with a file of version 2, whose script is called "test.rcs".
std::shared_ptr<const Pack> demo_with_script(std::string_view script, std::string_view members = "");

/// Under the address sanitizer, making one takes longer than most tests' ticks.
TickScratch& shared_scratch();

/// Plays an action file to its end, and hands each tick's world to `watch`.
Replay play(std::string_view text, const std::shared_ptr<const Pack>& pack = demo_pack(),
            const std::function<void(const World&)>& watch = {});

/// The failed expectations of an action file that starts in the demo town's empty square.
std::vector<std::string> failures_in(std::string_view text, const std::shared_ptr<const Pack>& pack = demo_pack());

}  // namespace rc::test
