// A saved snapshot is the magic, the version, the capacities, the state, and a checksum of all that.

#include "sim/world/snapshot.hpp"

#include <algorithm>

#include "libs/base/tagged.hpp"
#include "libs/codec/checksum.hpp"

namespace rc {
namespace {

struct State {
    Rules rules;
    i64 ticks = 0;
    Random random;
    std::vector<Player> players;
    std::vector<NpcState> npcs;
    /// One for each NPC, or none.
    std::vector<NpcRoute> npc_routes;

    static State of(const World& world) {
        const auto routes = world.npc_routes().first(std::min(world.npc_routes().size(), world.npcs().size()));
        return {world.rules(),
                world.ticks(),
                world.random(),
                {world.players().begin(), world.players().end()},
                {world.npcs().begin(), world.npcs().end()},
                {routes.begin(), routes.end()}};
    }

    RC_FIELDS(State, rules, ticks, random, players, npcs, npc_routes);
};

struct Snapshot {
    Capacities capacities;
    State state;

    RC_FIELDS(Snapshot, capacities, state);
};

void check(const Player& player) {
    const auto is_sound = [](const Goal& goal) { return goal.rotation < 4 && goal.shape <= Shape::floor_decor; };
    if (player.energy < 0 || player.energy > kMostEnergy) fail("a player's energy is {}", player.energy);
    if (!is_sound(player.goal) || !std::ranges::all_of(player.actions, is_sound, &Action::goal))
        fail("a player's goal is out of range");
}

Snapshot decode(ByteSpan bytes) {
    if (!text_of(bytes).starts_with(kSnapshotMagic)) fail("is not a snapshot");
    ByteReader in(bytes);
    const u64 checksum = in.take_last(8).read<8>();
    if (checksum != hash64(bytes.first(bytes.size() - 8))) fail("the snapshot is damaged: its checksum is wrong");
    in.read_bytes(kSnapshotMagic.size());
    if (const u32 version = in.read_u32(); version > kSnapshotVersion) {
        fail("the snapshot has format version {}, but this rc-tools reads up to version {}; upgrade rc-tools", version,
             kSnapshotVersion);
    }
    auto snapshot = from_tagged<Snapshot>(in.read_rest());
    const State& state = snapshot.state;
    if (state.ticks < 0 || state.ticks > INT64_MAX / 2) fail("the tick is {}", state.ticks);
    if (state.npc_routes.size() != (state.rules.wander_style == WanderStyle::client ? state.npcs.size() : 0))
        fail("the NPCs' routes do not fit the NPCs");
    if (std::ranges::count(state.npcs, 0, &NpcState::size) != 0) fail("an NPC has no size");
    for (const Player& player : state.players) check(player);
    return snapshot;
}

}  // namespace

u64 hash_of(const World& world) {
    return hash64(to_tagged(State::of(world)));
}

Bytes save_snapshot(const World& world) {
    ByteWriter out;
    out.write_bytes(bytes_of(kSnapshotMagic));
    out.write_u32(kSnapshotVersion);
    write_tagged(out, Snapshot{world.capacities(), State::of(world)});
    out.write_unsigned(8, static_cast<i64>(hash64(out.bytes())));
    return out.take();
}

World load_snapshot(std::shared_ptr<const Pack> pack, ByteSpan bytes) {
    const auto [capacities, state] = decode(bytes);
    World world(std::move(pack), {state.rules, capacities, state.random.state});
    world.set_ticks(state.ticks);
    for (const Player& player : state.players) world.player(world.add_player(player.at)) = player;
    for (const NpcState& npc : state.npcs) world.restore_npc(npc);
    std::ranges::copy(state.npc_routes, world.npc_routes().begin());
    return world;
}

i64 check_snapshot(ByteSpan bytes) {
    return decode(bytes).state.ticks;
}

}  // namespace rc
