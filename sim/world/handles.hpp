#pragma once

#include "libs/base/fields.hpp"

namespace rc {

/// A player's number in a world, from 0.
using PlayerId = Id<struct Player>;

/// One NPC in a world. It stops being valid when that NPC is removed, even if another takes its slot.
struct NpcHandle {
    u16 slot = 0;
    /// 0 is no NPC.
    u16 generation = 0;

    explicit operator bool() const { return generation != 0; }

    RC_FIELDS(NpcHandle, slot, generation);
};

}  // namespace rc
