#pragma once

// A recording by RuneLite's plugin Combat Logger, as far as an audit needs it.

#include "formats/rules/content.hpp"
#include "libs/files/input.hpp"

namespace rc {

/// The game's id of an NPC, and the index that tells it from others of its kind.
struct LoggedNpc {
    i32 id = -1;
    i32 index = -1;

    explicit operator bool() const { return id >= 0; }
};

struct LogEntry {
    enum class Type : u8 {
        /// The recording player, or else `npc`, is on `at`.
        position,
        wave,
        /// The player attacked `npc` with the animation `number`.
        attack,
        /// A hitsplat of the player's own on `npc`, or without one a hitsplat on the player.
        hit,
        /// The player wields the item `number`.
        weapon,
        /// `npc` took the player as its target.
        targeted,
        died,
        despawned,
    };

    Type type = Type::position;
    i32 tick = 0;
    size_t line = 0;
    LoggedNpc npc;
    Tile at;
    i32 number = 0;
};

/// Lines about other players and other things are passed over. A line without a tick and a time is an error.
std::vector<LogEntry> read_combat_log(const Path& path);

}  // namespace rc
