// Many worlds, their resets, and what is saved of them.

#include "cmds/loading/loading.hpp"
#include "libs/json/writer.hpp"
#include "sim/agents/env/choices.hpp"
#include "sim/replay/replay.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/sim/allocations.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

/// Its episodes are short, and end in both ways.
std::string short_fights(std::string_view members) {
    return fmt::format(R"("encounter": "fight_caves", "wave": 62, "loadout": "modest", "max_ticks": 30, {})", members);
}

template <class T>
std::vector<T> row_of(const std::vector<T>& rows, size_t world, size_t worlds) {
    const auto row = std::span(rows).subspan(rows.size() / worlds * world, rows.size() / worlds);
    return {row.begin(), row.end()};
}

auto outputs_of(const Agents& agents, size_t world) {
    const auto row = [&](const auto& rows) { return row_of(rows, world, agents.batch.size()); };
    return std::tuple(row(agents.observations), row(agents.masks), row(agents.rewards), row(agents.terms),
                      row(agents.terminated), row(agents.truncated), hash_of(agents.batch.episode(world).world()));
}

void play_at_random(Agents& agents, u64 first_tick, u64 ticks) {
    for (u64 tick = first_tick; tick < first_tick + ticks; ++tick) {
        for (size_t world = 0; world < agents.batch.size(); ++world) agents.choose_at_random(world, tick);
        agents.step();
    }
}

TEST(Batch, EqualsItsSingleWorldsOnAnyNumberOfThreads) {
    constexpr size_t kWorlds = 5;
    std::vector<std::unique_ptr<Agents>> singles;
    std::vector<std::unique_ptr<Agents>> batches;
    for (size_t world = 0; world < kWorlds; ++world) {
        singles.push_back(std::make_unique<Agents>(short_fights(fmt::format(R"("seed": {})", 40 + world))));
        batches.push_back(std::make_unique<Agents>(
            short_fights(fmt::format(R"("seed": 40, "worlds": 5, "threads": {})", 2 * world))));
    }
    std::array<int, 2> ends{};
    for (u64 tick = 0; tick < 200; ++tick) {
        for (size_t world = 0; world < kWorlds; ++world) {
            play_at_random(*singles[world], tick * kWorlds + world, 1);
            ends = {ends[0] + singles[world]->terminated[0], ends[1] + singles[world]->truncated[0]};
        }
        for (const auto& batch : batches) {
            for (size_t world = 0; world < kWorlds; ++world) batch->choose_at_random(world, tick * kWorlds + world);
            batch->step();
            for (size_t world = 0; world < kWorlds; ++world) {
                ASSERT_EQ(outputs_of(*batch, world), outputs_of(*singles[world], 0));
                ASSERT_EQ(row_of(batch->final_observations, world, kWorlds), singles[world]->final_observations);
            }
        }
    }
    EXPECT_THAT(ends, testing::Each(testing::Gt(0)));
}

TEST(Batch, AnAutomaticResetKeepsTheFinalObservationAndEqualsOneByHand) {
    Agents automatic(short_fights(R"("seed": 1)"));
    Agents by_hand(short_fights(R"("seed": 1, "auto_reset": false)"));
    for (u64 tick = 0; tick < 200; ++tick) {
        play_at_random(automatic, tick, 1);
        play_at_random(by_hand, tick, 1);
        EXPECT_LE(automatic.terminated[0] + automatic.truncated[0], 1);
        if (by_hand.terminated[0] + by_hand.truncated[0] == 0) continue;
        EXPECT_EQ(automatic.final_observations, by_hand.observations);
        EXPECT_EQ(automatic.episodes[0].outcome, by_hand.truncated[0] != 0 ? 0 : -1);
        const u64 ended = hash_of(by_hand.world());
        by_hand.step();
        EXPECT_EQ(hash_of(by_hand.world()), ended) << "it waits for a reset";
        EXPECT_EQ(by_hand.rewards[0], 0);
        by_hand.batch.reset(nullptr, nullptr, by_hand.buffers);
        EXPECT_EQ(automatic.observations, by_hand.observations);
        EXPECT_NE(automatic.episodes[0].seed, automatic.batch.episode(0).recording().seed);
    }
}

TEST(Batch, SomeWorldsCanBeResetWithSeedsOfTheirOwn) {
    Agents agents(short_fights(R"("worlds": 2, "seed": 7)"));
    const u64 first = hash_of(agents.world());
    play_at_random(agents, 0, 3);
    agents.batch.reset(std::array<u8, 2>{0, 1}.data(), std::array<u64, 2>{0, 7}.data(), agents.buffers);
    EXPECT_EQ(agents.world().ticks(), 3);
    EXPECT_EQ(hash_of(agents.batch.episode(1).world()), first);
}

TEST(Batch, AChoiceOutOfRangeIsRefusedBeforeAnyWorldMoves) {
    Agents agents(short_fights(R"("worlds": 2)"));
    agents.actions[7] = -1;
    EXPECT_ERROR(agents.step(), "world 1: the head \"prayer\" has the choices 0 to 4, not -1");
    EXPECT_EQ(agents.world().ticks(), 0);
}

TEST(Batch, EveryHeadOfEveryRowIsChecked) {
    for (size_t heads = 1; heads <= 5; ++heads) {
        const std::vector<i64> sizes(heads, 3);
        std::vector<HeadNames> names;
        for (size_t head = 0; head < heads; ++head) names.push_back({std::to_string(head)});
        for (size_t place = 0; place < 4 * heads; ++place) {
            std::vector<i64> choices(4 * heads, 2);
            check_choices(choices.data(), 4, 2, sizes, names);
            for (const i64 bad : {INT64_MIN, i64{-1}, i64{3}, INT64_MAX}) {
                choices[place] = bad;
                EXPECT_ERROR(check_choices(choices.data(), 4, 2, sizes, names),
                             fmt::format("world {}: the head \"{}\" has the choices 0 to 2, not {}", place / heads / 2,
                                         place % heads, bad));
            }
        }
    }
}

TEST(Batch, AStepAndAResetAllocateNothing) {
    Agents agents(short_fights(R"("worlds": 3, "threads": 2)"));
    const size_t before = allocations_so_far();
    play_at_random(agents, 0, 100);
    EXPECT_EQ(allocations_so_far(), before);
}

TEST(Batch, ASnapshotOrACopyAtAnyTickLeadsToTheSameFuture) {
    Agents agents(short_fights(R"("worlds": 3)"));
    for (u64 tick = 0; tick < 60; tick += 3) {
        agents.batch.restore(1, agents.batch.episode(0).snapshot(agents.batch.task()), agents.buffers);
        agents.batch.copy(0, 2, agents.buffers);
        for (const size_t world : {1, 2})
            EXPECT_EQ(row_of(agents.observations, world, 3), row_of(agents.observations, 0, 3));
        play_at_random(agents, tick, 3);
        for (const size_t world : {1, 2}) EXPECT_EQ(outputs_of(agents, world), outputs_of(agents, 0));
    }
}

TEST(Batch, AStoredSnapshotOfEachVersionOpensWithItsRecording) {
    Agents agents(R"("record": true, "pack": )" + json_text(in_source("fixtures/versions/pack-1.rcpack").string()));
    for (const int version : {1, 2}) {
        const Path file = in_source(fmt::format("fixtures/environments/snapshot-{}.rcenv", version));
        agents.batch.restore(0, read_file(file), agents.buffers);
        EXPECT_EQ(hash_of(agents.world()), 0x3c22e653a51804dd);
        EXPECT_THAT(agents.batch.episode_file(0, false), HasSubstr("seed 5\n@0 walk "));
    }
}

TEST(Batch, ADamagedOrForeignSnapshotIsRefusedAndChangesNothing) {
    Agents agents(short_fights(R"("seed": 1)"));
    const Agents other(R"("encounter": "vorkath")");
    Bytes bytes = agents.batch.episode(0).snapshot(agents.batch.task());
    play_at_random(agents, 0, 2);
    EXPECT_ERROR(agents.batch.restore(0, other.batch.episode(0).snapshot(other.batch.task()), agents.buffers),
                 "vorkath");
    EXPECT_ERROR(agents.batch.restore(1, bytes, agents.buffers), "there is no world 1");
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_ERROR(agents.batch.restore(0, bytes, agents.buffers), "the snapshot: is damaged");
    EXPECT_EQ(agents.world().ticks(), 2);
}

TEST(Batch, ASavedEpisodeReplaysAsAnActionFile) {
    for (const std::string& members :
         {short_fights(R"("record": true)"), std::string(R"("record": true, "max_ticks": 30)")}) {
        Agents agents(members);
        EXPECT_ERROR(agents.batch.episode_file(0, true), "first episode");
        play_at_random(agents, 0, 40);
        for (const bool previous : {false, true}) {
            const ActionFile file = ActionFile::parse("episode", agents.batch.episode_file(0, previous));
            Replay replay(file, load_pack({}, file));
            TickScratch scratch;
            while (!replay.is_done()) replay.step(scratch);
            EXPECT_THAT(replay.failures(), IsEmpty());
            EXPECT_EQ(replay.world().ticks(), previous ? agents.episodes[0].ticks : agents.world().ticks());
        }
    }
}

TEST(Batch, AnEpisodeThatWasNotRecordedIsNotSaved) {
    Agents unrecorded(short_fights(R"("seed": 1)"));
    play_at_random(unrecorded, 0, 2);
    EXPECT_ERROR(unrecorded.batch.episode_file(0, false), "\"record\": true");
    Agents recorded(short_fights(R"("record": true)"));
    recorded.batch.restore(0, unrecorded.batch.episode(0).snapshot(unrecorded.batch.task()), recorded.buffers);
    EXPECT_ERROR(recorded.batch.episode_file(0, false), "cannot be played again");
}

TEST(ThreadPool, SharesOutEachNumberOnce) {
    ThreadPool pool(3);
    for (const size_t count : {0, 1, 2, 100, 9999}) {
        std::vector<int> visits(count);
        pool.share_out(count, [&](size_t /*thread*/, size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) ++visits[i];
        });
        EXPECT_THAT(visits, testing::Each(1));
    }
}

TEST(ThreadPool, RunsEachShareOnceARoundAndPassesAFailureOn) {
    ThreadPool pool(3);
    std::array<int, 3> rounds{};
    for (int i = 0; i < 100; ++i) pool.run([&](size_t thread) { ++rounds[thread]; });
    EXPECT_THAT(rounds, ElementsAre(100, 100, 100));
    EXPECT_ERROR(pool.run([](size_t thread) { thread > 0 ? fail("thread {}", thread) : void(); }), "thread 1");
    pool.run([&](size_t thread) { rounds[thread] = 0; });
    EXPECT_THAT(rounds, ElementsAre(0, 0, 0));
}

}  // namespace
}  // namespace rc::test
