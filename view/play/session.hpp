#pragma once

#include <deque>

#include "formats/rules/content_names.hpp"
#include "sim/replay/replay.hpp"
#include "view/play/cast.hpp"
#include "view/play/fight_art.hpp"

namespace rc::view {

/// An action file being played, with what the user adds to it. Only its ticks change the world.
class Session {
public:
    static constexpr double kSecondsPerTick = 0.6;

    struct LogLine {
        /// Routine is such as an NPC's wandering, news is meant for the player, and trouble is a refusal or a failed
        /// expectation.
        enum class Weight : u8 { routine, usual, news, trouble };
        /// The number of ticks after which it is seen.
        i64 tick = 0;
        std::string text;
        /// The level is -1 if it has no place.
        Tile at{0, 0, -1};
        Weight weight = Weight::usual;
        /// What the screen says, if that is not `text`. It shows only news and trouble.
        std::string sentence;
    };

    /// `name` is for messages. Errors give it and the line.
    Session(std::shared_ptr<const Pack> pack, std::string name, const std::string& text, const Notes& notes = {});

    const World& world() const { return replay_.world(); }
    const Tags& tags() const { return replay_.tags(); }
    const Cast& cast() const { return cast_; }
    FightArt& art() const { return *art_; }
    /// In order of tick. It reaches to the latest tick that was run, and forgets the oldest lines.
    const std::deque<LogLine>& log() const { return log_; }

    i64 tick() const { return world().ticks(); }
    /// The latest tick that was run, or that a line names.
    i64 last_tick() const;
    /// How much of the last tick has been shown, from 0 to 1.
    double phase() const { return phase_; }
    double frames() const { return (static_cast<double>(tick()) - 1 + phase_) * kFramesPerTick; }

    /// How often its time has been set, and has not just passed.
    i64 jumps() const { return jumps_; }

    bool is_playing = true;
    double speed = 1;

    /// Lets real time pass.
    void advance(double seconds);
    /// To the state after this many ticks: from the snapshot before it, and on by running ticks.
    void seek(i64 tick, double phase = 1);
    /// The same over the next calls of `advance`, so that a long way does not freeze a window.
    void start_seeking(i64 tick) { destination_ = std::max<i64>(tick, 0); }
    /// Input for the next tick. It replaces all that this player was to do later, and all that was expected later. It
    /// fails, and changes nothing, if no line of an action file could say it.
    void act(PlayerId player, const Action& action);
    /// All that was done, ending with the hash that a replay has to reach.
    std::string action_file();

private:
    struct Snapshot {
        World world;
        Cast cast;
    };

    struct Deed {
        i64 tick = 0;
        PlayerId player;
        Action action;
        std::string line;
    };

    void step();
    void rewind_to(i64 tick);
    /// Writes the ticks into the relative lines, so that they stay where they are when the user steps in.
    void settle_ticks();
    void keep_snapshot();
    void branch(PlayerId player);

    std::shared_ptr<const Pack> pack_;
    ActionFile file_;
    /// Of the file. Those that no longer apply are gone.
    std::map<int, std::string> lines_;
    Replay replay_;
    ContentNames names_;
    std::shared_ptr<FightArt> art_;
    Cast cast_;
    TickScratch scratch_;
    std::vector<Deed> deeds_;
    std::map<i64, Snapshot> snapshots_;
    i64 snapshot_interval_ = 16;
    i64 reached_ = 0;
    i64 jumps_ = 0;
    double phase_ = 1;
    std::optional<i64> destination_;
    std::deque<LogLine> log_;
};

/// The text of an action file in which one player starts at a tile, or else at a good place of the pack.
std::string free_play(const Pack& pack, std::optional<Tile> start);

}  // namespace rc::view
