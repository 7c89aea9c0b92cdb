#pragma once

// A compiled encounter, and the policy that may play it. They are compiled on load, so no pack stores them.
// docs/encounters.md and docs/policies.md have their JSON.

#include <map>

#include "formats/rules/content.hpp"

namespace rc {

struct Arena {
    static constexpr int kMostSide = 128;
    static constexpr char kFloor = '.';
    static constexpr char kWall = '#';
    static constexpr char kPit = '~';

    /// Its south-west tile.
    Tile origin;
    int width = 0;
    int height = 0;
    /// One of the three letters for each tile, row by row from the south.
    std::string tiles;
    Tile start;
    /// Whether the grid stands for the game's map there.
    bool real = false;
    /// What a wave calls it.
    std::string name;

    bool contains(Point at) const {
        return at.x >= origin.x && at.y >= origin.y && at.x < origin.x + width && at.y < origin.y + height;
    }
    /// The tile has to be inside.
    size_t place_of(Point at) const { return static_cast<size_t>((at.y - origin.y) * width + at.x - origin.x); }
    char letter_at(Point at) const { return contains(at) ? tiles[place_of(at)] : kWall; }
    Tile spot(int x, int y) const { return origin.moved(x, y); }
};

struct Loadout {
    std::string name;
    /// Those that are not listed are 99.
    std::vector<SkillLevel> levels;
    std::vector<ItemStack> worn;
    std::vector<ItemStack> inventory;
    u8 style = 0;
    SpellId autocast;
    bool retaliate = false;

    int level(Skill skill) const;

    RC_FIELDS(Loadout, name, levels, worn, inventory, style, autocast, retaliate);
};

enum class HazardShape : u8 { square, circle, cross, diagonals, box, line, cone };
RC_ENUM_NAMES(HazardShape, "square", "circle", "cross", "diagonals", "box", "line", "cone");

enum class Motion : u8 { no, toward, straight, bouncing, with };
RC_ENUM_NAMES(Motion, "no", "toward", "straight", "bouncing", "with");

enum class Blocking : u8 { nothing, walking, sight };
RC_ENUM_NAMES(Blocking, "nothing", "walking", "sight");

struct HazardKind {
    std::string name;
    HazardShape shape = HazardShape::square;
    u8 radius = 0;
    i8 hole = -1;
    bool inverted = false;
    i32 warning = 0;
    /// Below 0 is until it is cleared.
    i32 lasts = 1;
    u8 period = 1;
    Motion moves = Motion::no;
    u8 speed = 1;
    u8 pace = 1;
    bool spent = false;
    bool bound = false;
    Blocking blocks = Blocking::nothing;
    bool harmless = false;
    SpotanimId spotanim;
    /// Whether the game shows nothing on the floor before it strikes, so that a player has to know the pattern.
    bool unmarked = false;

    /// Their first locals are `here` and `value`.
    Effects effects;
    Effects npc_effects;
    Effects on_land;
    Effects on_miss;
    Effects on_end;
    /// 0xRRGGBB.
    u32 colour = 0xE04020;
    /// Its name, as the cause of its hits.
    TagId tag;

    /// With their keys.
    std::array<std::pair<std::string_view, Effects>, 5> scripts() const {
        return {{{"effects", effects},
                 {"npc_effects", npc_effects},
                 {"on_land", on_land},
                 {"on_miss", on_miss},
                 {"on_end", on_end}}};
    }

    RC_FIELDS(HazardKind, name, shape, radius, hole, inverted, warning, lasts, period, moves, speed, pace, spent, bound,
              blocks, harmless, spotanim, unmarked);
};

struct Trigger {
    /// An EventType, or -1 for one that goes by the clock.
    int on = -1;
    /// The phase that it belongs to, or -1.
    int phase = -1;
    /// With neither, it is about anyone.
    bool about_player = false;
    std::vector<NpcId> about;
    i32 every = 0;
    i32 first = 0;
    /// Its bit among those that are spent, or 0 if it can fire again.
    u64 once = 0;
    /// Their first locals are `id` and `here`.
    Condition when;
    Effects effects;
    /// It says when the trigger fires, such as "in enraged, on died of Mason". Snapshots know it by this.
    std::string name;
};

struct Phase {
    std::string name;
    Effects enter;
    /// The `once` bits of its triggers.
    u64 once = 0;
};

struct Wave {
    std::vector<NpcId> npcs;
    Effects effects;
    /// The place in `more_arenas` of the one in which it is fought, or -1 for the first arena.
    int arena = -1;
};

/// One of the encounter's own NPCs.
struct Role {
    NpcId npc;
    /// For each of its attacks, the place of its name in `attack_names`, or -1.
    std::vector<i32> attacks;
};

struct EncounterRoom {
    u16 npcs = 16;
    u16 hazards = 48;
    u16 timers = 16;
    u16 hits = 32;
    u16 events = 128;

    RC_FIELDS(EncounterRoom, npcs, hazards, timers, hits, events);
};

enum class Depth : u8 { defining, full };
RC_ENUM_NAMES(Depth, "defining", "full");

struct Encounter {
    std::string name;
    std::string title;
    Depth depth = Depth::defining;
    std::vector<std::string> sources;
    std::vector<std::string> mechanics;
    std::vector<std::string> estimates;
    std::vector<std::string> left_out;
    /// What of it was checked against recordings of the live game.
    std::vector<std::string> recorded;
    /// Further ids that the game has for its NPCs, by which an audit knows them.
    std::map<i32, NpcId> other_ids;

    Arena arena;
    /// No two arenas share an x and a y, so a point tells its level.
    std::vector<Arena> more_arenas;
    /// There is at least one.
    std::vector<Loadout> loadouts;
    EncounterRoom room;
    /// A bit for each Subsystem that it needs beyond those of combat.
    u16 subsystems = 0;
    std::vector<Role> roles;
    std::vector<std::string> attack_names;
    /// All that its scripts can give.
    std::vector<TagId> cues;
    TagId bystander;
    std::vector<std::vector<i32>> tables;
    std::vector<std::string> table_names;
    std::vector<HazardKind> hazards;
    std::vector<Phase> phases;
    std::vector<Trigger> triggers;
    /// A bit for each EventType that a trigger waits for.
    std::array<u64, 2> awaited{};
    Effects start;
    Condition win;

    std::vector<Wave> waves;
    i32 wave_pause = 0;
    Effects before_wave;
    /// Its first locals are `kind` and `i`.
    Effects spawn_in_wave;

    /// The first arena, unless another has that point.
    const Arena& arena_at(Point at) const {
        for (const Arena& other : more_arenas) {
            if (other.contains(at)) return other;
        }
        return arena;
    }
    /// The wave counts from 1.
    const Arena& arena_of_wave(int wave) const;
    std::vector<const Arena*> arenas() const;
    const Role* role_of(NpcId npc) const;
    /// With no name, the first. An unknown one is an error.
    const Loadout& loadout(std::string_view wanted) const;
};

struct Response {
    std::string name;
    Condition when;
    Effects effects;
};

/// That a mechanic punishes a player who lacks some responses, and spares one who has them.
struct MechanicTest {
    std::string name;
    std::string measure;
    u8 percent = 50;
    u16 seeds = 4;
    /// 0 is the policy's.
    i32 ticks = 0;
    /// 0 is the whole encounter.
    u16 wave = 0;
    std::string loadout;
    std::vector<std::string> without;
    /// 0 is the policy's team.
    u8 players = 0;
    /// Further set-up lines of an action file.
    std::vector<std::string> set_up;

    RC_FIELDS(MechanicTest, name, measure, percent, seeds, ticks, wave, loadout, players, set_up);
};

struct WinGoal {
    u16 seeds = 20;
    u16 at_least = 1;
    i32 ticks = 3000;
    bool wave_by_wave = false;

    RC_FIELDS(WinGoal, seeds, at_least, ticks, wave_by_wave);
};

struct Policy {
    std::string loadout;
    /// The loadout of each player. It is empty for one who plays alone.
    std::vector<std::string> team;
    std::vector<Response> responses;
    WinGoal wins;
    std::vector<MechanicTest> tests;
};

struct Encounters {
    Encounter encounter;
    std::optional<Policy> policy;
};

/// Null if the content has none.
inline const Encounter* encounter_in(const Content& content) {
    return content.encounters ? &content.encounters->encounter : nullptr;
}

}  // namespace rc
