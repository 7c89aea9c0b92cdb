#include "sim/replay/replay.hpp"

#include <algorithm>

#include "formats/pack/pack.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/replay/schedule.hpp"
#include "sim/replay/set_up.hpp"
#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/loot/ground.hpp"

namespace rc {
namespace {

/// How far `take ITEM nearest` looks.
constexpr int kTakingRange = 32;

/// The nearest living one of that name on the player's level. One that the player can fight comes first.
NpcHandle nearest_named(const World& world, PlayerId id, const TargetWords& words) {
    const std::string key = name_key(words.word);
    const Place player = place_of(world.player(id));
    NpcHandle nearest{0, NpcHandle::kMostGeneration + 1};
    int least = INT32_MAX;
    for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        const Actor actor = Actor::of(world.handle_of(slot));
        if (!npc.id || npc.at.level != player.level || distance_between(player.area, npc.area()) >= least ||
            !is_alive(world, actor))
            continue;
        const NpcStats* stats = world.pack().content().find(npc.id);
        if (stats == nullptr || name_key(stats->name) != key) continue;
        const int distance = distance_between(player.area, npc.area()) +
                             (may_engage(world, Actor::of(id), actor) ? 0 : kSquareSize) +
                             (words.kind && npc.id != words.kind ? kSquareSize : 0);
        if (distance >= least) continue;
        least = distance;
        nearest = world.handle_of(slot);
    }
    return nearest;
}

/// A file that ends with an expectation ends there. One that ends with a walk or a fight ends with that.
bool waits_for_last_action(const ActionFile& file, const World& world) {
    const bool ends_with_action = !file.actions.empty() && (file.expectations.empty() ||
                                                            file.expectations.back().tick <= file.actions.back().tick);

    return ends_with_action && std::ranges::any_of(world.players(), is_at_it);
}

}  // namespace

void begin_run(World& world, const World& start, const ActionFile& file, u64 seed, TickScratch& scratch) {
    world = start;
    open_run(world, file.encounter ? file.encounter->wave : 0, seed, scratch);
}

void open_run(World& world, int wave, u64 seed, TickScratch& scratch) {
    world.random() = {seed};
    Game game = game_of(world, scratch);
    if (wave > 0) open_encounter(world, wave);
    // Those that a script adds meanwhile are greeted as they come. The first to have a slot has the generation 1.
    for (size_t slot = 0, count = world.npcs().size(); slot < count; ++slot) {
        const Actor npc = Actor::of(NpcHandle{static_cast<u16>(slot), 1});
        if (is_alive(world, npc) && stats_of(world, *npc_of(world, npc)).on_spawn) greet_npc(game, npc);
    }
    if (wave > 0) begin_encounter(game, wave);
}

Action aimed(const World& world, const TimedAction& timed) {
    Action action = timed.action;
    if (action.type == ActionType::take && action.count == kTakesNearest) {
        const PlayerId id(static_cast<i32>(timed.player));
        const Tile at = nearest_lying(world, id, action.item, kTakingRange).value_or(world.player(id).at);
        return {.type = ActionType::take, .goal = Goal::tile(at.point()), .item = action.item};
    }
    if (!timed.target) return action;
    if (timed.target->type == TargetWords::Type::word) {
        action.npc = nearest_named(world, PlayerId(static_cast<i32>(timed.player)), *timed.target);
    } else if (const auto slot = static_cast<size_t>(timed.target->number); slot < world.npcs().size()) {
        action.npc = world.handle_of(slot);
    }
    if (world.find(action.npc) == nullptr) action.npc = {UINT16_MAX, 1};
    return action;
}

Replay::Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes)
    : Replay(std::move(file), pack, std::move(notes), *std::make_unique<TickScratch>()) {}

Replay::Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes, TickScratch& scratch)
    : as_typed_(pack->has_released_form() ? std::make_shared<const ActionFile>(file) : nullptr),
      file_(std::move(file)),
      notes_(std::move(notes)),
      start_(set_up(file_, pack, tags_, notes_, scratch)),
      world_(start_) {
    restart(file_.seed, scratch);
}

void Replay::restart(u64 seed, TickScratch& scratch) {
    begin_run(world_, start_, file_, seed, scratch);
    if (!file_.relative_lines.empty()) schedule(file_, world_, scratch);
    forget_findings();
    next_action_ = next_expectation_ = 0;
    check_expectations();
}

void Replay::resume(World snapshot) {
    if (as_typed_ && snapshot.shared_pack() != world_.shared_pack() &&
        snapshot.shared_pack() == world_.pack().as_released()) {
        const Notes notes = notes_;
        *this = Replay(*as_typed_, snapshot.shared_pack());
        notes_ = notes;
        if (notes_)
            notes_(
                "the built-in content has changed since the snapshot was saved, so this run goes on with the earlier "
                "content");
    }
    if (snapshot.players().size() != world_.players().size() || snapshot.npcs().size() < tags_.npcs.size() ||
        snapshot.rules() != world_.rules()) {
        fail("the snapshot is not of a run of {}: its players, NPCs or rules differ", file_.name);
    }
    world_ = std::move(snapshot);
    forget_findings();
    next_action_ = static_cast<size_t>(std::ranges::lower_bound(file_.actions, world_.ticks(), {}, &TimedAction::tick) -
                                       file_.actions.begin());
    const auto& expected = file_.expectations;
    next_expectation_ = static_cast<size_t>(std::ranges::upper_bound(expected, world_.ticks(), {}, &Expectation::tick) -
                                            expected.begin());
}

bool Replay::is_done() const {
    if (next_action_ < file_.actions.size() || expectations_left() > 0) return false;
    return !waits_for_last_action(file_, world_) || world_.ticks() > file_.actions.back().tick + kMostTicksForAnAction;
}

void Replay::finish() {
    if (!waits_for_last_action(file_, world_)) return;
    add_finding(FindingType::cut_off, file_.actions.back().line,
                "a player was still at it 10,000 ticks after the last action, so the run was cut off");
}

std::vector<Finding> Replay::findings() const {
    std::vector<Finding> all = findings_;
    for (const Expectation& expected : std::span(file_.expectations).subspan(next_expectation_)) {
        all.push_back({FindingType::unchecked, expected.line,
                       fmt::format("{}: the run ended before the expectation of tick {}", file_.place(expected.line),
                                   expected.tick)});
    }
    return all;
}

void Replay::add_finding(FindingType type, int line, std::string_view text) {
    findings_.push_back({type, line, fmt::format("{}: {}", file_.place(line), text)});
    if (type == FindingType::failure) return failures_.push_back(findings_.back().text);
    if (notes_) notes_(findings_.back().text);
}

void Replay::forget_findings() {
    failures_.clear();
    findings_.clear();
    checked_ = 0;
    noted_overflows_ = 0;
}

void Replay::step(TickScratch& scratch) {
    if (world_.ticks() >= World::kMostTicks)
        fail("{}: a world can run for {} ticks at most", file_.name, World::kMostTicks);
    const size_t first = next_action_;
    for (; next_action_ < file_.actions.size() && file_.actions[next_action_].tick == world_.ticks(); ++next_action_)
        world_.submit(PlayerId(static_cast<i32>(file_.actions[next_action_].player)),
                      aimed(world_, file_.actions[next_action_]));
    tick(world_, scratch);
    note_refusals(std::span(file_.actions).subspan(first, next_action_ - first));
    note_overflows();
    check_expectations();
}

void Replay::note_refusals(std::span<const TimedAction> submitted) {
    for (const Event& event : world_.events()) {
        if (event.type != EventType::refused) continue;
        const std::span due(std::ranges::lower_bound(file_.expectations, world_.ticks(), {}, &Expectation::tick),
                            std::ranges::upper_bound(file_.expectations, world_.ticks(), {}, &Expectation::tick));
        if (std::ranges::any_of(due, [&](const Expectation& one) {
                return one.what == Expected::event && !one.is_denied && one.matches(event);
            }))
            continue;
        const auto caused_it = [&](const TimedAction& timed) {
            return std::cmp_equal(timed.player, event.player.value) &&
                   (timed.action.type == event.action || event.reason == Refusal::too_many_actions);
        };
        const bool is_clear = std::ranges::count_if(submitted, caused_it) == 1;
        add_finding(FindingType::refusal, is_clear ? std::ranges::find_if(submitted, caused_it)->line : 0,
                    fmt::format("an action of tick {} was refused: {}", world_.ticks() - 1, name_of(event.reason)));
    }
}

void Replay::note_overflows() {
    const auto is_first = [&](int bit) {
        return (std::exchange(noted_overflows_, noted_overflows_ | 1u << bit) >> bit & 1) == 0;
    };
    const auto note = [&](std::string_view what) {
        add_finding(
            FindingType::overflow, 0,
            fmt::format("tick {} overflowed in {}; docs/simulation.md lists the capacities", world_.ticks() - 1, what));
    };
    if (world_.dropped_events() > 0 && is_first(31)) note("events");
    for (const Event& event : world_.events()) {
        if (event.type != EventType::overflow || !is_first(event.id)) continue;
        if (event.is_script_fault()) {
            add_finding(FindingType::overflow, 0,
                        fmt::format("tick {} overflowed: {}", world_.ticks() - 1, backtrace_of(world_, event)));
        } else {
            note(name_of(static_cast<Overflow>(event.id)));
        }
    }
}

Actor Replay::actor_of(Subject subject) const {
    if (subject.is_slot)
        return subject.index < world_.npcs().size() ? Actor::of(world_.handle_of(subject.index)) : Actor();
    return subject.is_npc ? Actor::of(tags_.npcs[subject.index].first)
                          : Actor::of(PlayerId(static_cast<i32>(subject.index)));
}

void Replay::check_expectations() {
    for (; expectations_left() > 0 && file_.expectations[next_expectation_].tick == world_.ticks();
         ++next_expectation_, ++checked_) {
        const Expectation& expected = file_.expectations[next_expectation_];
        if (const auto failure = failure_of(expected, world_, actor_of(expected.subject))) {
            add_finding(FindingType::failure, expected.line,
                        fmt::format("after {}, {}", count_of(static_cast<size_t>(world_.ticks()), "tick"), *failure));
        }
    }
}

}  // namespace rc
