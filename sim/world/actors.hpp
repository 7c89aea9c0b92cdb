#pragma once

// What is the same for players and NPCs. All of these take any Actor, also one that is gone or never was.

#include "formats/rules/content.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// Null unless the actor is one, and exists.
inline const Player* player_of(const World& world, Actor actor) {
    // For all others, this is beyond the most players.
    const size_t number = ~static_cast<u32>(actor.value);
    return number < world.players().size() ? not_null(world.players().data() + number) : nullptr;
}

inline const NpcState* npc_of(const World& world, Actor actor) {
    const size_t slot = static_cast<u16>(actor.value);
    if (slot >= world.npcs().size()) return nullptr;
    const NpcState* npc = not_null(world.npcs().data() + slot);
    // No other kind of value has a generation's bits.
    return npc->id && actor.value >> 16 == npc->generation + INT16_MIN ? npc : nullptr;
}

inline Player* player_of(World& world, Actor actor) {
    return const_cast<Player*>(player_of(std::as_const(world), actor));
}

inline NpcState* npc_of(World& world, Actor actor) {
    return const_cast<NpcState*>(npc_of(std::as_const(world), actor));
}

/// An NPC without an entry in the content has the defaults, and no hitpoints.
inline const NpcStats& stats_of(const World& world, const NpcState& npc) {
    if (npc.stats_place == 0) [[unlikely]]
        return world.content().unknown_npc;
    return world.content().npcs[npc.stats_place - size_t{1}];
}

/// Null also if combat is off.
inline const Fighter* fighter_of(const World& world, Actor actor) {
    if (!world.has(Subsystem::combat)) return nullptr;
    if (player_of(world, actor) != nullptr) return &world.all<PlayerFighter>()[~static_cast<u32>(actor.value)].fighter;
    return npc_of(world, actor) != nullptr ? &world.all<NpcFighter>()[static_cast<u16>(actor.value)].fighter : nullptr;
}
inline Fighter* fighter_of(World& world, Actor actor) {
    return const_cast<Fighter*>(fighter_of(std::as_const(world), actor));
}

/// Whether it exists, and is neither dying nor waiting to come back.
inline bool is_alive(const World& world, Actor actor) {
    if (const Player* player = player_of(world, actor)) return player->level(Skill::hitpoints) > 0;
    const NpcState* npc = npc_of(world, actor);
    return npc != nullptr && npc->mode < NpcMode::dying;
}

/// The tiles that something covers. The level is -1 if it is nowhere.
struct Place {
    Area area;
    int level = -1;

    explicit operator bool() const { return level >= 0; }
    Tile tile() const { return {area.at, level}; }
};

inline Place place_of(const Player& player) {
    return {{player.at.point()}, player.at.level};
}

inline Place place_of(const NpcState& npc) {
    return {npc.area(), npc.at.level};
}

inline Place place_of(const World& world, Actor actor) {
    if (const Player* player = player_of(world, actor)) return place_of(*player);
    const NpcState* npc = npc_of(world, actor);
    return npc != nullptr ? place_of(*npc) : Place();
}

/// Nowhere, unless it is alive.
inline Place place_of_living(const World& world, Actor actor) {
    if (const Player* player = player_of(world, actor))
        return player->level(Skill::hitpoints) > 0 ? place_of(*player) : Place();
    const NpcState* npc = npc_of(world, actor);
    return npc != nullptr && npc->mode < NpcMode::dying ? place_of(*npc) : Place();
}

/// Steps between the nearest tiles, diagonal ones included. It is 0 if they overlap.
constexpr int distance_between(Area one, Area other) {
    const int across = std::max(one.at.x - other.east(), other.at.x - one.east());
    const int along = std::max(one.at.y - other.north(), other.at.y - one.north());
    return std::max(std::max(across, along), 0);
}

/// Whether a weapon of that range reaches. At range 1 that is beside it, and beyond that in its line of sight.
bool is_in_reach(const LiveMap& map, Place from, Place to, int range);

/// For two on one level, and an NPC of that size. `detail` has up to 22 bits.
inline Standoff standoff_of(const Tile& own, const Tile& other, u8 size, u32 detail) {
    return {PackedPoint::of(own).bits, PackedPoint::of(other).bits, (detail << 2 | (own.level & 3)) << 8 | size};
}

/// An event about an actor, where it is.
Event event_about(const World& world, EventType type, Actor actor);

/// Emits one with an id and an amount. events.hpp says what they mean for each type.
void announce(World& world, EventType type, Actor actor, i32 id = -1, i32 amount = 0);
inline void announce(World& world, EventType type, PlayerId player, i32 id = -1, i32 amount = 0) {
    world.bus().emit({.type = type, .player = player, .at = world.player(player).at, .id = id, .amount = amount});
}
void refuse(World& world, PlayerId id, ActionType action, Refusal reason);
/// Reports that something was lost for want of room.
void report_overflow(World& world, Overflow what, Actor actor = {});

/// Ends the player's walk, and with `stop_player` also what the player was about to do or had open.
inline void end_journey(Player& player) {
    player.route.clear();
    player.travelling = false;
    player.goal = {};
}
void stop_player(Player& player);

/// Fails, and changes nothing, if the tile is not in the pack.
bool teleport(World& world, Actor actor, Tile to);

}  // namespace rc
