// The journey planner beside a plain search tile by tile, which says what it has to find.

#include <unordered_set>

#include "sim/route/step.hpp"
#include "sim/systems/travel/land_search.hpp"
#include "sim/tick/tick.hpp"
#include "sim/world/collision.hpp"
#include "tests/sim/allocations.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

constexpr PlayerId kWalker(0);

/// Steps come before hops that end at the same time, and else what was found first.
class PlainSearch {
public:
    PlainSearch(Game& game, Tile goal)
        : world_(game.world), goal_(goal), rules_(game, kWalker, Ways::all, goal, carriers_) {}

    /// Each step and hop of the quickest way, from the last to the first.
    std::optional<std::vector<Leg>> run() {
        const Tile start = world_.player(kWalker).at;
        const int slack = world_.map().has_any(goal_.x, goal_.y, goal_.level, kSolid) ? 1 : 0;
        visit(start, 0, {});
        offer(activities_of(world_).transports_from_anywhere(), 0);
        for (u32 next = 0; next < visits_.size() || !hops_.empty(); ++now_) {
            while (const auto entry = hops_.pop_due(now_)) {
                if (rules_.allows(entry->hop)) visit(entry->hop.to, entry->origin, entry->hop.leg);
            }
            for (const size_t end = visits_.size(); next < end; ++next) {
                const Tile at = visits_[next].at;
                if (at.level == goal_.level && std::abs(at.x - goal_.x) + std::abs(at.y - goal_.y) <= slack)
                    return way_to(next);
                spread_from(next);
            }
        }
        return std::nullopt;
    }

private:
    struct Reached {
        Tile at;
        u32 earlier = 0;
        Leg leg;
    };

    void visit(Tile at, u32 earlier, const Leg& leg) {
        if (world_.map().is_loaded(at) && seen_.insert(tile_value(at)).second) visits_.push_back({at, earlier, leg});
    }

    void offer(std::span<const Transport> transports, u32 from) {
        for (const Transport& transport : transports) {
            for_each_passage(activities_of(world_), transport, [&](const Passage& passage) {
                hops_.push(now_, Hop::by(passage, visits_[from].at), from);
            });
        }
    }

    void spread_from(u32 from) {
        const Tile at = visits_[from].at;
        for (const Point step : kSteps) {
            const Tile to = at.moved(step.x, step.y);
            if (can_step(world_.map(), at, step.x, step.y, 1)) {
                visit(to, from, {to});
            } else if (step.x == 0 || step.y == 0) {
                hops_.push(now_, Hop::through_door(at, step), from);
            }
        }
        offer(activities_of(world_).transports_in_column(at), from);
    }

    std::vector<Leg> way_to(u32 last) const {
        std::vector<Leg> legs;
        for (; last != 0; last = visits_[last].earlier) legs.push_back(visits_[last].leg);
        return legs;
    }

    const World& world_;
    Tile goal_;
    std::vector<u16> carriers_;
    HopRules rules_;
    HopQueue hops_;
    std::unordered_set<i32> seen_;
    std::vector<Reached> visits_;
    i32 now_ = 0;
};

/// Gives how many of the journeys between random tiles within `range` of the player can be made.
int compare_journeys(World world, int range, u64 count) {
    TickScratch scratch;
    Game game = game_of(world, scratch);
    const Tile middle = world.player(kWalker).at;
    Random random{1};
    const auto any_tile = [&] {
        const Tile tile = middle.moved(random.between(-range, range), random.between(-range, range));
        return Tile(tile.point(), random.chance(1, 8) ? 1 : 0);
    };
    int found = 0;
    for (u64 i = 0; i < count; ++i) {
        world.move_player(kWalker, {any_tile().point(), 0});
        const Tile goal = any_tile();
        SCOPED_TRACE(to_string(world.player(kWalker).at) + " to " + to_string(goal));
        const size_t before = allocations_so_far();
        const bool is_found = scratch.journeys.plan(game, kWalker, goal, Ways::all);
        EXPECT_EQ(allocations_so_far(), before);
        const auto expected = PlainSearch(game, goal).run();
        EXPECT_EQ(is_found, expected.has_value());
        if (!is_found || !expected || expected->empty()) continue;
        ++found;
        EXPECT_EQ(scratch.journeys.steps(), std::ranges::count(*expected, -1, &Leg::transport));
        const auto is_hop = [](const Leg& leg) { return !leg.is_walk(); };
        EXPECT_EQ(std::ranges::count_if(scratch.journeys.legs(), is_hop), std::ranges::count_if(*expected, is_hop));
        // The last leg may be a walk to where a hop has ended.
        for (const Leg& leg : scratch.journeys.legs().first(scratch.journeys.legs().size() - 1))
            EXPECT_THAT(*expected, testing::Contains(leg));
    }
    return found;
}

TEST(Journeys, InTheDemoTownTheyAreThoseOfAPlainSearch) {
    const Replay opened = play("start 111 121\ngive Coins 50\n@0 open Door 111 119\n@1 expect event interacted\n");
    ASSERT_THAT(opened.failures(), IsEmpty());
    EXPECT_GT(compare_journeys(opened.world(), 40, random_cases() / 2), 3);
}

/// Opens doors, takes walls and other locs away, and hangs doors where there were none.
void change_locs(World& world, int range, int count, Random& random) {
    std::vector<PlacedLoc> locs;
    std::vector<PlacedLoc> doors;
    for_each_loc(world, world.player(kWalker).at, range, [&](const PlacedLoc& loc) {
        (activities_of(world).find(loc.id)->is_plain_door() ? doors : locs).push_back(loc);
    });
    ASSERT_FALSE(locs.empty() || doors.empty());
    const auto any_of = [&](const std::vector<PlacedLoc>& all) {
        return all[static_cast<size_t>(random.below(static_cast<int>(all.size())))];
    };
    for (int i = 0; i < count; ++i) {
        const PlacedLoc loc = any_of(i % 2 == 0 ? doors : locs);
        if (!is_there(world, loc)) continue;
        if (i % 4 == 0) swing_door(world, kWalker, loc);
        if (i % 4 == 1 || i % 4 == 2) replace_loc(world, loc, {}, 0);
        if (i % 4 == 3) replace_loc(world, loc, {loc.at, any_of(doors).id, Shape::wall_diagonal}, 0);
    }
}

TEST(Journeys, AmongChangedLocsTheyAreThoseOfAPlainSearch) {
    for (u64 seed = 0; seed < 4; ++seed) {
        World world = play("start 125 125\n@0 expect idle\n").world();
        Random random{seed};
        change_locs(world, 40, 12, random);
        EXPECT_GT(compare_journeys(world, 30, random_cases() / 8 + 4), 0);
    }
}

TEST(Journeys, AHoleInAWallOpensAWayThatNobodyCouldReachBefore) {
    constexpr Tile kOutside(125, 140, 1);
    constexpr Tile kGoal(148, 88, 0);
    const auto pack =
        demo_with(R"("transports": [{"from": [125, 140, 1], "npc": "Cow", "option": "Ride", "to": [148, 88, 0]}])");
    World world = play("start 140 140\nspawn Cow 125 140 1 wander 0\n@0 expect idle\n", pack).world();
    Game game = game_of(world, shared_scratch());
    JourneyPlanner& planner = shared_scratch().journeys;
    ASSERT_TRUE(planner.plan(game, kWalker, kGoal, Ways::all));
    EXPECT_EQ(std::ranges::count(planner.legs(), kOutside, &Leg::at), 0);

    const CollisionFlags walls = wall_toward(-1, 0) | wall_toward(1, 0);
    for (int x = 110; x < kOutside.x; x += 5) ASSERT_TRUE(add_collision(world, {{x, 140, 1}, 5, 1, 0, walls | kSolid}));
    ASSERT_TRUE(planner.plan(game, kWalker, kGoal, Ways::all));
    EXPECT_EQ(std::ranges::count(planner.legs(), kOutside, &Leg::at), 1);
}

TEST(Journeys, TheGraphOfLandsRulesOutMostThatCannotBeMadeAndNoOthers) {
    NEEDS_SHARED_DATA();
    const Replay start = play("start 3222 3222\n@0 expect idle\n", modern_pack({"50,50"}, {"reference"}));
    TickScratch scratch;
    LandSearch search;
    std::vector<u16> carriers;
    std::array<int, 2> ruled_out{};
    std::array<int, 2> impossible{};
    std::array<int, 2> out_of_reach{};
    for (u64 seed = 0; seed < 600; ++seed) {
        Random random{seed};
        World world = start.world();
        if (seed % 2 == 1) change_locs(world, 30, 16, random);
        const auto any_tile = [&] {
            const auto changes = world.all<LocChange>();
            const Tile near =
                changes.empty() ? Tile(3232, 3232, random.below(4) / 3) : changes[random.next() % changes.size()].at;
            const int range = changes.empty() ? 31 : 2;
            const int x = std::clamp(near.x + random.between(-range, range), 3200, 3263);
            return Tile(x, std::clamp(near.y + random.between(-range, range), 3200, 3263), near.level);
        };
        world.move_player(kWalker, any_tile());
        const Tile goal = any_tile();
        if (goal == world.player(kWalker).at || world.map().has_any(goal.x, goal.y, goal.level, kSolid)) continue;
        Game game = game_of(world, scratch);
        HopRules rules(game, kWalker, Ways::all, goal, carriers);
        const bool may_lead = search.may_lead(world, rules, world.player(kWalker).at, {&goal, 1});
        const bool leads = PlainSearch(game, goal).run().has_value();
        ASSERT_TRUE(may_lead || !leads) << "seed " << seed;
        ruled_out[seed % 2] += may_lead ? 0 : 1;
        impossible[seed % 2] += leads ? 0 : 1;
        search.mark_reach(world, world.player(kWalker).at);
        ASSERT_TRUE(search.may_reach(goal) || !leads) << "seed " << seed;
        out_of_reach[seed % 2] += search.may_reach(goal) ? 0 : 1;
    }
    EXPECT_GT(impossible[0], 20);
    EXPECT_EQ(ruled_out[0], impossible[0]);
    EXPECT_GT(ruled_out[1], 0);
    EXPECT_GT(out_of_reach[0], 10);
}

TEST(Journeys, OnBuild237TheyAreThoseOfAPlainSearch) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"47,49:51,54"}, {"reference"});
    const Replay start = play("start 3170 3330\ngive Coins 500\nlevel agility 60\n@0 expect idle\n", pack);
    EXPECT_GT(compare_journeys(start.world(), 150, 30), 10);
}

TEST(Journeys, OnTheSeaTheyAreThoseOfAPlainSearch) {
    NEEDS_SHARED_DATA();
    const Replay start = play("start 3040 2900\n@0 expect idle\n", modern_pack({"44,42:50,48"}, {"reference"}));
    const int found = compare_journeys(start.world(), 200, 30);
    EXPECT_GT(found, 5);
    EXPECT_LT(found, 25);
}

}  // namespace
}  // namespace rc::test
