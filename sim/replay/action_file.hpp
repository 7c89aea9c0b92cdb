#pragma once

// An action file as it was typed: nothing in it is looked up in a pack yet. docs/action-files.md has the grammar.

#include "formats/assets/name_table.hpp"
#include "libs/files/input.hpp"
#include "sim/replay/expectation.hpp"
#include "sim/replay/grammar.hpp"
#include "sim/replay/saved_loadout.hpp"

namespace rc {

/// A line such as `give Lobster 5`.
struct GrantLine {
    int line = 0;
    const Grant* grant = nullptr;
    std::string name;
    i32 number = 0;
};

struct PlayerSetup {
    /// 0 for the player that a file without `start` gets.
    int line = 0;
    std::string tag;
    /// None for the pack's own start.
    std::optional<Tile> start;
    /// The levels, the energy and the home to start with.
    Player state;
    std::vector<GrantLine> grants;
    /// It takes the place of an encounter's loadout.
    std::optional<SavedLoadout> saved;
    int loadout_line = 0;
};

struct SpawnSetup {
    int line = 0;
    std::string tag;
    /// An id or a name.
    std::string npc;
    Tile at;
    u8 wander = 5;
};

/// A line such as `ground Bones 1 3222 3218`.
struct GroundSetup {
    int line = 0;
    std::string item;
    i32 count = 1;
    Tile at;
};

/// A line such as `@3 walk 3222 3428`.
struct TimedAction : TypedAction {
    int line = 0;
    i64 tick = 0;
    size_t player = 0;
};

/// A timed line that starts with `@then` or `@+3`. Until `schedule` has run, its tick is only a guess.
struct RelativeLine {
    int line = 0;
    /// Ticks after the players are done with the timed line above it.
    i64 delay = 0;
};

/// A line such as `encounter golem wave 3`.
struct EncounterSetup {
    int line = 0;
    /// A built-in one's, or a path. The pack has to be loaded with it.
    std::string name;
    int wave = 1;
    std::string loadout;
};

struct ActionFile {
    std::string name;
    Rules rules{.subsystems = Subsystems::of(Preset::full_game)};
    /// Those that are -1 follow from the rest of the file.
    Capacities capacities{-1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    u64 seed = 0;
    bool pack_spawns = true;
    /// With one, a player's level that is 0 is that of the loadout.
    std::optional<EncounterSetup> encounter;
    std::vector<PlayerSetup> players;
    std::vector<SpawnSetup> spawns;
    std::vector<GroundSetup> ground_items;
    TagTable tags;
    /// Both are in order of tick, and then of line.
    std::vector<TimedAction> actions;
    std::vector<Expectation> expectations;
    std::vector<RelativeLine> relative_lines;

    /// Errors give the name, the line and the cause. With `on_error`, a bad line goes to that and is left out.
    static ActionFile parse(std::string name, std::string_view text, int first_line = 1, const Notes& on_error = {});
    static ActionFile load(const Path& path) { return parse(path.string(), read_text_file(path)); }

    enum class Order { ticks, lines };
    /// Sorts the actions and the expectations. Equal ones keep their order.
    void sort(Order order);

    /// "name: line 3".
    std::string place(int line) const;
};

}  // namespace rc
