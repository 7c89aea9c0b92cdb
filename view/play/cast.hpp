#pragma once

// What a world's players and NPCs are seen to do. It follows from the ticks alone, and never acts on them. Times are
// client frames of 20 ms since tick 0; what tick T does is shown from frame 30 T to frame 30 (T + 1).

#include "formats/rules/terms.hpp"
#include "sim/world/encounter_state.hpp"
#include "sim/world/world.hpp"
#include "view/stage/batch.hpp"

namespace rc::view {

inline constexpr int kFramesPerTick = 30;

struct Performer {
    /// A seq that it plays in place of standing or walking.
    struct Gesture {
        SeqId seq;
        i64 start = 0;
    };
    /// Its type, definition, place and slot. An NPC that is not there has the id -1.
    Thing thing;
    u16 generation = 0;
    u8 size = 1;
    /// Where the last tick found it, and the tile between if it ran.
    Point from;
    Point via;
    /// As a prop's, when the last tick began and where it is turning to.
    i16 yaw = 0;
    i16 wanted_yaw = 0;
    /// The latest, and the one before it, which goes on if it has the higher priority.
    std::array<Gesture, 2> gestures{};
    i64 last_attack = -1000;
    i64 last_hit = -1000;
    std::optional<i64> death;
    /// The NPC that it looks like: itself, or what it was before it went out of sight.
    NpcId form;

    bool is_there() const { return thing.type == ThingType::player || thing.id >= 0; }
    /// How many tiles it moved in the last tick.
    int steps() const { return from == thing.at.point() ? 0 : from == via ? 1 : 2; }
    /// `phase` goes from 0 to 1 within a tick.
    Vec2 place(double phase) const;
    double yaw_at(double phase) const;
    void face(Vec2 place);
};

/// A spot animation, on an actor or on a tile.
struct Spot {
    i32 spotanim = -1;
    std::optional<Thing> owner;
    Tile at;
    int height = 0;
    i64 start = 0;
};

struct Projectile {
    i32 spotanim = -1;
    Vec2 from{};
    /// It follows its target, and flies to the tile if there is none.
    std::optional<Thing> target;
    Tile to;
    i64 start = 0;
    i64 end = 0;
};

struct Hitmark {
    enum class Style : u8 { block, damage, poison, venom, heal };
    static constexpr int kFrames = 70;

    Thing on;
    Style style = Style::damage;
    i32 amount = 0;
    i64 start = 0;
    /// Which of the four places around the actor's middle it takes.
    int place = 0;
};

struct Speech {
    static constexpr int kFrames = 150;

    Thing by;
    TextId text;
    i64 start = 0;
};

struct Noise {
    SoundId sound;
    Tile at;
    /// In tiles.
    int range = 12;
};

/// Nobody, unless the thing is a player or an NPC.
Actor actor_of(const World& world, const Thing& thing);

struct Cast {
    std::vector<Performer> players;
    /// By slot.
    std::vector<Performer> npcs;
    std::vector<Spot> spots;
    std::vector<Projectile> projectiles;
    std::vector<Hitmark> splats;
    std::vector<Speech> speeches;
    /// As they were after the last tick.
    std::vector<Hazard> hazards;
    /// Of the last tick.
    std::vector<Noise> noises;
    /// When the last tick began to show.
    i64 tick_start = 0;

    /// After each tick, and once before the first.
    void follow(const World& world);
    void add_splat(const Thing& on, Hitmark::Style style, i32 amount);
    /// Null unless the thing is a player or an NPC that is there.
    const Performer* find(const Thing& thing) const;
    Performer* find(const Thing& thing) { return const_cast<Performer*>(std::as_const(*this).find(thing)); }
};

}  // namespace rc::view
