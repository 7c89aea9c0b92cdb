#include "sim/agents/policy/checks.hpp"

#include "formats/pack/pack.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/text/strings.hpp"
#include "sim/agents/policy/agent.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

using A = ActionType;

double rate_of(const Tally& tally, std::string_view measure) {
    const std::string key = name_key(measure);
    constexpr std::array kPerRun = {"left:", "spawned:", "became:", "unhurt:"};
    const bool is_per_run = key == "loss" || key == "deaths" ||
                            std::ranges::any_of(kPerRun, [&](const char* kind) { return key.starts_with(kind); });
    const i64 divisor = is_per_run ? tally.runs : tally.ticks;
    return static_cast<double>(tally.sum(measure)) / static_cast<double>(std::max<i64>(divisor, 1));
}

Verdict check_mechanic(const std::shared_ptr<const Pack>& pack, const MechanicTest& test) {
    PlayOptions options{.wave = std::max<int>(test.wave, 1),
                        .one_wave = test.wave != 0,
                        .loadout = test.loadout,
                        .ticks = test.ticks,
                        .players = test.players,
                        .set_up = test.set_up};
    const Tally with = play_many(pack, options, test.seeds);
    options.without = test.without;
    const Tally without = play_many(pack, options, test.seeds);
    return {test.name,
            without.sum(test.measure) > 0 &&
                rate_of(with, test.measure) * 100 <= rate_of(without, test.measure) * test.percent,
            fmt::format("{}: {} in {} ticks without {}, and {} in {} with", test.measure, without.sum(test.measure),
                        without.ticks, join(test.without, " and "), with.sum(test.measure), with.ticks)};
}

Action random_action(const World& world, PlayerId id, Random& random) {
    const Content& content = world.content();
    const Arena& arena = encounter_of(world)->arena_at(world.player(id).at.point());
    const auto any_of = [&](const auto& list) {
        return random.below(static_cast<int>(std::max<size_t>(list.size(), 1)));
    };
    // One of a thing's own options, or of these.
    const auto any_action = [&](const ThingRef& thing, std::vector<Action> actions) {
        for (const Offer& offer : activity_offers(world, id, thing)) actions.push_back(offer.action);
        return actions[static_cast<size_t>(any_of(actions))];
    };
    const auto& slots = world.part<Inventory>(id).slots;
    const auto& worn = world.part<Equipment>(id).worn;
    const int roll = random.below(100);
    if (roll < 25) {
        const int x = random.between(-1, arena.width);
        return {roll < 15 ? A::run : A::walk, Goal::tile(arena.spot(x, random.between(-1, arena.height)).point())};
    }
    if (roll < 70 && !world.npcs().empty()) {
        const NpcHandle npc = world.handle_of(static_cast<size_t>(any_of(world.npcs())));
        if (roll < 28) return {.type = A::cast, .npc = npc, .choice = any_of(content.spells)};
        return any_action({.npc = npc}, {{.type = A::attack, .npc = npc}, {.type = A::walk, .npc = npc}});
    }
    if (roll < 82) return {.type = A::pray, .choice = any_of(content.prayers), .count = roll % 2};
    if (roll < 93) {
        const ItemId item = slots[static_cast<size_t>(any_of(slots))].item;
        if (!item) return {};
        return any_action(
            {.item = item},
            {{.type = A::consume, .item = item}, {.type = A::equip, .item = item}, {.type = A::drop, .item = item}});
    }
    if (roll < 95) return {.type = A::unequip, .item = worn[static_cast<size_t>(any_of(worn))].item};
    return roll < 98 ? Action{.type = A::special} : Action{.type = A::style, .choice = random.below(4)};
}

void check_movers(const World& world, const Encounter& encounter, bool is_on_grid) {
    for (const Player& player : world.players()) {
        const Point at = player.at.point();
        if (is_on_grid && encounter.arena_at(at).letter_at(at) != Arena::kFloor)
            fail("the player is at {}, off the floor", to_string(player.at));
    }
    if (std::ranges::none_of(world.players(), &Player::is_alive) && encounter_state(world).is_on)
        fail("the player is dead, but has not lost");
    for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        if (!npc.is_present()) continue;
        const NpcStats& stats = stats_of(world, npc);
        const Arena& arena = encounter.arena_at(npc.at.point());
        if (is_on_grid && (!arena.contains(npc.at.point()) || !arena.contains({npc.area().east(), npc.area().north()})))
            fail("{} is at {}, outside the arena", stats.name, to_string(npc.at));
        if (npc.mode < NpcMode::dying && stats.attackable && stats.hitpoints > 0 &&
            level_of(world, Actor::of(world.handle_of(slot)), Skill::hitpoints) <= 0)
            fail("{} lives with no hitpoints", stats.name);
    }
}

void check_invariants(const std::shared_ptr<const Pack>& pack, const World& world) {
    constexpr int kSnapshotTicks = 251;
    const Encounter& encounter = *encounter_of(world);
    check_movers(world, encounter, pack->has_own_map());
    if (world.dropped_events() > 0) fail("there was no room for {}", count_of(world.dropped_events(), "event"));
    for (const Event& event : world.events()) {
        if (event.is_script_fault()) fail("{}", backtrace_of(world, event));
    }
    const auto hazards = world.all<Hazard>();
    const auto is_over = [&](const Hazard& one) {
        return kind_of(world, one) == nullptr || (one.stage == Hazard::Stage::active && one.last < world.now());
    };
    if (std::ranges::any_of(hazards, is_over)) fail("a hazard has outlived its time");
    if (std::ranges::count(hazards, true, &Hazard::is_blocking) > std::ssize(world.map().patches()))
        fail("a hazard has lost its collision");
    if (world.ticks() % kSnapshotTicks == 0 && hash_of(load_snapshot(pack, save_snapshot(world))) != hash_of(world))
        fail("a snapshot does not restore the world");
}

/// Gives its ticks.
i64 soak_once(const std::shared_ptr<const Pack>& pack, u64 seed, i64 most_ticks, TickScratch& scratch) {
    const Encounters& all = *pack->content().encounters;
    Random random{~seed};
    const PlayOptions options{.seed = seed,
                              .wave = random.between(1, std::max(static_cast<int>(all.encounter.waves.size()), 1)),
                              .loadout = all.policy ? all.policy->loadout : ""};
    Replay replay(ActionFile::parse(all.encounter.name, set_up_lines(all, options)), pack, {}, scratch);
    const World& world = replay.world();
    std::vector<Agent> agents = all.policy && seed % 2 == 1 ? agents_for(world, seed) : std::vector<Agent>();
    // It goes on for a while after the end, which has to last.
    constexpr int kTicksAfterEnd = 8;
    Ending ending = Ending::none;
    for (int left = kTicksAfterEnd; left > 0 && world.ticks() < most_ticks; left -= ending != Ending::none ? 1 : 0) {
        for (size_t i = 0; i < world.players().size(); ++i) {
            const PlayerId id(static_cast<i32>(i));
            for (const Action& action : agents.empty() ? std::vector<Action>() : agents[i].decide(world, scratch))
                replay.submit(id, action);
            if (random.chance(1, agents.empty() ? 2 : 20)) replay.submit(id, random_action(world, id, random));
        }
        replay.step(scratch);
        try {
            check_invariants(pack, world);
            const Ending before = std::exchange(ending, encounter_state(world).ending);
            if (before != Ending::none && before != ending) fail("the ending has changed");
        } catch (const Error& error) {
            fail("{}: seed {}, from wave {}, tick {}: {}", all.encounter.name, seed, options.wave, world.ticks() - 1,
                 error.what());
        }
    }
    return world.ticks();
}

}  // namespace

std::vector<Verdict> check_policy(const std::shared_ptr<const Pack>& pack) {
    const Encounter& encounter = pack->content().encounters->encounter;
    const Policy& policy = *pack->content().encounters->policy;
    const WinGoal& goal = policy.wins;
    std::vector<std::string> all_but_attack;
    for (const Response& response : policy.responses) {
        if (name_key(response.name) != "attack") all_but_attack.push_back(response.name);
    }
    Tally full;
    Tally plain;
    Tally worst{.wins = INT32_MAX};
    int worst_wave = 1;
    for (int wave = 1; wave == 1 || (goal.wave_by_wave && wave <= std::ssize(encounter.waves)); ++wave) {
        PlayOptions options{
            .wave = wave, .one_wave = goal.wave_by_wave, .loadout = policy.loadout, .ticks = goal.ticks};
        const Tally tally = play_many(pack, options, goal.seeds);
        if (tally.wins < worst.wins) std::tie(worst, worst_wave) = std::pair(tally, wave);
        full.add(tally);
        options.without = all_but_attack;
        plain.add(play_many(pack, options, goal.seeds));
    }
    std::string wins = fmt::format("{} of {}", full.wins, full.runs);
    if (goal.wave_by_wave)
        wins += fmt::format("; the fewest, {} of {}, in wave {}", worst.wins, worst.runs, worst_wave);
    const bool attacks = all_but_attack.size() < policy.responses.size();
    const bool is_worse = 2 * plain.wins <= full.wins || rate_of(plain, "damage") >= 2 * rate_of(full, "damage");
    std::vector<Verdict> verdicts = {
        {"The policy wins", worst.wins >= goal.at_least, wins},
        {"Nothing overflows", full.sum("overflow: *") == 0,
         count_of(static_cast<size_t>(full.sum("overflow: *")), "overflow")},
        {"Attacking alone does clearly worse", attacks && is_worse,
         attacks ? fmt::format("{} of {}, with {:.2f} damage a tick against {:.2f}", plain.wins, plain.runs,
                               rate_of(plain, "damage"), rate_of(full, "damage"))
                 : "no response is named attack"}};
    std::ranges::move(check_mechanics(pack), std::back_inserter(verdicts));
    return verdicts;
}

std::vector<Verdict> check_mechanics(const std::shared_ptr<const Pack>& pack) {
    std::vector<Verdict> verdicts;
    for (const MechanicTest& test : pack->content().encounters->policy->tests)
        verdicts.push_back(check_mechanic(pack, test));
    return verdicts;
}

PlayOptions first_win(const std::shared_ptr<const Pack>& pack) {
    const Policy& policy = *pack->content().encounters->policy;
    const auto waves = static_cast<int>(pack->content().encounters->encounter.waves.size());
    PlayOptions options{.wave = policy.wins.wave_by_wave ? std::max(waves, 1) : 1,
                        .loadout = policy.loadout,
                        .ticks = policy.wins.ticks};
    for (; options.seed < policy.wins.seeds; ++options.seed) {
        if (play(pack, options).wins > 0) return options;
    }
    fail("the policy wins none of its {}", count_of(policy.wins.seeds, "seed"));
}

int soak(const std::shared_ptr<const Pack>& pack, i64 ticks, u64 seed) {
    constexpr i64 kLongestRun = 2000;
    TickScratch scratch;
    int runs = 0;
    for (; ticks > 0; ++runs)
        ticks -=
            std::max<i64>(soak_once(pack, seed + static_cast<u64>(runs), std::min(ticks, kLongestRun), scratch), 1);
    return runs;
}

}  // namespace rc
