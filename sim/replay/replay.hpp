#pragma once

#include "formats/assets/names.hpp"
#include "sim/replay/action_file.hpp"
#include "sim/replay/trace.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// An action file being run on a pack.
class Replay {
public:
    /// Looks up all that the file names, and sets the world up. Errors give the file and the line.
    Replay(const ActionFile& file, const std::shared_ptr<const Pack>& pack, const Notes& notes = {});

    /// Goes on from a snapshot of a run of the same set-up. Lines before its tick are passed over.
    void resume(World snapshot);

    const World& world() const { return world_; }
    const Tags& tags() const { return tags_; }
    /// A message for each expectation that failed so far.
    const std::vector<std::string>& failures() const { return failures_; }
    size_t expectations_checked() const { return checked_; }
    size_t expectations_left() const { return file_.expectations.size() - next_expectation_; }

    /// Whether every line is done: all actions were submitted, all expectations checked, and no player is on the way.
    bool is_done() const;
    /// Submits the tick's actions, runs it, and checks what is expected after it. Refusals that no line expects are
    /// noted.
    void step(TickScratch& scratch);

private:
    void set_up(std::span<const NpcSpawn> pack_spawns, Names& names);
    void resolve(TimedAction& timed, Names& names) const;
    void check_expectations();
    void note_refusals(std::span<const TimedAction> submitted) const;
    std::string actual_value(const Expectation& expected) const;
    Replay(ActionFile file, const std::shared_ptr<const Pack>& pack, Notes notes,
           const std::vector<NpcSpawn>& pack_spawns);

    ActionFile file_;
    Notes notes_;
    World world_;
    Tags tags_;
    std::vector<NpcHandle> spawned_;
    size_t next_action_ = 0;
    size_t next_expectation_ = 0;
    size_t checked_ = 0;
    std::vector<std::string> failures_;
};

}  // namespace rc
