#pragma once

// An action file as it was typed: nothing in it is looked up in a pack yet. docs/action-files.md has the grammar.

#include "libs/files/input.hpp"
#include "sim/world/config.hpp"
#include "sim/world/events.hpp"
#include "sim/world/movers.hpp"

namespace rc {

struct PlayerSetup {
    /// 0 for the player that a file without `start` gets.
    int line = 0;
    std::string tag;
    /// None for the pack's own start.
    std::optional<Tile> start;
    /// The levels and the energy to start with.
    Player state;
};

struct SpawnSetup {
    int line = 0;
    std::string tag;
    /// An id or a name.
    std::string npc;
    Tile at;
    u8 wander = 5;
};

/// Whom a line is about: a place in one of the file's two lists.
struct Subject {
    bool is_npc = false;
    size_t index = 0;
};

/// A line such as `@3 walk 3222 3428`.
struct TimedAction {
    int line = 0;
    i64 tick = 0;
    size_t player = 0;
    Action action;
    /// For `walk to`: the spawn to go to, or else the id or name of the loc on the action's tile.
    std::optional<size_t> spawn;
    std::optional<std::string> loc;
};

enum class Expected : u8 { position, energy, hitpoints, moving, idle, event, no_event, hash };

struct Expectation {
    int line = 0;
    i64 tick = 0;
    Expected what = Expected::position;
    Subject subject;
    /// The wanted value, written as the actual one will be. A position may lack its level.
    std::string value;
    EventType event = EventType::refused;
    std::optional<Refusal> reason;
};

struct ActionFile {
    std::string name;
    Rules rules{.subsystems = Subsystems::of(Preset::full_game)};
    u64 seed = 0;
    bool pack_spawns = true;
    std::vector<PlayerSetup> players;
    std::vector<SpawnSetup> spawns;
    /// Both are in order of tick, and then of line.
    std::vector<TimedAction> actions;
    std::vector<Expectation> expectations;

    /// Errors give the name, the line and the cause.
    static ActionFile parse(std::string name, std::string_view text);
    static ActionFile load(const Path& path) { return parse(path.string(), read_text_file(path)); }

    /// "name: line 3".
    std::string place(int line) const;
};

}  // namespace rc
