#include "formats/rules/script.hpp"
#include "libs/base/random.hpp"
#include "sim/query/query.hpp"
#include "sim/route/line.hpp"
#include "sim/route/step.hpp"
#include "sim/route/wide_flood.hpp"
#include "tests/sim/test_map.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

constexpr Tile kStart(160, 160, 0);

TEST(Steps, ASolidTileOrAWallStopsAStepInEveryDirectionAndSize) {
    for (const Point step : kSteps) {
        for (int size = 1; size <= 3; ++size) {
            const Tile corner = kStart.moved(step.x > 0 ? size - 1 : 0, step.y > 0 ? size - 1 : 0);
            std::array<TestMap, 4> maps;
            maps[1].add(corner.x + step.x, corner.y + step.y, kFloorDecor);
            maps[2].wall(corner.x, corner.y, step.x, step.y);
            maps[3].add(kStart.x, kStart.y, kLocFills);  // What it stands on already does not count.
            for (size_t i = 0; i < maps.size(); ++i)
                EXPECT_EQ(can_step(maps[i].build(), kStart, step.x, step.y, size), i == 0 || i == 3);
        }
    }
}

TEST(Steps, ADiagonalCannotCutACornerSoADumbStepSlides) {
    for (const Point step : std::span(kSteps).last(4)) {
        TestMap map;
        map.add(kStart.x + step.x, kStart.y, kLocFills);
        EXPECT_EQ(step_toward(map.build(), kStart, kStart.moved(step.x * 5, step.y * 5).point(), 1), Point(0, step.y));
    }
}

TEST(Steps, WhatIsNotLoadedBlocksStepsRoutesAndSight) {
    TestMap empty;
    const CollisionMap& map = empty.build();
    EXPECT_FALSE(can_step(map, {64, 100, 0}, -1, 0, 1));
    EXPECT_FALSE(can_step(map, {0, 0, 0}, -1, -1, 1));
    EXPECT_FALSE(has_line_of_sight(map, 0, {{66, 100}}, {{63, 100}}));
    EXPECT_EQ(RouteFinder().find(map, {{66, 100, 0}, 1, Goal::tile({60, 100})}).waypoints.back(), Point(64, 100));
}

TEST(Goals, BeingNextToATargetAcrossAWallIsNotReachingIt) {
    for (int side = 0; side < 4; ++side) {
        const Point out = side_of(side);
        TestMap builder;
        builder.wall(kStart.x, kStart.y, out.x, out.y);
        const CollisionMap& map = builder.build();
        const Tile across = kStart.moved(out.x, out.y);
        const Area target{kStart.point()};
        EXPECT_FALSE(has_reached(map, across, 1, Goal::beside(target)));
        EXPECT_TRUE(has_reached(map, kStart.moved(-out.x, -out.y), 1, Goal::beside(target)));
        EXPECT_FALSE(has_reached(map, kStart, 1, Goal::beside(target)));
        EXPECT_FALSE(has_reached(map, kStart.moved(1, 1), 1, Goal::beside(target)));
        EXPECT_EQ(RouteFinder().find(map, {across, 1, Goal::beside(target)}).waypoints.size(), 2u);
        // A door is the exception: it is used from either side of itself.
        EXPECT_TRUE(has_reached(map, across, 1, Goal::loc(target, Shape::wall, side, 0)));
        EXPECT_FALSE(has_reached(map, kStart.moved(-out.x, -out.y), 1, Goal::loc(target, Shape::wall, side, 0)));
    }
}

TEST(Goals, OneOfNoSizeHasADistanceAndCanBeTouched) {
    TestMap empty;
    const Area nothing{kStart.point(), 0, 0};
    EXPECT_EQ(squared_distance(kStart.moved(3, 4).point(), nothing), 25);
    EXPECT_FALSE(touches(empty.build(), kStart.moved(-1, -1), 1, nothing));
}

TEST(Goals, ALocsClosedSideTurnsWithIt) {
    TestMap empty;
    const CollisionMap& map = empty.build();
    for (int rotation = 0; rotation < 4; ++rotation) {
        const Goal goal = Goal::loc({kStart.point()}, Shape::centrepiece, rotation, 1);  // Its north side is closed.
        for (int side = 0; side < 4; ++side) {
            EXPECT_EQ(has_reached(map, kStart.moved(side_of(side).x, side_of(side).y), 1, goal),
                      side != (rotation + 1) % 4);
        }
    }
}

TEST(Lines, AFenceStopsWalkingButNotArrows) {
    const auto pack = demo_pack();
    EXPECT_TRUE(has_line_of_sight(pack->collision(), 0, {{157, 140}}, {{162, 140}}));
    EXPECT_FALSE(has_line_of_walk(pack->collision(), 0, {{157, 140}}, {{162, 140}}));
    EXPECT_FALSE(has_line_of_sight(pack->collision(), 0, {{111, 135}}, {{111, 139}}));  // The inn's door.
}

TEST(Routes, AMazeLongerThanTheFloodsHistoryIsSolvedAndCutAt25Turns) {
    TestMap builder;
    for (int x = 100; x <= 220; ++x) {
        for (int y = 100; y <= 220; ++y) {
            const bool is_gap = y == (x % 4 == 1 ? 165 : 155) && x > 160 && x < 220;
            if ((x % 2 == 1 && !is_gap) || y < 155 || y > 165) builder.add(x, y, kLocFills);
        }
    }
    for (int x = 161; x < 220; x += 2) builder.add(x, 160, kLocFills);
    const CollisionMap& map = builder.build();
    RouteRequest request{kStart, 1, Goal::tile({218, 160})};
    const Route route = RouteFinder().find(map, request);
    EXPECT_EQ(route.end, RouteEnd::goal);
    EXPECT_EQ(route.waypoints.size(), 25u);
    EXPECT_EQ(route, QueueSearch().find(map, request));
}

RouteRequest random_request(Random& random) {
    const int size = random.chance(1, 8) ? random.between(4, 10) : random.between(1, 3);
    const int range = random.chance(1, 2) ? 8 : 75;
    const Tile from{random.between(64, 255), random.between(64, 255), 0};
    const Area area{from.moved(random.between(-range, range), random.between(-range, range)).point(),
                    static_cast<u8>(random.between(1, 5)), static_cast<u8>(random.between(1, 5))};
    const std::array goals = {Goal::tile(area.at), Goal::beside(area),
                              Goal::loc(area, static_cast<Shape>(random.below(23)), random.below(4), random.below(16))};
    return {from, size, goals[random.below(3)], random.chance(3, 4)};
}

TEST(Routes, EveryVectorUnitFindsTheQueueSearchsRouteOnRandomMaps) {
    QueueSearch oracle;
    std::vector<RouteFinder> finders;
    for (const VectorUnit unit : available_vector_units()) finders.emplace_back(unit);
    constexpr std::array kObstacles = {0, 300, 2000, 6000, 16000};
    for (u64 seed = 0; seed < random_cases(); ++seed) {
        Random random{seed};
        TestMap builder;
        for (int count = kObstacles[seed % kObstacles.size()]; count > 0; --count) {
            const Point at(random.between(65, 254), random.between(65, 254));
            const Point step = kSteps[random.below(8)];
            random.chance(1, 2) ? builder.wall(at.x, at.y, step.x, step.y)
                                : builder.add(at.x, at.y, random.chance(1, 2) ? kLocFills : kFloorBlocked);
        }
        const CollisionMap& map = builder.build();
        for (int i = 0; i < 40; ++i) {
            const RouteRequest request = random_request(random);
            const std::string expected = json_text(oracle.find(map, request));
            for (RouteFinder& finder : finders)
                ASSERT_EQ(json_text(finder.find(map, request)), expected) << "seed " << seed << ", request " << i;
        }
    }
}

/// Gives a map an overlay of random patches, and builds a second map with the same flags in its own planes.
CollisionOverlay patch_at_random(Random& random, const CollisionMap& fixed, TestMap& baked) {
    constexpr std::array<CollisionFlags, 5> kFlags = {0, kLocFills | for_projectiles(kLocFills), kWallWest | kWallNorth,
                                                      kFloorBlocked, kSolid | kWallEast | kWallSouth};
    CollisionOverlay overlay;
    while (overlay.add({kStart.moved(random.between(-12, 12), random.between(-12, 12)),
                        static_cast<u8>(random.between(1, 3)), static_cast<u8>(random.between(1, 3)),
                        kFlags[random.below(4)], kFlags[random.below(5)]})) {
    }
    for (int i = 0; i < 40; ++i) overlay.remove(CollisionPatch(overlay.patches()[random.below(20)]));
    for (int x = 140; x < 180; ++x) {
        for (int y = 140; y < 180; ++y) baked.add(x, y, LiveMap(fixed, &overlay).flags({x, y, 0}));
    }
    return overlay;
}

TEST(Overlay, RoutesStepsAndLinesAreThoseOfAMapWithThePatchesBuiltIn) {
    RouteFinder finder;
    for (u64 seed = 0; seed < random_cases() / 5; ++seed) {
        Random random{seed};
        const auto near = [&] { return kStart.moved(random.between(-15, 15), random.between(-15, 15)); };
        TestMap builder;
        for (int i = 0; i < 120; ++i) builder.add(near().x, near().y, random.chance(1, 2) ? kLocFills : kWallEast);
        const CollisionMap& fixed = builder.build();
        TestMap baker;
        const CollisionOverlay overlay = patch_at_random(random, fixed, baker);
        ASSERT_EQ(overlay.patches().size(), CollisionOverlay::kMostPatches - 40);
        const LiveMap live(fixed, &overlay);
        const CollisionMap& baked = baker.build();
        for (int i = 0; i < 100; ++i) {
            const RouteRequest request{near(), random.between(1, 2), Goal::beside({near().point()})};
            const Area from{request.from.point()};
            ASSERT_EQ(finder.find(live, request), finder.find(baked, request)) << "seed " << seed;
            ASSERT_EQ(has_line_of_sight(live, 0, from, request.goal.area),
                      has_line_of_sight(baked, 0, from, request.goal.area));
            for (const Point step : kSteps)
                ASSERT_EQ(can_step(live, request.from, step.x, step.y, 1),
                          can_step(baked, request.from, step.x, step.y, 1));
        }
    }
}

TEST(Overlay, RememberedRoutesAndSightFollowBlocksThatComeAndGo) {
    RouteFinder finder;
    TestMap builder;
    const CollisionMap& fixed = builder.build();
    Random random{7};
    const auto near = [&] { return kStart.moved(random.between(-3, 3), random.between(-3, 3)); };
    for (u64 round = 0; round < random_cases(); ++round) {
        CollisionOverlay overlay;
        TestMap baker;
        for (int left = random.below(6); left > 0; --left) {
            const CollisionPatch block{near(), 1, 1, kLocFills | for_projectiles(kLocFills)};
            overlay.add(block);
            baker.add(block.at.x, block.at.y, block.sets);
        }
        const LiveMap live(fixed, &overlay);
        const CollisionMap& baked = baker.build();
        for (int i = 0; i < 40; ++i) {
            const RouteRequest request{kStart, 1, Goal::beside({near().point()})};
            ASSERT_EQ(finder.find_again(live, request), finder.find(baked, request)) << "round " << round;
            ASSERT_EQ(has_line_of_sight(live, 0, {kStart.point()}, request.goal.area),
                      has_line_of_sight(baked, 0, {kStart.point()}, request.goal.area));
        }
    }
}

/// Walls and locs around a tile, the same for a seed wherever that is.
void clutter(TestMap& builder, Tile middle, u64 seed) {
    Random random{seed};
    for (int count = random.between(20, 300); count > 0; --count) {
        const Tile at = middle.moved(random.between(-20, 20), random.between(-20, 20));
        const CollisionFlags flags = 1u << random.below(9);
        builder.add(at.x, at.y, flags | (random.chance(1, 2) ? for_projectiles(flags) : 0));
    }
}

/// Where four squares meet.
constexpr Tile kCorner(128, 128, 0);

TEST(Steps, TheirNotesFollowTheRuleAcrossSquaresAndBesidePatches) {
    for (u64 seed = 0; seed < random_cases(); ++seed) {
        TestMap builder;
        clutter(builder, kCorner, seed);
        Random random{seed};
        const auto near = [&] { return kCorner.moved(random.between(-12, 8), random.between(-12, 8)); };
        CollisionOverlay overlay;
        for (u64 i = 0; i < seed % 4; ++i)
            overlay.add({near(), static_cast<u8>(random.between(1, 12)), 2, 1u << random.below(9)});
        const LiveMap map(builder.build(), &overlay);
        for (int i = 0; i < 200; ++i) {
            const Tile from = near();
            const int size = random.between(1, 8);
            const auto is_free = [&](int x, int y, CollisionFlags flags) {
                return !map.has_any(from.x + x, from.y + y, 0, flags);
            };
            for (const Point step : kSteps)
                ASSERT_EQ(can_step(map, from, step.x, step.y, size), probe_step(step.x, step.y, size, is_free)) << seed;
            const StepsAround around(map, from);
            for (const Point step : kSteps)
                ASSERT_EQ(around.from(step), open_steps(map, from.moved(step.x, step.y), 1)) << seed;
        }
    }
}

TEST(Lines, OneThatIsRememberedIsLikeOneThatIsFollowed) {
    TestMap builder;
    clutter(builder, kCorner, 1);
    const CollisionMap& map = builder.build();
    // Under a patch that clears something, every line is followed by the tiles' flags.
    CollisionOverlay overlay;
    overlay.add({kCorner.moved(-60, -60), 160, 160, 0, kFloorBlocked});
    const LiveMap followed(map, &overlay);
    // The second round finds some remembered, and some whose word another line has taken.
    for (int round = 0; round < 2; ++round) {
        Random random{1};
        const auto near = [&] { return Area{kCorner.moved(random.between(-40, 40), random.between(-40, 40)).point()}; };
        for (u64 i = 0; i < 300 * random_cases(); ++i) {
            const Area from = near();
            const Area to = near();
            ASSERT_EQ(has_line_of_sight(map, 0, from, to), has_line_of_sight(followed, 0, from, to)) << "line " << i;
        }
    }
}

TEST(Lines, OneAcrossSquaresIsLikeOneWithinASquare) {
    for (u64 seed = 0; seed < random_cases() / 5; ++seed) {
        std::array<TestMap, 2> builders;
        clutter(builders[0], kStart, seed);
        clutter(builders[1], kCorner, seed);
        const CollisionMap& within = builders[0].build();
        const CollisionMap& across = builders[1].build();
        Random random{seed};
        for (int i = 0; i < 500; ++i) {
            const Point from(random.between(-9, 9), random.between(-9, 9));
            const Point to(random.between(-9, 9), random.between(-9, 9));
            const auto sees = [&](const CollisionMap& map, Tile middle) {
                return has_line_of_sight(map, 0, {middle.moved(from.x, from.y).point()},
                                         {middle.moved(to.x, to.y).point()});
            };
            ASSERT_EQ(sees(across, kCorner), sees(within, kStart)) << "seed " << seed << ", line " << i;
        }
    }
}

/// By tile value, the steps from a tile, or backward those to it.
std::map<i32, int> distances_by_queue(const LiveMap& map, Tile first, bool is_backward) {
    std::map<i32, int> distances{{tile_value(first), 0}};
    std::vector<Tile> queue{first};
    for (size_t i = 0; i < queue.size(); ++i) {
        const Tile tile = queue[i];
        for (const Point step : kSteps) {
            const Tile next = tile.moved(step.x, step.y);
            const bool leads_on = is_backward ? map.is_loaded(next) && can_step(map, next, -step.x, -step.y, 1)
                                              : can_step(map, tile, step.x, step.y, 1);
            if (leads_on && distances.emplace(tile_value(next), distances[tile_value(tile)] + 1).second)
                queue.push_back(next);
        }
    }
    return distances;
}

struct NoHops final : WideFlood::Guide {
    void mark(Tile /*origin*/, std::span<u64, WideFlood::kStripRows> /*rows*/) override {}
    void reach(Tile /*tile*/, u32 /*exits*/) override {}
};

TEST(WideFloods, EachWaveHasTheTilesThatAQueueFindsAtItsDistance) {
    NoHops guide;
    std::array floods = {WideFlood(WideFlood::Way::forward), WideFlood(WideFlood::Way::backward)};
    for (u64 seed = 0; seed < random_cases() / 20; ++seed) {
        Random random{seed};
        TestMap builder;
        for (int i = 0; i < 9000; ++i)
            builder.add(random.between(64, 255), random.between(64, 255), 1u << random.below(9));
        CollisionOverlay overlay;
        while (overlay.add(
            {kCorner.moved(random.between(-9, 9), random.between(-9, 9)), 2, 1, 1u << random.below(9), kSolid})) {
        }
        const LiveMap map(builder.build(), &overlay);
        for (size_t way = 0; way < floods.size(); ++way) {
            floods[0].begin(map, guide, floods[1]);
            floods[1].begin(map, guide, floods[0]);
            WideFlood& flood = floods[way];
            flood.add(kStart);
            std::multimap<int, i32> by_distance;
            for (const auto& [tile, steps] : distances_by_queue(map, kStart, way == 1))
                by_distance.emplace(steps, tile);
            for (const auto& [steps, tile] : by_distance) {
                if (steps == flood.wave()) continue;
                const auto [first, end] = by_distance.equal_range(steps);
                const auto is_seen = [&](const auto& entry) { return flood.has_seen(tile_in_value(entry.second)); };
                ASSERT_TRUE(std::none_of(first, end, is_seen)) << "seed " << seed << ", wave " << steps;
                flood.spread();
                ASSERT_TRUE(std::all_of(first, end, is_seen)) << "seed " << seed << ", wave " << steps;
            }
            flood.spread();
            EXPECT_EQ(flood.wave_size(), 0u);
        }
    }
}

TEST(RealRoutes, AllAnswersEqualRsmodPathfinders) {
    NEEDS_SHARED_DATA();
    QueryEngine engine(pack_of(real_cache(), "48,51:52,55"));
    const auto cases = json_lines(shared("osrs-1/client/routes.jsonl"));
    ASSERT_EQ(cases.size(), 4000u);
    for (const JsonDocument& line : cases) {
        const JsonDocument ours(engine.answer(line.root().at("query").text()));
        for (const auto& [key, value] : line.root().at("answer").members())
            ASSERT_EQ(ours.root().at(key).text(), value.text()) << line.root().text();
    }
}

}  // namespace
}  // namespace rc::test
