#pragma once

#include "sim/world/actors.hpp"
#include "sim/world/totals.hpp"

namespace rc {

/// Turning one on turns off those that it excludes. Asking for what is so already changes nothing.
Refusal set_prayer(Switches& switches, PrayerId prayer, bool on);
/// Why it cannot be turned on now.
Refusal check_prayer(const World& world, PlayerId id, const Prayer& prayer);
void stop_prayers(World& world, PlayerId id, bool overheads_only = false);

/// Sets exactly these, with no check and no event.
void set_active_prayers(World& world, PlayerId id, u64 active);

/// A prayer does not drain in the tick in which it was turned on, which is why flicking is free.
void drain_prayers(World& world);

/// What it is protected from now, a player by prayer and an NPC by its stats.
Protection protection_of(const World& world, Actor actor);

template <class Visit>
void for_each_prayer(const Content& content, u64 bits, Visit&& visit) {
    for (; bits != 0; bits &= bits - 1) {
        const PrayerId id(std::countr_zero(bits));
        if (const Prayer* prayer = content.find(id)) visit(id, *prayer);
    }
}

}  // namespace rc
