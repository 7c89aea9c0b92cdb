// The default reward of an encounter pays most for a win.

#include "cmds/loading/loading.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "sim/agents/env/episode.hpp"
#include "sim/agents/policy/agent.hpp"
#include "sim/agents/policy/checks.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/world/actors.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

struct Returns {
    Standing standing = Standing::running;
    double reward = 0;
    Terms terms;
};

/// Plays an episode with input that does not go through the heads.
template <class Act>
Returns play_episode(const Task& task, u64 seed, Act&& act) {
    TickScratch scratch;
    Episode episode(task);
    std::vector<float> observation(task.observer.features().size());
    episode.begin(task, seed, scratch);
    episode.observe(task, observation.data());
    Returns returns;
    while (episode.standing() == Standing::running) {
        act(const_cast<World&>(episode.world()), scratch);  // NOLINT(*-const-cast): the episode is ours.
        Terms terms;
        returns.reward += episode.advance(task, scratch, terms, observation.data());
        for (size_t i = 0; i < Terms::kCount; ++i) returns.terms.values[i] += terms.values[i];
    }
    returns.standing = episode.standing();
    return returns;
}

/// What a staller does with all but the strongest foe: it farms them, or lets them heal that one.
enum class Adds : u8 { killed, spared };

/// Hurts the strongest foe only while it has half of its hitpoints. Its own are full in each tick.
void stall(World& world, Adds adds) {
    world.player(kAgent).levels.fill(UINT8_MAX);
    std::vector<Actor> foes;
    for (size_t slot = 0; slot < world.npc_end(); ++slot) {
        const Actor npc = Actor::of(world.handle_of(slot));
        if (is_alive(world, npc) && stats_of(world, world.npcs()[slot]).attackable &&
            !stats_of(world, world.npcs()[slot]).has(encounter_of(world)->bystander))
            foes.push_back(npc);
    }
    const auto full = [&](Actor npc) { return stats_of(world, *npc_of(world, npc)).hitpoints; };
    std::ranges::stable_sort(foes, std::greater(), full);
    for (const Actor foe : foes) {
        const int left = level_of(world, foe, Skill::hitpoints);
        const int damage = foe == foes.front() ? std::min(left - full(foe) / 2 + 1, 10) : left;
        if (damage > 0 && (foe == foes.front() || adds == Adds::killed))
            queue_hit(world, {0, Actor::of(kAgent), foe, damage}, 0);
    }
}

struct Contest {
    Returns won;
    Returns stalled;
};

/// In the last wave, if there are waves.
Contest contest_in(const std::string& name, Adds adds) {
    const auto pack = load_pack({.encounter = name, .wants_policy = true});
    const Policy& policy = *pack->content().encounters->policy;
    EnvOptions options = EnvOptions::parse(fmt::format(R"({{"encounter": "{}", "max_ticks": 4000}})", name));
    options.wave = std::max(static_cast<int>(encounter_in(pack->content())->waves.size()), 1);
    options.loadout = policy.loadout;
    // A policy for a team plays the mode that one can win alone.
    if (!policy.team.empty()) options.set_up = {"variable entry_mode 1"};
    const Task task(options, pack);
    Contest contest;
    for (u64 seed = 0; seed < policy.wins.seeds && contest.won.standing != Standing::won; ++seed) {
        Agent agent(pack, seed);
        contest.won = play_episode(task, seed, [&](World& world, TickScratch& scratch) {
            for (const Action& action : agent.decide(world, scratch)) world.submit(kAgent, action);
        });
    }
    contest.stalled = play_episode(task, 0, [&](World& world, TickScratch& /*scratch*/) { stall(world, adds); });
    return contest;
}

class DefaultReward : public testing::TestWithParam<std::string> {};

TEST_P(DefaultReward, IsLessForStallingThanForWinning) {
    if (!is_among_encounters(GetParam())) GTEST_SKIP() << "it needs more cases";
    for (const Adds adds : {Adds::killed, Adds::spared}) {
        const auto [won, stalled] = contest_in(GetParam(), adds);
        ASSERT_EQ(won.standing, Standing::won);
        EXPECT_NEAR(won.terms[Term::progress], 1, 0.001);
        EXPECT_GT(won.reward, 1.49);
        // Some are won by time, or by the death of adds. The staller's health is not its own doing.
        if (stalled.standing == Standing::won) continue;
        EXPECT_LT(stalled.reward - 0.5 * stalled.terms[Term::health], 1);
    }
}

INSTANTIATE_TEST_SUITE_P(All, DefaultReward, testing::ValuesIn(built_in_encounters()),
                         [](const auto& one) { return one.param; });

TEST(Rewards, FarmingHealsAndAddsDealsMoreDamageThanAWinButReturnsLess) {
    for (const auto& [name, adds] : {std::pair("fight_caves", Adds::spared),
                                     {"scorpia", Adds::spared},
                                     {"scurrius", Adds::killed},
                                     {"general_graardor", Adds::killed}}) {
        const auto [won, stalled] = contest_in(name, adds);
        EXPECT_NE(stalled.standing, Standing::won) << name;
        EXPECT_GT(stalled.terms[Term::damage_dealt], won.terms[Term::damage_dealt]) << name;
        EXPECT_LT(stalled.reward, won.reward) << name;
    }
}

TEST(Rewards, AHealTakesBackTheProgressThatTheDamageGave) {
    Agents agents(R"("encounter": "fight_caves", "wave": 63, "loadout": "bow",
                     "set_up": ["level hitpoints 255", "level defence 255", "level magic 255"])");
    const auto pray = [&] { return agents.feature("npc0.tell.magic") > 0 ? "prayer magic" : "prayer ranged"; };
    double progress = 0;
    while (agents.feature("player.npcs") < 2.0F / 8 && agents.terminated[0] == 0) {
        agents.step({"attack npc0", pray()});
        progress += agents.term(Term::progress);
    }
    const double at_half = progress;
    for (int i = 0; i < 12; ++i) {
        agents.step({"move walk north", pray()});
        if (i > 4) {
            EXPECT_EQ(agents.term(Term::progress) < 0, agents.term(Term::npc_healing) > 0);
        }
        progress += agents.term(Term::progress);
    }
    EXPECT_GT(at_half, 0.2);
    EXPECT_LT(progress, at_half);
}

}  // namespace
}  // namespace rc::test
