#pragma once

#include <algorithm>
#include <array>

#include "libs/base/bytes.hpp"

namespace rc {

/// Work that most ticks can leave out.
enum class Chore : u8 {
    /// Noting where players have been for long.
    tracking,
    activities,
    scripts,
    regeneration,
    /// For NPCs that recover, or are poisoned, dying or away.
    npc_timers,
    /// Taking hazards that are gone out of their list.
    sweeping,
};

/// The next tick for each chore. Doing one early changes nothing, so this is not stored, and at first all are due.
/// A chore puts itself off, and whatever gives it work has to wake it.
class Agenda {
public:
    static constexpr i32 kNever = INT32_MAX;

    bool is_due(Chore chore, i32 now) const { return now >= due_[static_cast<size_t>(chore)]; }
    void put_off(Chore chore) { due_[static_cast<size_t>(chore)] = kNever; }
    void wake(Chore chore, i32 tick = INT32_MIN) {
        due_[static_cast<size_t>(chore)] = std::min(due_[static_cast<size_t>(chore)], tick);
    }

private:
    std::array<i32, static_cast<size_t>(Chore::sweeping) + 1> due_{};
};

}  // namespace rc
