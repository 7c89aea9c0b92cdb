#include <set>

#include "sim/route/step.hpp"
#include "sim/tick/player_movement.hpp"
#include "sim/tick/tick.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/sim/allocations.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

constexpr PlayerId kPlayer(0);

void run_ticks(World& world, int ticks) {
    for (int i = 0; i < ticks; ++i) tick(world, shared_scratch());
}

World town(WorldConfig config = {}) {
    World world(demo_pack(), config);
    world.add_player(world.pack().manifest().start);
    for (const NpcSpawn& spawn : world.pack().npc_spawns()) world.add_npc(spawn);
    return world;
}

Action random_action(Random& dice) {
    const Goal goal = Goal::tile({dice.between(95, 175), dice.between(100, 150)});
    return dice.chance(1, 10) ? Action() : dice.chance(1, 2) ? Action::walk(goal) : Action::run(goal);
}

TEST(Movement, WalkingIsOneTileATickAndRunningTwo) {
    World world(small_pack(), {});
    world.add_player({100, 100, 0});
    world.submit(kPlayer, Action::walk(Goal::tile({103, 100})));
    run_ticks(world, 1);
    EXPECT_EQ(world.player(kPlayer).at, Tile(101, 100, 0));
    world.submit(kPlayer, Action::run(Goal::tile({106, 100})));
    run_ticks(world, 2);
    EXPECT_EQ(world.player(kPlayer).at, Tile(105, 100, 0));
    EXPECT_EQ(world.player(kPlayer).energy, kMostEnergy - 2 * 59);
    run_ticks(world, 1);  // A single step costs nothing.
    EXPECT_EQ(world.player(kPlayer).energy, kMostEnergy - 2 * 59 + 15);
    EXPECT_THAT(world.events(), ElementsAre(testing::Field(&Event::type, EventType::arrived)));
}

TEST(Movement, EnergyFollowsAgilityAndWeightAndItsEndMeansWalking) {
    EXPECT_EQ(run_energy_cost(99, -5000), 40);
    EXPECT_EQ(run_energy_cost(1, 100000), 126);
    EXPECT_EQ(run_energy_regained(99), 24);
    World world(small_pack(), {});
    world.player(world.add_player({100, 100, 0})).energy = 100;
    world.submit(kPlayer, Action::run(Goal::tile({120, 100})));
    run_ticks(world, 2);
    EXPECT_THAT(world.events(), ElementsAre(testing::Field(&Event::type, EventType::exhausted)));
    run_ticks(world, 3);
    EXPECT_EQ(world.player(kPlayer).at.x, 107);
}

TEST(Actions, ARefusedActionGivesItsReasonAndChangesNothing) {
    World start = town();
    start.submit(kPlayer, Action::run(Goal::tile({140, 128})));
    run_ticks(start, 1);
    World untouched = start;
    run_ticks(untouched, 1);
    const std::vector<std::pair<Action, Refusal>> cases = {
        {Action::walk(Goal::tile({3200, 3200})), Refusal::unreachable},
        {Action::teleport({10, 10, 0}), Refusal::outside_map},
        {{ActionType::walk, Goal::tile({110, 140}), {}, 1}, Refusal::other_level},
        {{ActionType::walk, {}, {30, 1}}, Refusal::no_such_npc}};
    for (const auto& [action, reason] : cases) {
        World world = start;
        world.submit(kPlayer, action);
        run_ticks(world, 1);
        EXPECT_EQ(world.events().front().reason, reason);
        EXPECT_EQ(hash_of(world), hash_of(untouched));
    }
    for (int i = 0; i <= 10 + start.capacities().waiting_actions; ++i) start.submit(kPlayer, Action());
    run_ticks(start, 1);
    EXPECT_EQ(start.events().front().reason, Refusal::too_many_actions);
}

TEST(Actions, TenFitInATickAndTheRestWaitInTheirOrderAlsoInASnapshot) {
    World world = town();
    for (int i = 1; i <= 23; ++i) world.submit(kPlayer, Action::teleport({100 + i, 100, 0}));
    run_ticks(world, 1);
    EXPECT_EQ(world.player(kPlayer).at.x, 110);
    world = load_snapshot(world.shared_pack(), save_snapshot(world));
    world.submit(kPlayer, Action::teleport({130, 100, 0}));
    run_ticks(world, 1);
    EXPECT_EQ(world.player(kPlayer).at.x, 120);
    run_ticks(world, 1);
    EXPECT_EQ(world.player(kPlayer).at.x, 130);
}

TEST(Wandering, TheRateIsTheConfiguredOneAndTheRangeIsFilledExactly) {
    for (const i16 chance : std::array<i16, 2>{260, 300}) {
        World world(small_pack(), {.rules = {.wander_chance = chance}});
        world.add_npc({NpcId(0), {100, 100, 0}, 2});
        world.add_npc({NpcId(0), {120, 120, 0}, 0});
        std::set<std::pair<int, int>> tiles;
        size_t rolls = 0;
        for (int i = 0; i < 40000; ++i) {
            run_ticks(world, 1);
            tiles.emplace(world.npcs()[0].at.x, world.npcs()[0].at.y);
            rolls += world.events().size();
        }
        EXPECT_NEAR(static_cast<double>(rolls) / 40, chance, 8);
        EXPECT_EQ(tiles.size(), 25u);
        EXPECT_EQ(world.npcs()[1].at, Tile(120, 120, 0));
    }
}

TEST(Wandering, AnNpcSlidesAlongAWallAndNeverGoesAround) {
    World world(small_pack(R"({"box": [102, 95, 102, 105], "loc": "@wall", "shape": 0})"), {});
    world.add_npc({NpcId(0), {100, 100, 0}, 0});
    world.npcs()[0].destination = {105, 104};
    run_ticks(world, 20);
    EXPECT_EQ(world.npcs()[0].at, Tile(101, 104, 0));
}

TEST(Wandering, SomeoneInTheWayHaltsAnNpcButItKeepsItsDestination) {
    World world(small_pack(), {});
    world.add_player({104, 101, 0});
    world.add_npc({NpcId(1), {100, 100, 0}, 0, 2});
    const NpcHandle other = world.add_npc({NpcId(1), {112, 99, 0}, 0, 2});
    world.npcs()[0].destination = {120, 100};
    run_ticks(world, 30);
    EXPECT_EQ(world.npcs()[0].at.x, 102);
    world.submit(kPlayer, Action::walk(Goal::tile({104, 110})));
    run_ticks(world, 30);
    EXPECT_EQ(world.npcs()[0].at.x, 110);
    world.remove_npc(other);
    run_ticks(world, 30);
    EXPECT_EQ(world.npcs()[0].at.x, 120);
}

TEST(Wandering, TheClientsVariantRollsOnlyWhenIdleAndStaysWithin5OfWhereItStands) {
    World world(small_pack(R"({"box": [64, 64, 191, 191], "percent": 30, "loc": "@rock"})"),
                {.rules = {.wander_style = WanderStyle::client}});
    world.add_npc({NpcId(0), {128, 128, 0}});
    double idle_ticks = 0;
    double rolls = 0;
    for (int i = 0; i < 30000; ++i) {
        const NpcState before = world.npcs()[0];
        const bool is_idle = before.destination == before.at.point() && world.npc_routes()[0].empty();
        run_ticks(world, 1);
        idle_ticks += is_idle ? 1 : 0;
        for (const Event& event : world.events()) {
            ASSERT_TRUE(is_idle);
            ASSERT_LE(std::max(std::abs(event.at.x - before.at.x), std::abs(event.at.y - before.at.y)), 5);
            ++rolls;
        }
    }
    EXPECT_NEAR(rolls / idle_ticks, 0.255, 0.015);  // 1 - 0.99^30, less the rolls that lead nowhere.
}

TEST(World, UnderRandomActionsNobodyCrossesAWallAndNoTwoNpcsOverlap) {
    World world = town({.seed = 5});
    Random dice{9};
    for (int i = 0; i < 5000; ++i) {
        const World before = world;
        if (dice.chance(1, 9)) world.submit(kPlayer, Action::walk(random_action(dice).goal));
        run_ticks(world, 1);
        const auto is_legal = [&](Tile from, Tile to, int size) {
            return from == to || can_step(world.map(), from, to.x - from.x, to.y - from.y, size);
        };
        ASSERT_TRUE(is_legal(before.player(kPlayer).at, world.player(kPlayer).at, 1));
        for (size_t a = 0; a < world.npcs().size(); ++a) {
            const NpcState& npc = world.npcs()[a];
            ASSERT_TRUE(is_legal(before.npcs()[a].at, npc.at, npc.size));
            for (const NpcState& other : world.npcs().first(a))
                ASSERT_FALSE(other.at.level == npc.at.level && other.area().overlaps(npc.area()));
        }
    }
}

TEST(World, ASnapshotAtAnyTickLeadsToTheSameEnd) {
    for (const WanderStyle style : {WanderStyle::server, WanderStyle::client}) {
        const auto play = [](World& world, int until) {
            while (world.ticks() < until) {
                run_ticks(world, 1);
                Random dice{static_cast<u64>(world.ticks())};
                if (dice.chance(1, 7)) world.submit(kPlayer, random_action(dice));
            }
            return hash_of(world);
        };
        World world = town({.rules = {.wander_style = style}});
        world.remove_npc(world.handle_of(2));
        World straight = world;
        const u64 end = play(straight, 120);
        for (int at = 0; at < 120; ++at) {
            play(world, at);
            World copy = world;
            World loaded = load_snapshot(demo_pack(), save_snapshot(world));
            ASSERT_EQ(play(copy, 120), end);
            ASSERT_EQ(play(loaded, 120), end);
        }
    }
}

TEST(World, TheHashCoversEveryFieldButNotTheCapacities) {
    const World world = town();
    EXPECT_EQ(hash_of(town({.capacities = {4, 500, 3}})), hash_of(world));
    const std::vector<std::function<void(World&)>> changes = {
        [](World& w) { w.random().next(); },           [](World& w) { w.set_ticks(1); },
        [](World& w) { --w.player(kPlayer).energy; },  [](World& w) { ++w.player(kPlayer).levels.back(); },
        [](World& w) { w.submit(kPlayer, Action()); }, [](World& w) { ++w.npcs().back().destination.y; },
        [](World& w) { w.remove_npc(w.handle_of(0)); }};
    std::set<u64> hashes = {hash_of(world), hash_of(town({.rules = {.wander_chance = 300}}))};
    for (const auto& change : changes) {
        World changed = world;
        change(changed);
        hashes.insert(hash_of(changed));
    }
    EXPECT_EQ(hashes.size(), changes.size() + 2);
}

TEST(World, ADamagedSnapshotIsRefused) {
    const Bytes good = save_snapshot(town());
    for (size_t at = 0; at < good.size(); ++at) {
        Bytes bad = good;
        bad[at] ^= 4;
        EXPECT_THROW(check_snapshot(bad), Error);
        EXPECT_THROW(check_snapshot(ByteSpan(good).first(at)), Error);
    }
    EXPECT_ERROR(load_snapshot(pack_of(demo_cache(), "1,1"), good), "does not have");
}

TEST(World, ATickAndACopyAllocateNothing) {
    for (const WanderStyle style : {WanderStyle::server, WanderStyle::client}) {
        World world = town({.rules = {.wander_style = style}});
        World copy = world;
        run_ticks(world, 1);
        Random dice;
        const size_t before = allocations_so_far();
        for (int i = 0; i < 2000; ++i) {
            world.submit(kPlayer, random_action(dice));
            run_ticks(world, 1);
            copy = world;
        }
        EXPECT_EQ(allocations_so_far(), before);
    }
}

TEST(World, AHandleEndsWithItsNpcAndAFullWorldSaysSo) {
    World world(small_pack(), {.capacities = {.npcs = 1, .waiting_actions = 0}});
    const NpcSpawn rat{NpcId(0), {100, 100, 0}};
    const NpcHandle first = world.add_npc(rat);
    EXPECT_ERROR(world.add_npc(rat), "room for only 1 NPCs");
    world.remove_npc(first);
    const NpcHandle second = world.add_npc(rat);
    EXPECT_EQ(second.slot, first.slot);
    EXPECT_EQ(world.find(first), nullptr);
    EXPECT_NE(world.find(second), nullptr);
    EXPECT_LT(world.size_in_bytes(), 2048u);
}

TEST(Config, PresetsAreSoundAndAMissingSubsystemIsNamed) {
    for (const Preset preset : {Preset::base_only, Preset::combat_only, Preset::skilling_only, Preset::full_game}) {
        EXPECT_NO_THROW(Subsystems::of(preset).check());
    }
    EXPECT_ERROR(Subsystems::of({Subsystem::slayer}).check(), "slayer needs combat");
}

TEST(EventBus, HandlersNeverNestAndAChainOfEventsEndsAtTheCapacity) {
    EventBus::State state;
    std::array<Event, 5> storage;
    EventBus bus(state, storage);
    bus.emit({.at = {0, 0, 0}});
    std::vector<int> order;
    bus.deliver([&](const Event& event) {
        bus.emit({.at = event.at.moved(1, 0)});
        bus.deliver([](const Event& /*nested*/) { ADD_FAILURE(); });
        order.push_back(event.at.x);
    });
    EXPECT_THAT(order, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_EQ(state.dropped, 1u);
}

TEST(EventBus, OfSeveralAtOnceThoseThatFitAreKeptInOrder) {
    EventBus::State state;
    std::array<Event, 3> storage;
    EventBus bus(state, storage);
    const std::array ids = {7, 8, 9, 10};
    const auto wander = [](int id) { return Event{.type = EventType::wander, .id = id}; };
    bus.emit({.id = 6});
    bus.emit_each(std::span<const int>(ids), wander);
    bus.emit_each(std::span<const int>(ids), wander);
    EXPECT_FALSE(bus.pass_over(event_bit(EventType::wander)));
    std::vector<int> order;
    bus.deliver([&](const Event& event) { order.push_back(event.id); });
    EXPECT_THAT(order, ElementsAre(6, 7, 8));
    EXPECT_EQ(state.dropped, 6u);
}

}  // namespace
}  // namespace rc::test
