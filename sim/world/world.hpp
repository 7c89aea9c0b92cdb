#pragma once

#include <cstddef>

#include "formats/pack/pack.hpp"
#include "libs/base/random.hpp"
#include "sim/world/config.hpp"
#include "sim/world/events.hpp"
#include "sim/world/movers.hpp"
#include "sim/world/occupancy.hpp"

namespace rc {

/// All that changes in a simulation: one flat block without pointers, on a pack that many worlds share. A copy is a
/// snapshot, and assigning one to a world of the same capacities allocates nothing. A world is for one thread at a
/// time.
class World {
public:
    /// Verifies all that a tick will read from the pack.
    World(std::shared_ptr<const Pack> pack, const WorldConfig& config);

    const Pack& pack() const { return *pack_; }
    const CollisionMap& map() const { return *map_; }
    const Rules& rules() const { return header().rules; }
    const Capacities& capacities() const { return header().capacities; }
    size_t size_in_bytes() const { return block_.size(); }

    /// How many ticks have run.
    i64 ticks() const { return header().ticks; }
    void set_ticks(i64 ticks) { header().ticks = ticks; }
    Random& random() { return header().random; }
    const Random& random() const { return header().random; }

    std::span<Player> players() { return view(header().players); }
    std::span<const Player> players() const { return view(header().players); }
    Player& player(PlayerId id) { return players()[static_cast<size_t>(id.value)]; }
    const Player& player(PlayerId id) const { return players()[static_cast<size_t>(id.value)]; }
    /// Every slot that was ever used. Free ones have no id.
    std::span<NpcState> npcs() { return view(header().npcs); }
    std::span<const NpcState> npcs() const { return view(header().npcs); }
    std::span<NpcRoute> npc_routes() { return view(header().npc_routes); }
    std::span<const NpcRoute> npc_routes() const { return view(header().npc_routes); }
    /// Null once the NPC is gone.
    const NpcState* find(NpcHandle handle) const;
    NpcHandle handle_of(size_t slot) const { return {static_cast<u16>(slot), npcs()[slot].generation}; }

    /// These two fail if the world is full, or the tile is not in the pack.
    PlayerId add_player(Tile at);
    NpcHandle add_npc(const NpcSpawn& spawn);
    /// Appends a slot exactly as it was saved.
    void restore_npc(const NpcState& npc);
    void remove_npc(NpcHandle handle);

    /// Input for the next tick, which checks it.
    void submit(PlayerId id, const Action& action);

    /// The only ways to change a position.
    void move_player(PlayerId id, Tile to);
    void move_npc(size_t slot, Tile to);
    bool is_in_npcs_way(size_t slot, Tile to) { return occupancy().is_in_the_way(mover_of_npc(slot), to); }

    EventBus bus() { return {header().bus, view(header().events)}; }
    /// Those of the last tick, and how many more there was no room for.
    std::span<const Event> events() const { return view(header().events).first(header().bus.count); }
    size_t dropped_events() const { return header().bus.dropped; }

private:
    template <class T>
    struct Array {
        u32 offset = 0;
        u32 size = 0;
    };

    struct Header {
        Rules rules;
        Capacities capacities;
        i64 ticks = 0;
        Random random;
        EventBus::State bus;
        u32 free_npc_slots = 0;
        u8 largest_mover = 1;
        Array<Player> players;
        Array<NpcState> npcs;
        Array<NpcRoute> npc_routes;
        Array<Occupancy::Link> chains;
        Array<Occupancy::Entry> occupants;
        Array<Event> events;
    };

    Header& header() { return *reinterpret_cast<Header*>(block_.data()); }
    const Header& header() const { return *reinterpret_cast<const Header*>(block_.data()); }
    template <class T>
    std::span<T> view(Array<T> array) {
        return {reinterpret_cast<T*>(block_.data() + array.offset), array.size};
    }
    template <class T>
    std::span<const T> view(Array<T> array) const {
        return {reinterpret_cast<const T*>(block_.data() + array.offset), array.size};
    }

    Occupancy occupancy() { return {view(header().chains), view(header().occupants), header().largest_mover}; }
    size_t mover_of_npc(size_t slot) const { return static_cast<size_t>(capacities().players) + slot; }
    void expect_loaded(Tile at) const;
    size_t append_npc_slot();

    std::shared_ptr<const Pack> pack_;
    const CollisionMap* map_;
    std::vector<std::byte> block_;
};

}  // namespace rc
