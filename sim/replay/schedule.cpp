#include "sim/replay/schedule.hpp"

#include "sim/replay/replay.hpp"

namespace rc {
namespace {

constexpr i64 kNotYet = INT64_MAX;

bool is_anyone_busy(const World& world) {
    return std::ranges::any_of(world.players(),
                               [&](const Player& one) { return is_at_it(one) || world.now() < one.busy_until; });
}

}  // namespace

void schedule(ActionFile& file, World world, TickScratch& scratch) {
    std::ranges::sort(file.actions, {}, &TimedAction::line);
    std::ranges::sort(file.expectations, {}, &Expectation::line);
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
        i64 due = std::max(world.ticks(), (own == ticks.begin() ? 0 : *std::prev(own)->second) + one.delay.value_or(0));
        if (!one.delay) {
            const auto later = std::ranges::lower_bound(file.actions, one.line, {}, &TimedAction::line);
            if (later != file.actions.begin()) due = std::max(due, std::prev(later)->tick + 1);
            while (world.ticks() < due || (is_anyone_busy(world) && world.ticks() < due + kMostTicksForAnAction))
                step();
            due = world.ticks();
        }
        *own->second = due;
    }
    std::ranges::stable_sort(file.actions, {}, &TimedAction::tick);
    std::ranges::stable_sort(file.expectations, {}, &Expectation::tick);
}

}  // namespace rc
