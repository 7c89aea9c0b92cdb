#include "sim/replay/replay.hpp"

#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/npc.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/loc_goal.hpp"

namespace rc {
namespace {

World empty_world(const ActionFile& file, const std::shared_ptr<const Pack>& pack, size_t pack_spawns) {
    pack->collision();  // A damaged pack is not the action file's fault.
    const Capacities room{static_cast<i32>(file.players.size()), static_cast<i32>(file.spawns.size() + pack_spawns)};
    return within(file.name, [&] { return World(pack, {file.rules, room, file.seed}); });
}

bool matches(const Event& event, const Expectation& expected) {
    return event.type == expected.event && (!expected.reason || event.reason == *expected.reason);
}

std::string describe(EventType type, std::optional<Refusal> reason) {
    return reason && *reason != Refusal::none ? fmt::format("{} {}", name_of(type), name_of(*reason))
                                              : std::string(name_of(type));
}

}  // namespace

Replay::Replay(const ActionFile& file, const std::shared_ptr<const Pack>& pack, const Notes& notes)
    : Replay(file, pack, notes, file.pack_spawns ? pack->npc_spawns() : std::vector<NpcSpawn>()) {}

Replay::Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes,
               const std::vector<NpcSpawn>& pack_spawns)
    : file_(std::move(file)), notes_(std::move(notes)), world_(empty_world(file_, pack, pack_spawns.size())) {
    Names names(*pack, notes_);
    set_up(pack_spawns, names);
    for (TimedAction& timed : file_.actions) {
        if (timed.spawn || timed.loc) within(file_.place(timed.line), [&] { resolve(timed, names); });
    }
    check_expectations();
}

void Replay::set_up(std::span<const NpcSpawn> pack_spawns, Names& names) {
    const Pack& pack = world_.pack();
    for (const PlayerSetup& setup : file_.players) {
        within(file_.place(setup.line), [&] {
            Player player = setup.state;
            player.at = setup.start.value_or(pack.manifest().start);
            if (player.at.level < 0) fail("a line \"start X Y LEVEL\" is needed, as the pack has no start of its own");
            world_.player(world_.add_player(player.at)) = player;
        });
        tags_.players.push_back(setup.tag);
    }
    for (const SpawnSetup& setup : file_.spawns) {
        within(file_.place(setup.line), [&] {
            const NpcId id(names.resolve(Kind::npc, setup.npc));
            const auto size = static_cast<u8>(std::max(load<Npc>(pack, id.value).size, 1));
            spawned_.push_back(world_.add_npc({id, setup.at, setup.wander, size}));
        });
        tags_.npcs.emplace_back(spawned_.back(), setup.tag);
    }
    within(pack.file().name(),
           [&] { std::ranges::for_each(pack_spawns, [&](const NpcSpawn& spawn) { world_.add_npc(spawn); }); });
}

void Replay::resolve(TimedAction& timed, Names& names) const {
    if (timed.spawn) {
        timed.action.npc = spawned_[*timed.spawn];
        return;
    }
    const LocGoal found =
        find_loc_goal(world_.pack(), names, *timed.loc, {timed.action.goal.area.at, timed.action.level});
    timed.action.goal = found.goal;
    timed.action.level = static_cast<i8>(found.level);
}

void Replay::resume(World snapshot) {
    if (snapshot.players().size() != world_.players().size() || snapshot.npcs().size() < spawned_.size() ||
        snapshot.rules() != world_.rules()) {
        fail("the snapshot is not of a run of {}: its players, NPCs or rules differ", file_.name);
    }
    world_ = std::move(snapshot);
    failures_.clear();
    checked_ = 0;
    next_action_ = static_cast<size_t>(std::ranges::lower_bound(file_.actions, world_.ticks(), {}, &TimedAction::tick) -
                                       file_.actions.begin());
    const auto& expected = file_.expectations;
    next_expectation_ = static_cast<size_t>(std::ranges::upper_bound(expected, world_.ticks(), {}, &Expectation::tick) -
                                            expected.begin());
}

bool Replay::is_done() const {
    if (next_action_ < file_.actions.size() || expectations_left() > 0) return false;
    // A file that ends with an expectation ends there. One that ends with a walk ends with that walk.
    const bool ends_with_action =
        !file_.actions.empty() &&
        (file_.expectations.empty() || file_.expectations.back().tick <= file_.actions.back().tick);
    return !ends_with_action || std::ranges::none_of(world_.players(), &Player::travelling);
}

void Replay::step(TickScratch& scratch) {
    const size_t first = next_action_;
    for (; next_action_ < file_.actions.size() && file_.actions[next_action_].tick == world_.ticks(); ++next_action_) {
        world_.submit(PlayerId(static_cast<i32>(file_.actions[next_action_].player)),
                      file_.actions[next_action_].action);
    }
    tick(world_, scratch);
    if (notes_ && next_action_ > first) note_refusals(std::span(file_.actions).subspan(first, next_action_ - first));
    check_expectations();
}

void Replay::note_refusals(std::span<const TimedAction> submitted) const {
    const std::span due(std::ranges::lower_bound(file_.expectations, world_.ticks(), {}, &Expectation::tick),
                        std::ranges::upper_bound(file_.expectations, world_.ticks(), {}, &Expectation::tick));
    for (const Event& event : world_.events()) {
        const auto expects_it = [&](const Expectation& one) {
            return one.what == Expected::event && matches(event, one);
        };
        if (event.type != EventType::refused || std::ranges::any_of(due, expects_it)) continue;
        const auto caused_it = [&](const TimedAction& timed) {
            return std::cmp_equal(timed.player, event.player.value) &&
                   (timed.action.type == event.action || event.reason == Refusal::too_many_actions);
        };
        const bool is_clear = std::ranges::count_if(submitted, caused_it) == 1;
        notes_(fmt::format("{}: an action of tick {} was refused: {}",
                           file_.place(is_clear ? std::ranges::find_if(submitted, caused_it)->line : 0),
                           world_.ticks() - 1, name_of(event.reason)));
    }
}

std::string Replay::actual_value(const Expectation& expected) const {
    if (expected.what == Expected::hash) return hash_text(world_);
    const NpcState* npc = expected.subject.is_npc ? world_.find(spawned_[expected.subject.index]) : nullptr;
    if (expected.subject.is_npc && npc == nullptr) return "no such NPC";
    const Player& player = world_.players()[expected.subject.is_npc ? 0 : expected.subject.index];
    const Tile at = npc != nullptr ? npc->at : player.at;
    switch (expected.what) {
        case Expected::position:
            return std::ranges::count(expected.value, ' ') == 1 ? fmt::format("{} {}", at.x, at.y)
                                                                : fmt::format("{} {} {}", at.x, at.y, at.level);
        case Expected::energy: return std::to_string(player.energy);
        case Expected::hitpoints: return std::to_string(player.level(Skill::hitpoints));
        default: return (npc != nullptr ? npc->destination != at.point() : player.travelling) ? "moving" : "idle";
    }
}

void Replay::check_expectations() {
    for (; expectations_left() > 0 && file_.expectations[next_expectation_].tick == world_.ticks();
         ++next_expectation_, ++checked_) {
        const Expectation& expected = file_.expectations[next_expectation_];
        const auto report = [&](std::string_view wanted, std::string_view actual) {
            failures_.push_back(fmt::format("{}: after {}, expected {}, found {}", file_.place(expected.line),
                                            count_of(static_cast<size_t>(world_.ticks()), "tick"), wanted, actual));
        };
        if (expected.what != Expected::event && expected.what != Expected::no_event) {
            if (const std::string actual = actual_value(expected); actual != expected.value)
                report(expected.value, actual);
            continue;
        }
        bool happened = false;
        std::vector<std::string> own;
        for (const Event& event : world_.events()) {
            const Subject subject = expected.subject;
            if (subject.is_npc ? event.npc != spawned_[subject.index]
                               : std::cmp_not_equal(event.player.value, subject.index))
                continue;
            own.push_back(describe(event.type, event.reason));
            happened = happened || matches(event, expected);
        }
        if (happened == (expected.what == Expected::event)) continue;
        report(fmt::format("{} event {}", happened ? "no" : "the", describe(expected.event, expected.reason)),
               own.empty() ? "none" : join(own, ", "));
    }
}

}  // namespace rc
