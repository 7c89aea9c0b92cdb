// Each vector kernel of the tick and the environment, on every unit that this processor has.

#include <numeric>

#include "sim/agents/env/scaling.hpp"
#include "sim/route/step.hpp"
#include "sim/tick/draws.hpp"
#include "sim/tick/dumb_steps.hpp"
#include "sim/world/occupancy.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

TEST(VectorUnits, DrawsAreThoseOfOneNumberAfterAnother) {
    for (const VectorUnit unit : available_vector_units()) {
        for (const int times : {0, 1, 260, 999, 1000}) {
            Draws draws{};
            Random one_by_one{static_cast<u64>(times)};
            draws.fill(one_by_one, times, 1000, unit);
            for (size_t i = 0; i < Draws::kCount; ++i) {
                EXPECT_EQ(draws.between(i, -5, 5), Random(one_by_one).between(-5, 5));
                EXPECT_EQ((draws.wins >> i & 1) != 0, one_by_one.chance(times, 1000));
            }
            EXPECT_EQ(skipped({static_cast<u64>(times)}, Draws::kCount), one_by_one);
        }
    }
}

TEST(VectorUnits, DumbStepsAreThoseOfOneNpcAfterAnother) {
    const auto pack = demo_pack();
    const LiveMap map = pack->collision();
    Random random{1};
    for (u64 round = 0; round < random_cases(); ++round) {
        std::vector<NpcState> npcs(static_cast<size_t>(random.between(1, DumbSteps::kMost)));
        std::vector<u16> slots;
        std::vector<u32> expected;
        std::vector<u32> stuck;
        for (NpcState& npc : npcs) {
            // Some are too large to be noted, and some outside the pack or the world.
            const int spread = round % 10 == 0 ? 200 : 25;
            npc.at = {128 + random.between(-spread, spread), 128 + random.between(-spread, spread),
                      random.below(8) / 7};
            npc.size = static_cast<u8>(std::max(random.between(-20, round % 10 == 1 ? 9 : 4), 1));
            npc.destination = npc.at.moved(random.between(-1, 1) * 3, random.between(-1, 1)).point();
            if (random.chance(1, 5)) continue;
            slots.push_back(static_cast<u16>(&npc - npcs.data()));
            if (npc.destination == npc.at.point()) continue;
            const u32 step = PackedStep::of(step_toward(map, npc.at, npc.destination, npc.size)).sum;
            step != 0 ? void(expected.insert(expected.end(), {slots.back(), step})) : stuck.push_back(slots.back());
        }
        for (const VectorUnit unit : available_vector_units()) {
            DumbSteps chosen{};
            chosen.choose(map, npcs.data(), slots, unit);
            std::vector<u32> found;
            for (size_t i = 0; i < chosen.count; ++i) found.insert(found.end(), {chosen.slots[i], chosen.steps[i]});
            ASSERT_EQ(found, expected) << name_of(unit);
            ASSERT_TRUE(std::ranges::equal(std::span(chosen.stuck).first(chosen.stuck_count), stuck)) << name_of(unit);
        }
    }
}

TEST(VectorUnits, ScalingHoldsEachNumberWithinItsBoundsAndWritesNoMore) {
    const std::array<i32, 11> numbers = {-9, -1, 0, 1, 2, 3, 4, 5, 100, INT32_MAX, 1};
    for (const VectorUnit unit : available_vector_units()) {
        Scaling scaling(Scaling::By::multiplying, unit);
        for (size_t i = 0; i < numbers.size(); ++i) scaling.add(0.5F, -1, i == 9 ? 7 : 2);
        std::array<float, 11> out{};
        scaling.apply(numbers.data(), 10, out.data());
        EXPECT_THAT(out, ElementsAre(-1, -0.5, 0, 0.5, 1, 1.5, 2, 2, 2, 7, 0));
    }
}

TEST(VectorUnits, ScalingDividesExactly) {
    std::array<i32, 100> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    for (const VectorUnit unit : available_vector_units()) {
        Scaling scaling(Scaling::By::dividing, unit);
        for (size_t i = 0; i < numbers.size(); ++i) scaling.add(100, 0, 1);
        std::array<float, 100> out{};
        scaling.apply(numbers.data(), numbers.size(), out.data());
        for (size_t i = 0; i < numbers.size(); ++i) EXPECT_EQ(out[i], static_cast<float>(i) / 100) << i;
    }
}

}  // namespace
}  // namespace rc::test
