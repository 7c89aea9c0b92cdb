#include "sim/world/world.hpp"

#include <algorithm>
#include <bit>

#include "formats/pack/pack.hpp"
#include "formats/rules/content.hpp"
#include "libs/base/byte_reader.hpp"
#include "sim/world/script_state.hpp"

namespace rc {
namespace {

/// A refusal or a teleport for each action, one for the surplus, and what a move can cause.
constexpr size_t kEventsPerPlayer = Player::kActionsPerTick + 3;

/// With subsystems: a death drops all that a player has, and a few dozen NPCs fight at a time.
constexpr size_t kMoreEventsPerPlayer = 96;
constexpr size_t kMoreEventsPerNpc = 6;
constexpr size_t kFightingNpcs = 32;

size_t room_for_events(const WorldConfig& config) {
    if (config.capacities.events != 0) return static_cast<size_t>(config.capacities.events);
    const auto players = static_cast<size_t>(config.capacities.players);
    const auto npcs = static_cast<size_t>(config.capacities.npcs);
    const size_t more = players * kMoreEventsPerPlayer + std::min(npcs, kFightingNpcs * players) * kMoreEventsPerNpc;
    return players * kEventsPerPlayer + npcs + (config.rules.subsystems.bits != 0 ? more : 0);
}

const Content& content_for(const Pack& pack, const Rules& rules) {
    static const Content kEmpty;
    return rules.subsystems.bits != 0 ? pack.content() : kEmpty;
}

bool stands_in_the_way(const NpcState& npc) {
    return npc.is_present() && npc.is_solid;
}

void check_config(const WorldConfig& config) {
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
    constexpr int kMostEntries = 1 << 20;
    for (const i32 entries : {room.hits, room.timers, room.ground_items, room.bank_entries, room.loc_changes,
                              room.stock_changes, room.waiting_actions}) {
        if (entries < 0 || entries > kMostEntries)
            fail("a world's lists hold up to {} entries each, not {}", kMostEntries, entries);
    }
}

}  // namespace

World::World(std::shared_ptr<const Pack> pack, const WorldConfig& config)
    : pack_(std::move(pack)),
      content_(&content_for(*pack_, config.rules)),
      map_(pack_->collision()),
      header_{.rules = config.rules, .capacities = config.capacities, .random = {config.seed}} {
    check_config(config);
    if (config.rules.subsystems.bits != 0) land_graph_ = &pack_->land_graph();
    const auto players = static_cast<size_t>(config.capacities.players);
    const auto npcs = static_cast<size_t>(config.capacities.npcs);
    header_.event_room = static_cast<u32>(room_for_events(config));
    // The first round only finds the size of the block.
    const auto lay_out_all = [&] {
        size_t size = 0;
        const auto take = [&](size_t count, size_t entry_size) {
            // A type's alignment divides its size.
            const size_t alignment = entry_size % 8 != 0 ? 4 : 8;
            const size_t first = (size + alignment - 1) / alignment * alignment;
            size = first + count * entry_size;
            return block_.empty() ? nullptr : block_.data() + first;
        };
        const auto lay_out = [&]<class T>(T*& first, size_t capacity) {
            static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
            first = reinterpret_cast<T*>(take(capacity, sizeof(T)));
        };
        lay_out(header_.players, players);
        lay_out(header_.npcs, npcs);
        take(npc_route_count(), sizeof(NpcRoute));
        lay_out(header_.chains, Occupancy::chains_for(players + npcs));
        lay_out(header_.counts, Occupancy::counts_for(players + npcs));
        lay_out(header_.occupants, players + npcs);
        for (const PartType& type : part_types()) {
            size_t count = type.count(config, *content_);
            if (type.key.extent == Extent::per_player) count *= players;
            if (type.key.extent == Extent::per_npc) count *= npcs;
            header_.parts[type.key.number] = {take(count, type.entry_size),
                                              static_cast<u32>(type.key.extent == Extent::list ? 0 : count),
                                              static_cast<u32>(count)};
        }
        lay_out(header_.events, header_.event_room);
        return size;
    };
    const size_t size = lay_out_all();
    if (size > INT32_MAX) fail("a world of these capacities would take {} bytes, which is too many", size);
    block_.resize(size);
    lay_out_all();
    header_.variables_per_player = static_cast<u16>(content_->variable_count(Scope::player));
    header_.variables_per_npc = static_cast<u16>(content_->variable_count(Scope::npc));
    if (players > Occupancy::kFew) use_occupancy_tables();
    for (const PartType& type : part_types()) {
        const PartPlace& at = header_.parts[type.key.number];
        type.reset(at.first, at.size);
    }
}

World::World(const World& other) : content_(other.content_), map_(other.map_) {
    *this = other;
}

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    block_.resize(other.block_.size());
    pack_ = other.pack_;
    header_ = other.header_;
    content_ = other.content_;
    land_graph_ = other.land_graph_;
    map_ = other.map_;
    if (block_.empty()) return *this;
    // The room for events and in lists is most of a small world, and mostly unused.
    constexpr size_t kWorthSkipping = 256;
    const std::byte* const theirs = other.block_.data();
    const std::byte* first = theirs;
    const auto copy_up_to = [&](const std::byte* end) { std::copy(first, end, block_.data() + (first - theirs)); };
    for (const PartType& type : part_types()) {
        const PartPlace& at = other.header_.parts[type.key.number];
        if ((at.capacity - at.size) * type.entry_size < kWorthSkipping) continue;
        copy_up_to(at.first + at.size * type.entry_size);
        first = at.first + at.capacity * type.entry_size;
    }
    copy_up_to(std::to_address(std::as_bytes(other.events()).end()));
    take_places_from(theirs);
    note_patches();
    return *this;
}

void World::take_places_from(const std::byte* block) {
    const auto take = [&]<class T>(T*& first) {
        if (first != nullptr)
            first = reinterpret_cast<T*>(block_.data() + (reinterpret_cast<std::byte*>(first) - block));
    };
    const auto take_all = [&](auto&... arrays) { (take(arrays), ...); };
    take_all(header_.players, header_.npcs, header_.chains, header_.counts, header_.occupants, header_.events);
    for (PartPlace& part : header_.parts) take(part.first);
}

void World::prefetch() const {
    constexpr size_t kCacheLine = 64;
    constexpr size_t kMostBytes = 1536;
    const auto* own = reinterpret_cast<const char*>(this);
    for (size_t at = 0; at < sizeof(World); at += kCacheLine) __builtin_prefetch(own + at);
    for (size_t at = 0; at < std::min(block_.size(), kMostBytes); at += kCacheLine) __builtin_prefetch(&block_[at]);
}

void World::write_part(const PartType& type, ByteWriter& out) const {
    const PartPlace& at = header_.parts[type.key.number];
    type.write(out, at.first, at.size);
}

void World::read_part(const PartType& type, ByteReader& in) {
    PartPlace& at = header_.parts[type.key.number];
    const size_t count = type.read(in, at.first, at.capacity);
    if (type.key.extent == Extent::list) at.size = static_cast<u32>(count);
    in.expect_done();
    agenda() = {};
    note_patches();
}

void World::note_patches() {
    if (all<MapOverlay>().empty()) return;
    const std::span<const ExtraPatch> more = all<ExtraPatch>();
    map_ = {map_.fixed(),
            &all<MapOverlay>().front().overlay,
            {reinterpret_cast<const CollisionPatch*>(more.data()), more.size()}};
}

void World::reset_npc_parts(size_t slot) {
    for (const PartType& type : part_types()) {
        const PartPlace& at = header_.parts[type.key.number];
        if (type.key.extent != Extent::per_npc || at.size == 0) continue;
        const size_t each = at.size / static_cast<u32>(capacities().npcs);
        type.reset(at.first + slot * each * type.entry_size, each);
    }
}

void World::take_on_stats(NpcState& npc) const {
    npc.stats_place = content_->place_of(npc.id);
    const NpcStats* stats = has(Subsystem::combat) ? content_->find(npc.id) : nullptr;
    npc.is_solid = stats == nullptr || stats->solid;
    const bool hunts = stats != nullptr && stats->aggression != Aggression::none && !stats->attacks.empty();
    npc.hunt_range = hunts ? stats->hunt_range : 0;
}

void World::change_npc(size_t slot, NpcId id, NpcMode mode) {
    NpcState& npc = npcs()[slot];
    if (stands_in_the_way(npc)) occupancy().remove(mover_of_npc(slot));
    if (const NpcStats* stats = id != npc.id ? content_->find(id) : nullptr) npc.size = stats->size;
    npc.id = id;
    npc.mode = mode;
    take_on_stats(npc);
    if (stands_in_the_way(npc)) occupancy().add(mover_of_npc(slot), npc.at, npc.size);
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
    const size_t number = header_.player_count++;
    players()[number] = {.at = at, .healing_since = now(), .restoring_since = now()};
    if (pack().manifest().start.level < 0 && has(Subsystem::combat)) players()[number].home = at;
    occupancy().add(number, at, 1);
    agenda() = {};
    return PlayerId(static_cast<i32>(number));
}

size_t World::append_npc_slot() {
    if (std::ssize(npcs()) == capacities().npcs) fail("the world has room for only {} NPCs", capacities().npcs);
    const size_t slot = header_.npc_count++;
    npcs()[slot] = {};
    return slot;
}

void World::use_occupancy_tables() {
    const size_t movers = mover_of_npc(static_cast<size_t>(capacities().npcs));
    header_.chain_count = static_cast<u32>(Occupancy::chains_for(movers));
    header_.tally_count = static_cast<u32>(Occupancy::counts_for(movers));
    occupancy().index_all();
}

void World::raise_npc_end(size_t end) {
    header_.npc_end = std::max(header_.npc_end, static_cast<u16>(end));
    if (header_.chain_count == 0 && mover_of_npc(end) > Occupancy::kFew) use_occupancy_tables();
}

NpcHandle World::add_npc(const NpcSpawn& spawn) {
    expect_loaded(spawn.at);
    if (!spawn.npc || spawn.size == 0) fail("an NPC needs an id and a size");
    size_t slot = 0;
    if (header_.free_npc_slots == 0) {
        slot = append_npc_slot();
    } else {
        while (npcs()[slot].id) ++slot;
        --header_.free_npc_slots;
    }
    raise_npc_end(slot + 1);
    const auto generation = static_cast<u16>(npcs()[slot].generation % NpcHandle::kMostGeneration + 1);
    npcs()[slot] = {spawn.npc, generation, spawn.at, spawn.size, spawn.wander, spawn.at.point(), spawn.at.point()};
    take_on_stats(npcs()[slot]);
    if (npcs()[slot].is_solid) occupancy().add(mover_of_npc(slot), spawn.at, spawn.size);
    return handle_of(slot);
}

void World::restore_npc(const NpcState& npc) {
    if (npc.id) expect_loaded(npc.at);
    const size_t slot = append_npc_slot();
    npcs()[slot] = npc;
    npcs()[slot].stats_place = content_->place_of(npc.id);
    if (npc.id) raise_npc_end(slot + 1);
    if (stands_in_the_way(npc)) occupancy().add(mover_of_npc(slot), npc.at, npc.size);
    if (!npc.id) ++header_.free_npc_slots;
}

void World::remove_npc(NpcHandle handle) {
    if (find(handle) == nullptr) return;
    if (stands_in_the_way(npcs()[handle.slot])) occupancy().remove(mover_of_npc(handle.slot));
    reset_npc_parts(handle.slot);
    npcs()[handle.slot] = {.generation = handle.generation};
    if (!npc_routes().empty()) npc_routes()[handle.slot].clear();
    while (npc_end() > 0 && !npcs()[npc_end() - 1].id) --header_.npc_end;
    ++header_.free_npc_slots;
}

void World::put_off(PlayerId id, const Action& action) {
    if (!id || id.value >= std::ssize(players())) fail("there is no player {}", id.value);
    if (append(WaitingAction{id, action}) == nullptr && player(id).surplus_actions < UINT8_MAX)
        ++player(id).surplus_actions;
}

void World::admit_waiting_actions() {
    erase_if<WaitingAction>([&](const WaitingAction& waiting) {
        auto& actions = player(waiting.player).actions;
        const bool has_room = !actions.full();
        if (has_room) actions.push_back(waiting.action);
        return has_room;
    });
}

void World::move_player(PlayerId id, Tile to) {
    occupancy().move(static_cast<size_t>(id.value), to);
    player(id).at = to;
    agenda().wake(Chore::tracking);
}

void World::move_npc(size_t slot, Tile to) {
    if (stands_in_the_way(npcs()[slot])) occupancy().move(mover_of_npc(slot), to);
    npcs()[slot].at = to;
}

}  // namespace rc
