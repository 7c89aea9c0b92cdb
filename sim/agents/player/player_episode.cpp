#include "sim/agents/player/player_episode.hpp"

#include <cstring>

#include "sim/agents/env/scoring.hpp"
#include "sim/agents/player/inputs.hpp"
#include "sim/replay/replay.hpp"

namespace rc {
namespace {

constexpr u64 kInputSeed = 0x696E707574;

size_t number_of(PlayerId id) {
    return static_cast<size_t>(id.value);
}

i32 ask(Game& game, Formula formula, PlayerId id) {
    Context context{game, Actor::of(id)};
    return value_of(context, formula);
}

/// What the player's rivals have gained in hitpoints over a tick, as a share of all that they can have.
float rivals_gain(const PlayerTask& task, const World& world, PlayerId id, std::span<const SeatScratch> before) {
    int gained = 0;
    int full = 0;
    for (PlayerId other(0); other.value < std::ssize(world.players()); ++other.value) {
        if (!task.layout.are_rivals(id, other)) continue;
        gained += before[number_of(other)].room.hitpoints - room_of(world.player(other)).hitpoints;
        full += world.player(other).base_level(Skill::hitpoints);
    }
    return static_cast<float>(gained) / static_cast<float>(std::max(full, 1));
}

}  // namespace

Game PlayerEpisode::game_for_questions(TickScratch& scratch, Random& dice) {
    const Game real = game_of(world_, scratch);
    return {real.world, real.content, real.primitives, {dice}, real.routes, real.journeys, real.players_near};
}

void PlayerEpisode::begin(const PlayerTask& task, const Starts& starts, u64 seed, StepScratch& scratch) {
    demonstration_.reset();
    starts.begin(world_, seed, scratch.tick, task.options.shared.record ? &recording_.set_up : nullptr);
    seat_players(task, seed, scratch);
}

void PlayerEpisode::begin(const PlayerTask& task, std::shared_ptr<const Demonstration> demonstration,
                          StepScratch& scratch) {
    demonstration_ = std::move(demonstration);
    recording_.set_up.clear();
    begin_run(world_, demonstration_->start, demonstration_->file, demonstration_->file.seed, scratch.tick);
    seat_players(task, demonstration_->file.seed, scratch);
}

void PlayerEpisode::seat_players(const PlayerTask& task, u64 seed, StepScratch& scratch) {
    seed_ = seed;
    random_ = {seed ^ kInputSeed};
    standing_ = Standing::running;
    recording_.actions.clear();
    seats_ = task.seats;
    Random dice{seed};
    Game game = game_for_questions(scratch.tick, dice);
    for (Seat& seat : seats_) {
        seat.memory.reset(world_, task.observer.cues().size());
        // The start can have cues too.
        Terms unpaid;
        score_events(task.supplies, task.observer.cues(), world_, seat.id, {}, seat.memory, unpaid);
        seat.memory.net.begin(world_);
        for (const Formula formula : task.formulas.gains) seat.gains.push_back(ask(game, formula, seat.id));
        if (seat.policy) seat.policy->reseed(seed + number_of(seat.id));
    }
    ask_policies(scratch);
}

void PlayerEpisode::ask_policies(StepScratch& scratch) {
    for (Seat& seat : seats_) {
        seat.wishes.clear();
        if (seat.policy && !seat.is_out && !demonstration_ && !is_over())
            seat.wishes = seat.policy->decide(world_, scratch.tick);
    }
    if (!demonstration_) return;
    const std::vector<TimedAction>& lines = demonstration_->file.actions;
    for (auto line = std::ranges::lower_bound(lines, world_.ticks(), {}, &TimedAction::tick);
         line != lines.end() && line->tick == world_.ticks(); ++line)
        seats_[line->player].wishes.push_back(aimed(world_, *line));
}

void PlayerEpisode::observe(const PlayerTask& task, StepScratch& scratch, float* observations, u8* masks) {
    // The same state gives the same answers, however often it is observed.
    Random dice = world_.random();
    dice.state = ~dice.state;
    Game game = game_for_questions(scratch.tick, dice);
    const size_t width = task.observer.features().size();
    for (const PlayerId id : task.agents) {
        Seat& seat = seats_[number_of(id)];
        seat.around.update(world_, id, task.layout.rows, task.options.observation.range, task.layout.looks);
        task.layout.items.look_through(world_, id, seat.belongings);
        task.observer.observe(world_, task.layout, seat, observations);
        observations += width;
        float* answer = observations - task.formulas.features.size();
        for (const Formula formula : task.formulas.features) *answer++ = static_cast<float>(ask(game, formula, id));
        work_out_masks(game, task.layout, task.controls, seat);
        if (masks == nullptr) continue;
        std::memcpy(masks, seat.allowed.data(), seat.allowed.size());
        masks += seat.allowed.size();
    }
}

void PlayerEpisode::submit(const PlayerTask& task, PlayerId id, std::span<const Action> actions, StepScratch& scratch) {
    u32 types = 0;
    for (const Action& action : actions) {
        world_.submit(id, action);
        types |= u32{1} << static_cast<int>(action.type);
    }
    scratch.seats[number_of(id)].submitted = types;
    if (!task.options.shared.record) return;
    for (const Action& action : actions) recording_.actions.push_back({world_.now(), id, action});
}

void PlayerEpisode::take_choices(const PlayerTask& task, Seat& seat, const i64* choices, StepScratch& scratch) {
    std::vector<Action>& actions = scratch.actions;
    actions.clear();
    int invalid = actions_of(world_, task.layout, task.controls, seat, choices, actions);
    if (task.options.misclicks > 0) misclick(world_, seat.id, task.options.misclicks, random_, actions);
    if (task.options.latency.most > 0)
        hold_back(world_.now(), task.options.latency.draw(random_), seat.delayed, actions);
    const size_t needed = drop_idle_actions(world_, seat.id, actions);
    const size_t taken = std::min(needed, Player::kActionsPerTick);
    invalid += static_cast<int>(needed - taken);
    submit(task, seat.id, std::span(actions).first(seat.is_out ? 0 : taken), scratch);
    scratch.seats[number_of(seat.id)].terms[Term::invalid] = static_cast<float>(invalid);
}

void PlayerEpisode::advance(const PlayerTask& task, const i64* choices, StepScratch& scratch) {
    scratch.seats.resize(seats_.size());
    for (Seat& seat : seats_) {
        scratch.seats[number_of(seat.id)] = {.room = room_of(world_.player(seat.id))};
        if (demonstration_ || task.options.players.all[number_of(seat.id)].scripted) {
            submit(task, seat.id, seat.wishes, scratch);
        } else {
            take_choices(task, seat, std::exchange(choices, choices + task.controls.sizes.size()), scratch);
        }
    }
    tick(world_, scratch.tick);
    for (const PlayerId id : task.agents) score(task, seats_[number_of(id)], scratch);
    for (Seat& seat : seats_) {
        const auto revives = [&](const Event& event) {
            return event.type == EventType::spawned && event.player == seat.id;
        };
        if (seat.is_out && encounter_state(world_).is_on && std::ranges::any_of(world_.events(), revives))
            seat.is_out = false;
        seat.is_out = seat.is_out || !world_.player(seat.id).is_alive();
    }
    judge(task, scratch);
    ask_policies(scratch);
}

void PlayerEpisode::score(const PlayerTask& task, Seat& seat, StepScratch& scratch) {
    auto& [terms, room, submitted] = scratch.seats[number_of(seat.id)];
    const float masked = std::exchange(terms[Term::invalid], 0);
    const TickSummary summary =
        score_events(task.supplies, task.observer.cues(), world_, seat.id, room, seat.memory, terms);
    // An attack that the game itself begins, as in retaliation, can be refused too.
    int refused = 0;
    for (const Event& event : terms[Term::invalid] > 0 ? world_.events() : std::span<const Event>()) {
        if (event.type == EventType::refused && event.player == seat.id)
            refused += static_cast<int>(submitted >> static_cast<int>(event.action) & 1);
    }
    terms[Term::invalid] = masked + static_cast<float>(refused);
    terms[Term::distant_attack] = summary.has_attacked ? 1 : 0;
    if (task.has_rivals) {
        terms[Term::progress] = -rivals_gain(task, world_, seat.id, scratch.seats);
    } else if (summary.foes_changed) {
        terms[Term::progress] = seat.memory.net.advance(world_);
    }
    const Player& player = world_.player(seat.id);
    if (!seat.is_out)
        terms[Term::health] = static_cast<float>(room.hitpoints - room_of(player).hitpoints) /
                              static_cast<float>(std::max(player.base_level(Skill::hitpoints), 1));
}

void PlayerEpisode::judge(const PlayerTask& task, StepScratch& scratch) {
    Random dice{world_.random().state + 1};
    Game game = game_for_questions(scratch.tick, dice);
    const auto any_seat = [&](PlayerId id, bool of_rivals, auto&& holds_for) {
        return std::ranges::any_of(seats_, [&](const Seat& other) {
            return task.layout.are_rivals(id, other.id) == of_rivals && holds_for(other);
        });
    };
    const auto meets_goal = [&](const Seat& seat) {
        return task.formulas.goal && !seat.is_out && holds(game, task.formulas.goal, Actor::of(seat.id));
    };
    const auto is_in = [](const Seat& seat) { return !seat.is_out; };
    for (Seat& seat : seats_)
        seat.is_out = seat.is_out || (task.formulas.failure && holds(game, task.formulas.failure, Actor::of(seat.id)));

    const Ending ending = encounter_state(world_).ending;
    const bool has_won_wave =
        task.options.shared.one_wave && seats_[number_of(task.agents.front())].memory.has_won_wave;
    for (Seat& seat : seats_) {
        const bool is_team_in = any_seat(seat.id, false, is_in);
        // A win counts even if the last hit and a death come in one tick, unless a rival is left.
        const bool has_won = (ending == Ending::won && (is_team_in || !task.has_rivals)) ||
                             any_seat(seat.id, false, meets_goal) ||
                             (is_team_in && ending != Ending::lost &&
                              (has_won_wave || (task.has_rivals && !any_seat(seat.id, true, is_in))));
        seat.outcome = has_won ? 1 : (is_team_in && ending != Ending::lost ? 0 : -1);
    }
    const bool is_decided =
        std::ranges::count(seats_, 1, &Seat::outcome) > 0 ||
        std::ranges::all_of(task.agents, [&](PlayerId id) { return seats_[number_of(id)].outcome < 0; });
    const bool is_played_out =
        demonstration_ && world_.ticks() >= demonstration_->ticks &&
        (!demonstration_->file.expectations.empty() ||
         std::ranges::none_of(world_.players(), [](const Player& one) { return one.travelling || one.has_intent(); }));
    if (is_decided) {
        standing_ = Standing::won;
        for (Seat& seat : seats_) seat.outcome = seat.outcome > 0 ? 1 : -1;
    } else if (world_.ticks() >= task.options.shared.max_ticks || is_played_out) {
        standing_ = Standing::truncated;
    }
}

void PlayerEpisode::pay(const PlayerTask& task, StepScratch& scratch, float* rewards, float* terms) {
    Random dice{world_.random().state + 2};
    Game game = game_for_questions(scratch.tick, dice);
    for (const PlayerId id : task.agents) {
        Seat& seat = seats_[number_of(id)];
        Terms& own = scratch.seats[number_of(id)].terms;
        score_position(world_, id, seat.memory, seat.situation, own[Term::distant_attack] != 0, own);
        own[Term::win] = is_over() && seat.outcome > 0 ? 1 : 0;
        own[Term::loss] = is_over() && seat.outcome < 0 ? 1 : 0;
        float reward = weighted_sum(own, task.options.shared.rewards);
        if (terms != nullptr) terms = std::ranges::copy(own.values, terms).out;
        const float* weight = task.options.formula_weights.data();
        const auto add = [&](i64 value) {
            reward += *weight++ * static_cast<float>(value);
            if (terms != nullptr) *terms++ = static_cast<float>(value);
        };
        for (const Formula formula : task.formulas.counts) add(ask(game, formula, id));
        for (size_t i = 0; i < seat.gains.size(); ++i) {
            const i32 value = ask(game, task.formulas.gains[i], id);
            add(i64{value} - std::exchange(seat.gains[i], value));
        }
        seat.reward += reward;
        seat.kills += static_cast<i32>(own[Term::kills]);
        if (rewards != nullptr) *rewards++ = reward;
    }
}

RcEnvEpisode PlayerEpisode::summary(PlayerId id) const {
    const Seat& seat = seats_[number_of(id)];
    return {seed_, seat.reward, world_.now(), encounter_state(world_).wave, seat.outcome, seat.kills};
}

}  // namespace rc
