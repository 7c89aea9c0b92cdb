#pragma once

#include "sim/agents/env/episode.hpp"
#include "sim/agents/player/player_task.hpp"

namespace rc {

struct RecordedAction {
    i32 tick = 0;
    PlayerId player;
    Action action;

    RC_FIELDS(RecordedAction, tick, player, action);
};

/// All that it takes to play an episode again. It stays empty unless the task records.
struct PlayerRecording {
    std::string set_up;
    std::vector<RecordedAction> actions;

    /// The action file, which expects the hash at that tick. It fails if the episode does not come out so.
    std::string lines(const PlayerTask& task, i64 ticks, u64 hash) const;

    RC_FIELDS(PlayerRecording, set_up, actions);
};

/// An action file that plays all of an episode's players.
struct Demonstration {
    ActionFile file;
    World start;
    /// The number of ticks after which it is over, unless a player is still at its last action.
    i64 ticks = 0;

    /// Fails unless it has the task's encounter and players.
    static Demonstration load(const PlayerTask& task, const Path& path);
};

/// What a step notes about one player.
struct SeatScratch {
    Terms terms;
    /// Before the tick.
    Supplies::Gain room;
    /// A bit for each ActionType.
    u32 submitted = 0;
};

/// What one thread needs for a step.
struct StepScratch {
    TickScratch tick;
    std::vector<Action> actions;
    std::vector<SeatScratch> seats;
};

/// One world of an environment, with the episode that it is in. Every call has to be given the same task. Where there
/// are rows, they are those of this world's agents.
class PlayerEpisode {
public:
    explicit PlayerEpisode(const PlayerTask& task) : world_(task.start()), seats_(task.seats) {}

    const World& world() const { return world_; }
    std::span<const Seat> seats() const { return seats_; }
    u64 seed() const { return seed_; }
    bool is_over() const { return standing_ != Standing::running; }
    bool is_truncated() const { return standing_ == Standing::truncated; }
    bool is_followed() const { return demonstration_ != nullptr; }
    const PlayerRecording& recording() const { return recording_; }
    RcEnvEpisode summary(PlayerId id) const;

    /// `observe` has to follow these two, and `restore`.
    void begin(const PlayerTask& task, const Starts& starts, u64 seed, StepScratch& scratch);
    void begin(const PlayerTask& task, std::shared_ptr<const Demonstration> demonstration, StepScratch& scratch);
    /// `masks` may be null.
    void observe(const PlayerTask& task, StepScratch& scratch, float* observations, u8* masks);

    /// A step is `advance`, `observe` and then `pay`, whose pointers may be null.
    void advance(const PlayerTask& task, const i64* choices, StepScratch& scratch);
    void pay(const PlayerTask& task, StepScratch& scratch, float* rewards, float* terms);

    Bytes snapshot(const PlayerTask& task) const;
    /// Takes untrusted bytes, and changes nothing if they will not do.
    void restore(const PlayerTask& task, ByteSpan bytes);

private:
    /// For questions, which leave the world's random numbers alone.
    Game game_for_questions(TickScratch& scratch, Random& dice);
    void seat_players(const PlayerTask& task, u64 seed, StepScratch& scratch);
    void ask_policies(StepScratch& scratch);
    void take_choices(const PlayerTask& task, Seat& seat, const i64* choices, StepScratch& scratch);
    void submit(const PlayerTask& task, PlayerId id, std::span<const Action> actions, StepScratch& scratch);
    void score(const PlayerTask& task, Seat& seat, StepScratch& scratch);
    void judge(const PlayerTask& task, StepScratch& scratch);

    World world_;
    u64 seed_ = 0;
    /// For latency and misclicks.
    Random random_;
    /// With several teams, `won` only says that it is decided.
    Standing standing_ = Standing::running;
    std::vector<Seat> seats_;
    PlayerRecording recording_;
    std::shared_ptr<const Demonstration> demonstration_;
};

}  // namespace rc
