#include "sim/world/occupancy.hpp"

#include "libs/base/random.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

/// An occupancy with memory of its own, and the same question answered tile by tile.
struct Crowd {
    std::vector<Occupancy::Link> chains;
    std::vector<Occupancy::Count> counts;
    std::vector<Occupancy::Entry> entries;
    u8 largest = 1;
    Occupancy occupancy;

    explicit Crowd(size_t movers)
        : chains(Occupancy::chains_for(movers)),
          counts(Occupancy::counts_for(movers)),
          entries(movers),
          occupancy(chains, counts, entries, largest) {}

    bool is_in_the_way(size_t mover, Tile to) const {
        const auto covers = [](const Occupancy::Entry& one, Tile tile) {
            return one.size > 0 && one.at.level == tile.level &&
                   Area::square(one.at.point(), one.size).overlaps({tile.point()});
        };
        const Occupancy::Entry& own = entries[mover];
        for (int i = 0; i < own.size * own.size; ++i) {
            const Tile tile = to.moved(i % own.size, i / own.size);
            if (!covers(own, tile) &&
                std::ranges::any_of(entries, [&](const auto& other) { return covers(other, tile); }))
                return true;
        }
        return false;
    }
};

TEST(Occupancy, AnswersAsALookAtEveryTileDoesForFewMoversAndMany) {
    Random random{1};
    for (const int movers : {6, 16, 17, 80}) {
        Crowd crowd(static_cast<size_t>(movers));
        std::array<int, 2> answers{};
        for (u64 i = 0; i < 50 * random_cases(); ++i) {
            const auto mover = static_cast<size_t>(random.below(movers));
            const Occupancy::Entry own = crowd.entries[mover];
            if (own.size == 0) {
                const int x = random.between(24, 28 + movers / 2);
                const int y = random.between(24, 36);
                crowd.occupancy.add(mover, {x, y, random.below(2)}, std::max(random.between(-2, 5), 1));
            } else if (random.chance(1, 20)) {
                crowd.occupancy.remove(mover);
            } else {
                const int way = (random.below(8) + 5) % 9;
                const Tile to = own.at.moved(way % 3 - 1, way / 3 - 1);
                const bool expected = crowd.is_in_the_way(mover, to);

                const std::array number = {static_cast<u32>(mover)};
                const u32 step = PackedStep::of({way % 3 - 1, way / 3 - 1}).sum;
                const bool is_quick = i % 2 == 0 && own.at.in_world() && to.in_world() &&
                                      crowd.occupancy.take_clear_steps(0, number, &step, [](auto...) {}) == 1;
                ASSERT_EQ(is_quick || crowd.occupancy.move_if_clear(mover, PackedPoint::of(to)), !expected);
                ASSERT_EQ(crowd.entries[mover].at, expected ? own.at : to);
                ++answers[expected ? 1 : 0];
            }
        }
        EXPECT_THAT(answers, testing::Each(testing::Gt(50)));
    }
}

TEST(Occupancy, NearTilesHaveCountsOfTheirOwnInTablesOfEverySize) {
    constexpr int kSide = 24;
    const std::array first = {u32{0}};
    const u32 north = PackedStep::of({0, 1}).sum;
    for (const size_t movers : {17u, 300u, 2000u, 24000u, 65000u}) {
        for (const Tile corner : {Tile(0, 0, 0), Tile(3190, 3420, 1), Tile(16350, 16350, 3)}) {
            Crowd crowd(movers);
            const auto counted = [&](int movers_there) {
                return std::ranges::count(crowd.counts, static_cast<Occupancy::Count>(movers_there));
            };
            crowd.occupancy.add(1, corner, kSide);
            EXPECT_EQ(counted(1), kSide * kSide) << movers;
            crowd.occupancy.remove(1);

            crowd.occupancy.add(0, corner, 1);
            crowd.occupancy.add(1, corner.moved(0, 2), 1);
            EXPECT_EQ(crowd.occupancy.take_clear_steps(0, first, &north, [](auto...) {}), 1u);
            EXPECT_EQ(crowd.occupancy.take_clear_steps(0, first, &north, [](auto...) {}), 0u);
            crowd.occupancy.remove(0);
            crowd.occupancy.remove(1);
            EXPECT_EQ(counted(0), std::ssize(crowd.counts)) << movers;
        }
    }
}

TEST(Occupancy, MoreOnOneTileThanACountHoldsAreStillInTheWay) {
    Crowd crowd(301);
    crowd.occupancy.add(300, {9, 10, 0}, 1);
    for (size_t mover = 0; mover < 300; ++mover) crowd.occupancy.add(mover, {10, 10, 0}, 1);
    for (size_t mover = 0; mover < 300; ++mover) {
        EXPECT_FALSE(crowd.occupancy.move_if_clear(300, PackedPoint::of({10, 10, 0})));
        crowd.occupancy.remove(mover);
    }
    EXPECT_TRUE(crowd.occupancy.move_if_clear(300, PackedPoint::of({10, 10, 0})));
}

}  // namespace
}  // namespace rc::test
