#include "sim/world/world.hpp"

#include <algorithm>
#include <bit>

namespace rc {
namespace {

/// A refusal or a teleport for each action, one for the surplus, and what a move can cause.
constexpr size_t kEventsPerPlayer = decltype(Player::actions)::max_size() + 3;

void check(const WorldConfig& config) {
    constexpr int kMostEvents = 1 << 24;
    config.rules.subsystems.check();
    if (config.rules.wander_chance < 0 || config.rules.wander_chance > 1000)
        fail("the wander chance must be from 0 to 1000");
    const Capacities& room = config.capacities;
    if (room.players < 0 || room.npcs < 0 || i64{room.players} + room.npcs > Capacities::kMostMovers) {
        fail("a world holds up to {} players and NPCs, not {} and {}", Capacities::kMostMovers, room.players,
             room.npcs);
    }
    if (room.events < 0 || room.events > kMostEvents)
        fail("a world holds up to {} events, not {}", kMostEvents, room.events);
}

}  // namespace

World::World(std::shared_ptr<const Pack> pack, const WorldConfig& config)
    : pack_(std::move(pack)), map_(&pack_->collision()) {
    check(config);
    const auto players = static_cast<size_t>(config.capacities.players);
    const auto npcs = static_cast<size_t>(config.capacities.npcs);
    const auto events = static_cast<size_t>(config.capacities.events);
    Header start{.rules = config.rules, .capacities = config.capacities, .random = {config.seed}};
    size_t size = sizeof(Header);
    const auto lay_out = [&]<class T>(Array<T>& array, size_t capacity) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
        array = {static_cast<u32>(size), static_cast<u32>(capacity)};
        size += (capacity * sizeof(T) + 7) / 8 * 8;
    };
    lay_out(start.players, players);
    lay_out(start.npcs, npcs);
    lay_out(start.npc_routes, config.rules.wander_style == WanderStyle::client ? npcs : 0);
    lay_out(start.chains, std::bit_ceil((players + npcs) * 2));
    lay_out(start.occupants, players + npcs);
    lay_out(start.events, events != 0 ? events : players * kEventsPerPlayer + npcs);
    start.players.size = start.npcs.size = 0;
    block_.resize(size);
    header() = start;
}

const NpcState* World::find(NpcHandle handle) const {
    const NpcState* npc = handle.slot < npcs().size() ? &npcs()[handle.slot] : nullptr;
    return npc != nullptr && npc->id && npc->generation == handle.generation ? npc : nullptr;
}

void World::expect_loaded(Tile at) const {
    if (map().is_loaded(at)) return;
    if (!at.in_world()) fail("tile {} is outside the world", to_string(at));
    fail("tile {} is on square {}, which {} does not have", to_string(at), to_string(SquareId::of(at.point())),
         pack().file().name());
}

PlayerId World::add_player(Tile at) {
    expect_loaded(at);
    if (std::ssize(players()) == capacities().players)
        fail("the world has room for only {} players", capacities().players);
    const size_t number = header().players.size++;
    players()[number] = {.at = at};
    occupancy().add(number, at, 1);
    return PlayerId(static_cast<i32>(number));
}

size_t World::append_npc_slot() {
    if (std::ssize(npcs()) == capacities().npcs) fail("the world has room for only {} NPCs", capacities().npcs);
    const size_t slot = header().npcs.size++;
    npcs()[slot] = {};
    return slot;
}

NpcHandle World::add_npc(const NpcSpawn& spawn) {
    expect_loaded(spawn.at);
    if (!spawn.npc || spawn.size == 0) fail("an NPC needs an id and a size");
    size_t slot = 0;
    if (header().free_npc_slots == 0) {
        slot = append_npc_slot();
    } else {
        while (npcs()[slot].id) ++slot;
        --header().free_npc_slots;
    }
    const auto generation = static_cast<u16>(npcs()[slot].generation % 0xFFFF + 1);
    npcs()[slot] = {spawn.npc, generation, spawn.at, spawn.size, spawn.wander, spawn.at.point(), spawn.at.point()};
    occupancy().add(mover_of_npc(slot), spawn.at, spawn.size);
    return handle_of(slot);
}

void World::restore_npc(const NpcState& npc) {
    if (npc.id) expect_loaded(npc.at);
    const size_t slot = append_npc_slot();
    npcs()[slot] = npc;
    if (npc.id) {
        occupancy().add(mover_of_npc(slot), npc.at, npc.size);
    } else {
        ++header().free_npc_slots;
    }
}

void World::remove_npc(NpcHandle handle) {
    if (find(handle) == nullptr) return;
    occupancy().remove(mover_of_npc(handle.slot));
    npcs()[handle.slot] = {.generation = handle.generation};
    if (!npc_routes().empty()) npc_routes()[handle.slot].clear();
    ++header().free_npc_slots;
}

void World::submit(PlayerId id, const Action& action) {
    if (!id || id.value >= std::ssize(players())) fail("there is no player {}", id.value);
    Player& actor = player(id);
    if (!actor.actions.full()) {
        actor.actions.push_back(action);
    } else if (actor.surplus_actions < UINT8_MAX) {
        ++actor.surplus_actions;
    }
}

void World::move_player(PlayerId id, Tile to) {
    occupancy().move(static_cast<size_t>(id.value), to);
    player(id).at = to;
}

void World::move_npc(size_t slot, Tile to) {
    occupancy().move(mover_of_npc(slot), to);
    npcs()[slot].at = to;
}

}  // namespace rc
