// What is joined by steps, beside a plain search tile by tile.

#include "formats/pack/lands.hpp"

#include "formats/rules/script.hpp"
#include "libs/base/random.hpp"
#include "sim/route/near_land.hpp"
#include "sim/route/route_finder.hpp"
#include "sim/route/step.hpp"
#include "tests/sim/test_map.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

/// Some walls have only one side.
void scatter_obstacles(TestMap& map, Random& random, int count) {
    for (int i = 0; i < count; ++i) {
        const int x = random.between(65, 254);
        const int y = random.between(65, 254);
        const Point side = side_of(random.below(4));
        i % 2 == 0 ? map.add(x, y, 1u << random.below(9)) : map.wall(x, y, side.x, side.y);
        if (i % 4 == 0) map.add(random.between(64, 255), random.between(64, 255), kFloorBlocked);
    }
}

/// By tile value, a number for each set of open tiles that steps in either direction join.
std::unordered_map<i32, u32> lands_by_queue(const CollisionMap& map) {
    std::unordered_map<i32, u32> lands;
    std::vector<Tile> pending;
    u32 count = 0;
    const auto reach = [&](Tile tile) {
        if (!map.has_any(tile.x, tile.y, 0, kSolid) && lands.emplace(tile_value(tile), count).second)
            pending.push_back(tile);
    };
    for (int i = 0; i < 192 * 192; ++i, ++count) {
        for (reach({64 + i % 192, 64 + i / 192, 0}); !pending.empty();) {
            const Tile tile = pending.back();
            pending.pop_back();
            for (const Point step : kSteps) {
                const Tile next = tile.moved(step.x, step.y);
                if (can_step(map, tile, step.x, step.y, 1) || can_step(map, next, -step.x, -step.y, 1)) reach(next);
            }
        }
    }
    return lands;
}

TEST(Lands, TwoTilesShareOneJustIfStepsJoinThem) {
    for (u64 seed = 0; seed < random_cases() / 100 + 2; ++seed) {
        Random random{seed};
        TestMap builder;
        scatter_obstacles(builder, random, seed % 2 == 0 ? 45'000 : 20'000);
        const CollisionMap& map = builder.build();
        const Lands lands(map, Lands(map).stored());
        const auto expected = lands_by_queue(map);
        std::map<u32, u32> ours_of;
        std::map<u32, u32> theirs_of;
        for (const auto& [tile, theirs] : expected) {
            const u32 ours = lands.at(tile_in_value(tile));
            ASSERT_NE(ours, 0u);
            ASSERT_EQ(ours_of.emplace(theirs, ours).first->second, ours) << to_string(tile_in_value(tile));
            ASSERT_EQ(theirs_of.emplace(ours, theirs).first->second, theirs) << to_string(tile_in_value(tile));
        }
        EXPECT_GT(ours_of.size(), 20u);
        // Each empty level above is one more.
        EXPECT_EQ(lands.end(), 1 + ours_of.size() + 3);
    }
}

TEST(Lands, SolidAndUnloadedTilesHaveNone) {
    TestMap builder;
    builder.add(100, 100, kLocFills);
    const Lands lands(builder.build());
    EXPECT_NE(lands.at({101, 100, 0}), 0u);
    for (const Tile tile : {Tile(100, 100, 0), Tile(63, 100, 0), Tile(-1, 100, 0), Tile(101, 100, 4)})
        EXPECT_EQ(lands.at(tile), 0u) << to_string(tile);
}

TEST(NearLand, WhatItSurelyReachesHasARouteAlsoOnAnotherMapOrBehindAPatch) {
    NearLand land;
    RouteFinder finder;
    int sure = 0;
    for (u64 seed = 0; seed < random_cases() / 50 + 2; ++seed) {
        Random random{seed};
        TestMap builder;
        scatter_obstacles(builder, random, 22'000);
        CollisionOverlay overlay;
        const CollisionMap& fixed = builder.build();
        const auto any_point = [&] {
            const int x = random.between(120, 199);
            return Point(x, random.between(120, 199));
        };
        for (int i = 0; i < 200; ++i) {
            if (i % 40 == 20) overlay.add({{random.between(130, 190), 60, 0}, 1, 200, i == 60 ? kWallEast : kLocFills});
            if (i == 120) overlay.clear();
            const LiveMap map(fixed, &overlay);
            const Tile from(any_point(), 0);
            const Goal goal = i % 4 == 0 ? Goal::tile(any_point()) : Goal::beside(Area::square(any_point(), i % 4));
            const bool is_quick = i % 8 > 4;
            const bool is_sure = is_quick ? land.move_to(map, from) && land.surely_touches(goal.area.at)
                                          : land.surely_reaches(map, from, goal);
            if (!is_sure) continue;
            ++sure;
            ASSERT_EQ(finder.find(map, {.from = from, .goal = goal}).end, RouteEnd::goal) << seed << ", " << i;
        }
    }
    EXPECT_GT(sure, 20);
}

}  // namespace
}  // namespace rc::test
