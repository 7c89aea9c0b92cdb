#include "sim/replay/schedule.hpp"

#include "sim/replay/replay.hpp"
#include "sim/systems/combat/afflictions.hpp"

namespace rc {
namespace {

constexpr i64 kNotYet = INT64_MAX;
/// Keeps the opening of a file from taking hours.
constexpr i64 kLatest = 1'000'000;

bool is_anyone_busy(const World& world) {
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        const Player& player = world.player(id);
        if (is_at_it(player) || world.now() < player.busy_until || is_stunned(world, id)) return true;
    }
    return false;
}

}  // namespace

void schedule(ActionFile& file, World world, TickScratch& scratch) {
    file.sort(ActionFile::Order::lines);
    std::map<int, i64*> ticks;
    for (TimedAction& timed : file.actions) ticks[timed.line] = &timed.tick;
    for (Expectation& expected : file.expectations) ticks[expected.line] = &expected.tick;
    for (const RelativeLine& one : file.relative_lines) *ticks.at(one.line) = kNotYet;
    const auto step = [&] {
        for (const TimedAction& timed : file.actions) {
            if (timed.tick == world.ticks())
                world.submit(PlayerId(static_cast<i32>(timed.player)), aimed(world, timed));
        }
        tick(world, scratch);
    };
    for (const RelativeLine& one : file.relative_lines) {
        const auto own = ticks.find(one.line);
        i64 soonest = own == ticks.begin() ? 0 : *std::prev(own)->second;
        const auto later = std::ranges::lower_bound(file.actions, one.line, {}, &TimedAction::line);
        if (later != file.actions.begin()) soonest = std::max(soonest, std::prev(later)->tick + 1);
        if (soonest > kLatest)
            fail("{}: a relative line can follow tick {} at the latest", file.place(one.line), kLatest);
        while (world.ticks() < soonest || (is_anyone_busy(world) && world.ticks() < soonest + kMostTicksForAnAction))
            step();
        *own->second = world.ticks() + one.delay;
    }
    file.sort(ActionFile::Order::ticks);
}

}  // namespace rc
