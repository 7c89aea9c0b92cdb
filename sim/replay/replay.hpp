#pragma once

#include "formats/pack/pack.hpp"
#include "sim/replay/action_file.hpp"
#include "sim/replay/finding.hpp"
#include "sim/replay/trace.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// Makes `world` the `start` that `set_up` gave for the file, and runs all that comes before the first tick.
void begin_run(World& world, const World& start, const ActionFile& file, u64 seed, TickScratch& scratch);

/// The same for a world that is a copy of such a start already. Without an encounter, `wave` is 0.
void open_run(World& world, int wave, u64 seed, TickScratch& scratch);

/// The action of a line that is set up, with the NPC that the line means now. Where there is none, the action gets a
/// handle that none has, and the tick refuses it.
Action aimed(const World& world, const TimedAction& timed);

/// An action file being run on a pack.
class Replay {
public:
    /// Looks up all that the file names, and sets the world up. Errors give the file and the line.
    Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes = {});
    /// Sets up with the caller's scratch, where the other makes one.
    Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes, TickScratch& scratch);

    /// Goes back to before the first tick, with another seed.
    void restart(u64 seed, TickScratch& scratch);
    /// Goes on from a snapshot of a run of the same set-up. Lines before its tick are passed over. If the snapshot is
    /// on another pack, the run moves there.
    void resume(World snapshot);
    /// Input for the next tick, ahead of the file's own.
    void submit(PlayerId id, const Action& action) { world_.submit(id, action); }

    /// No more notes are given.
    void silence() { notes_ = {}; }

    /// With its names looked up, and all its ticks settled.
    const ActionFile& file() const { return file_; }
    const World& world() const { return world_; }
    const Tags& tags() const { return tags_; }
    /// A message for each expectation that failed so far.
    const std::vector<std::string>& failures() const { return failures_; }
    /// All so far, and then the expectations that are still to come.
    std::vector<Finding> findings() const;
    size_t expectations_checked() const { return checked_; }
    size_t expectations_left() const { return file_.expectations.size() - next_expectation_; }

    /// Whether every line is done: all actions were submitted, all expectations checked, and no player is still at it.
    bool is_done() const;
    /// Submits the tick's actions, runs it, and checks what is expected after it. Refusals that no line expects, and
    /// capacities that overflow, are noted.
    void step(TickScratch& scratch);
    /// For when `is_done` has ended the run. It notes if that cut the last action off.
    void finish();

private:
    void check_expectations();
    void add_finding(FindingType type, int line, std::string_view text);
    void forget_findings();
    void note_refusals(std::span<const TimedAction> submitted);
    void note_overflows();
    Actor actor_of(Subject subject) const;

    /// The file before its names were looked up, if a snapshot may need that done again.
    std::shared_ptr<const ActionFile> as_typed_;
    ActionFile file_;
    Notes notes_;
    Tags tags_;
    /// As it is set up, before anything is left to chance.
    World start_;
    World world_;
    size_t next_action_ = 0;
    size_t next_expectation_ = 0;
    size_t checked_ = 0;
    std::vector<std::string> failures_;
    std::vector<Finding> findings_;
    /// A bit for each Overflow that was noted, and the highest for events.
    u32 noted_overflows_ = 0;
};

}  // namespace rc
