#pragma once

#include <cstddef>
#include <memory>

#include "formats/pack/collision_map.hpp"
#include "libs/base/not_null.hpp"
#include "libs/base/random.hpp"
#include "sim/world/agenda.hpp"
#include "sim/world/config.hpp"
#include "sim/world/events.hpp"
#include "sim/world/movers.hpp"
#include "sim/world/occupancy.hpp"
#include "sim/world/parts.hpp"
#include "sim/world/pursuits.hpp"

namespace rc {

class LandGraph;
class Pack;
struct NpcSpawn;

/// All that changes in a simulation: one flat block, on a pack that many worlds share. A copy is a snapshot, and
/// assigning one to a world of the same capacities allocates nothing. A world is for one thread at a time.
class World {
public:
    /// So that the number of a tick, plus any delay, fits 32 bits. It is 19 years of game time.
    static constexpr i64 kMostTicks = 1'000'000'000;

    /// Verifies all that a tick will read from the pack.
    World(std::shared_ptr<const Pack> pack, const WorldConfig& config);
    World(const World& other);
    World(World&& other) noexcept = default;
    World& operator=(const World& other);
    World& operator=(World&& other) noexcept = default;
    ~World() = default;

    const Pack& pack() const { return *pack_; }
    const std::shared_ptr<const Pack>& shared_pack() const { return pack_; }
    /// With the world's own changes, as they are now.
    const LiveMap& map() const { return map_; }
    /// Has to follow any change of the overlay's patches.
    void note_patches();
    /// Empty if no subsystem is on.
    const Content& content() const { return *content_; }
    /// Null if no subsystem is on.
    const LandGraph* land_graph() const { return land_graph_; }
    const Rules& rules() const { return header_.rules; }
    bool has(Subsystem subsystem) const { return rules().subsystems.has(subsystem); }
    const Capacities& capacities() const { return header_.capacities; }
    u32 variables_per_player() const { return header_.variables_per_player; }
    u32 variables_per_npc() const { return header_.variables_per_npc; }
    /// Of its state, and of the part of that which lies outside the object.
    size_t size_in_bytes() const { return sizeof(Header) + allocated_bytes(); }
    size_t allocated_bytes() const { return block_.size(); }

    /// How many ticks have run, which is also the number of the one that runs now or next.
    i64 ticks() const { return header_.ticks; }
    i32 now() const { return static_cast<i32>(header_.ticks); }
    /// The number of the tick that is so many from now. Any count is safe.
    i32 after(i32 ticks) const { return now() + std::clamp<i32>(ticks, 0, kMostTicks); }
    void set_ticks(i64 ticks) {
        header_.ticks = ticks;
        header_.agenda = {};
    }
    void end_tick() { ++header_.ticks; }
    Agenda& agenda() { return header_.agenda; }
    bool is_due(Chore chore) const { return header_.agenda.is_due(chore, now()); }
    Random& random() { return header_.random; }
    const Random& random() const { return header_.random; }

    // NOLINTNEXTLINE(*-make-member-function-const): the block is part of the world.
    std::span<Player> players() { return {header_.players, header_.player_count}; }
    std::span<const Player> players() const { return {header_.players, header_.player_count}; }
    Player& player(PlayerId id) { return players()[static_cast<size_t>(id.value)]; }
    const Player& player(PlayerId id) const { return players()[static_cast<size_t>(id.value)]; }
    /// Every slot that was ever used. Free ones have no id.
    // NOLINTNEXTLINE(*-make-member-function-const)
    std::span<NpcState> npcs() { return {header_.npcs, header_.npc_count}; }
    std::span<const NpcState> npcs() const { return {header_.npcs, header_.npc_count}; }
    /// The slots from this one on are all free.
    size_t npc_end() const { return header_.npc_end; }
    std::span<NpcRoute> npc_routes() { return routes_behind_npcs(); }
    std::span<const NpcRoute> npc_routes() const { return routes_behind_npcs(); }
    /// Null once the NPC is gone.
    const NpcState* find(NpcHandle handle) const {
        const NpcState* npc = handle.slot < npcs().size() ? not_null(npcs().data() + handle.slot) : nullptr;
        return npc != nullptr && npc->id && npc->generation == handle.generation ? npc : nullptr;
    }
    NpcHandle handle_of(size_t slot) const { return {static_cast<u16>(slot), npcs()[slot].generation}; }

    /// The entries of a part, which has none if its subsystem is off.
    template <class T>
    std::span<T> all() {
        return {reinterpret_cast<T*>(place<T>().first), place<T>().size};
    }
    template <class T>
    std::span<const T> all() const {
        return {reinterpret_cast<T*>(place<T>().first), place<T>().size};
    }
    /// A player's entry. To change one, its subsystem has to be on; reading one that is off gives the defaults.
    template <class T>
    T& edit(PlayerId id) {
        return all<T>()[static_cast<size_t>(id.value)];
    }
    template <class T>
    const T& part(PlayerId id) const {
        static constexpr T kOff{};
        return static_cast<u32>(id.value) < place<T>().size ? all<T>()[static_cast<size_t>(id.value)] : kOff;
    }
    /// For lists. `append` gives null if the list is full.
    template <class T>
    size_t room_for() const {
        return place<T>().capacity - place<T>().size;
    }
    template <class T>
    T* append(const T& entry) {
        if (room_for<T>() == 0) return nullptr;
        ++header_.parts[T::kPart.number].size;
        return not_null(&(all<T>().back() = entry));
    }
    /// These two keep the order of the rest.
    template <class T>
    void erase(size_t first, size_t count) {
        const std::span<T> entries = all<T>().subspan(first);
        for (size_t i = count; i < entries.size(); ++i) entries[i - count] = entries[i];
        header_.parts[T::kPart.number].size -= static_cast<u32>(count);
    }
    template <class T, class Predicate>
    void erase_if(Predicate&& is_gone) {
        const std::span<T> entries = all<T>();
        T* const end = entries.data() + entries.size();
        T* kept = entries.data();
        while (kept != end && !is_gone(std::as_const(*kept))) ++kept;
        if (kept == end) return;
        for (const T& entry : std::span(kept + 1, end)) {
            if (!is_gone(entry)) *kept++ = entry;
        }
        header_.parts[T::kPart.number].size = static_cast<u32>(kept - entries.data());
    }
    /// For snapshots.
    void write_part(const PartType& type, ByteWriter& out) const;
    void read_part(const PartType& type, ByteReader& in);

    /// These two fail if the world is full, or the tile is not in the pack. This runs no `on_spawn`.
    PlayerId add_player(Tile at);
    NpcHandle add_npc(const NpcSpawn& spawn);
    bool has_room_for_npc() const { return header_.free_npc_slots > 0 || std::ssize(npcs()) < capacities().npcs; }
    /// Appends a slot exactly as it was saved.
    void restore_npc(const NpcState& npc);
    void remove_npc(NpcHandle handle);
    /// Puts every part that an NPC has back to its defaults.
    void reset_npc_parts(size_t slot);

    /// Input for the next tick that has room for it, which checks it.
    void submit(PlayerId id, const Action& action) {
        if (static_cast<u32>(id.value) >= players().size() || player(id).actions.full()) [[unlikely]]
            return put_off(id, action);
        player(id).actions.push_back(action);
    }
    /// Once a tick has taken the players' actions, this gives them those that waited longest.
    void admit_waiting_actions();

    /// The only ways to change a position.
    void move_player(PlayerId id, Tile to);
    void move_npc(size_t slot, Tile to);
    /// The only way to change an NPC's kind, and to send it away or bring it back.
    void change_npc(size_t slot, NpcId id, NpcMode mode);

    /// Moves NPCs unless someone is in the way. It is a view, which lasts until an NPC is added.
    class Stepper {
    public:
        explicit Stepper(World& world)
            : npcs_(world.npcs().data()), first_(world.mover_of_npc(0)), occupancy_(world.occupancy()) {}

        /// For one that is present, and a step that leads to a tile of the world.
        bool step_if_clear(size_t slot, PackedStep step) {
            NpcState& npc = npcs_[slot];
            const PackedPoint to = PackedPoint::of(npc.at).moved(step);
            if (npc.is_solid && !occupancy_.move_if_clear(first_ + slot, to)) return false;
            to.put_into(npc.at);
            return true;
        }
        bool step_if_clear(size_t slot, Point step) { return step_if_clear(slot, PackedStep::of(step)); }

        /// The same for several in turn. Each step is a PackedStep::sum.
        void step_if_clear(std::span<const u32> slots, const u32* steps) {
            const auto note = [npcs = npcs_](size_t slot, PackedPoint to) { to.put_into(npcs[slot].at); };
            for (size_t next = 0; next < slots.size(); ++next) {
                next += occupancy_.take_clear_steps(first_, slots.subspan(next), steps + next, note);
                if (next < slots.size()) step_if_clear(slots[next], PackedStep{steps[next]});
            }
        }

        /// One of size 1 cannot take a diagonal step past someone's corner, as it cannot past a wall's.
        bool would_cut_corner(size_t slot, Point step) {
            const NpcState& npc = npcs_[slot];
            if (npc.size != 1 || !npc.is_solid || step.x == 0 || step.y == 0) return false;
            return !occupancy_.is_clear(first_ + slot, {npc.at.x + step.x, npc.at.y}) ||
                   !occupancy_.is_clear(first_ + slot, {npc.at.x, npc.at.y + step.y});
        }

    private:
        NpcState* npcs_;
        size_t first_;
        Occupancy occupancy_;
    };

    /// Asks the processor for the memory that a tick starts with, while it works on something else.
    void prefetch() const;

    EventBus bus() { return {header_.bus, {header_.events, header_.event_room}}; }
    /// Those of the last tick, and how many more there was no room for.
    std::span<const Event> events() const { return {header_.events, header_.bus.count}; }
    size_t dropped_events() const { return header_.bus.dropped; }

private:
    struct PartPlace {
        std::byte* first = nullptr;
        u32 size = 0;
        u32 capacity = 0;
    };

    /// Its arrays lie in the block. They are pointers, since a tick looks up hundreds of them.
    struct Header {
        Rules rules;
        Capacities capacities;
        i64 ticks = 0;
        Random random;
        EventBus::State bus;
        u16 free_npc_slots = 0;
        u16 npc_end = 0;
        u16 variables_per_player = 0;
        u16 variables_per_npc = 0;
        u8 largest_mover = 1;
        Agenda agenda;
        u32 player_count = 0;
        u32 npc_count = 0;
        /// These two are 0 until there are more than a few movers.
        u32 chain_count = 0;
        u32 tally_count = 0;
        u32 event_room = 0;
        Player* players = nullptr;
        NpcState* npcs = nullptr;
        Occupancy::Link* chains = nullptr;
        Occupancy::Count* counts = nullptr;
        Occupancy::Entry* occupants = nullptr;
        /// They come last in the block.
        Event* events = nullptr;
        std::array<PartPlace, kMostParts> parts{};
    };

    template <class T>
    const PartPlace& place() const {
        return header_.parts[T::kPart.number];
    }

    size_t npc_route_count() const {
        return rules().wander_style == WanderStyle::client ? static_cast<size_t>(capacities().npcs) : 0;
    }
    std::span<NpcRoute> routes_behind_npcs() const {
        return {reinterpret_cast<NpcRoute*>(header_.npcs + capacities().npcs), npc_route_count()};
    }

    Occupancy occupancy() {
        return {{header_.chains, header_.chain_count},
                {header_.counts, header_.tally_count},
                {header_.occupants, mover_of_npc(npc_end())},
                header_.largest_mover};
    }
    size_t mover_of_npc(size_t slot) const { return static_cast<size_t>(capacities().players) + slot; }
    [[gnu::noinline]] void put_off(PlayerId id, const Action& action);
    /// Makes the arrays that point into that block point into its own.
    void take_places_from(const std::byte* block);
    void expect_loaded(Tile at) const;
    size_t append_npc_slot();
    void use_occupancy_tables();
    void raise_npc_end(size_t end);
    void take_on_stats(NpcState& npc) const;

    std::shared_ptr<const Pack> pack_;
    const Content* content_;
    const LandGraph* land_graph_ = nullptr;
    std::vector<std::byte> block_;
    LiveMap map_;
    Header header_;
};

}  // namespace rc
