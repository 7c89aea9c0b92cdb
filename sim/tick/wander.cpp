#include "sim/tick/wander.hpp"

#include "sim/route/route_finder.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/npc_combat.hpp"
#include "sim/tick/draws.hpp"
#include "sim/tick/dumb_steps.hpp"

namespace rc {
namespace {

constexpr int kFramesPerTick = 30;
constexpr int kClientChance = 10;
constexpr int kClientRange = 5;

Event wander_event(size_t slot, const NpcState& npc, Point destination) {
    return {
        .type = EventType::wander, .npc = {static_cast<u16>(slot), npc.generation}, .at = {destination, npc.at.level}};
}

/// The client rounds a real number, so the two ends of the range are half as likely as the rest.
int client_offset(Random& random) {
    return (random.below(4 * kClientRange) + 1) / 2 - kClientRange;
}

void roll_as_client(World& world, size_t slot, RouteFinder& routes) {
    NpcState& npc = world.npcs()[slot];
    NpcRoute& later = world.npc_routes()[slot];
    if (npc.destination == npc.at.point() && !later.empty()) {
        npc.destination = later.front();
        later.pop_front();
    }
    for (int frame = 0; frame < kFramesPerTick && npc.destination == npc.at.point(); ++frame) {
        if (!world.random().chance(kClientChance, 1000)) continue;
        const int dx = client_offset(world.random());
        const int dy = client_offset(world.random());
        const Point wanted = npc.at.moved(dx, dy).point();
        const Waypoints route = routes.find(world.map(), {npc.at, npc.size, Goal::tile(wanted)}).waypoints;
        if (route.empty()) continue;  // It is still idle, so the tick's other frames roll too.
        npc.destination = route.front();
        for (size_t i = 1; i < route.size() && !later.full(); ++i) later.push_back(route[i]);
        world.bus().emit(wander_event(slot, npc, wanted));
    }
}

/// NPCs take their turns in groups of so many slots.
constexpr size_t kGroup = DumbSteps::kMost;
using Slots = std::array<u16, kGroup>;

/// The same as if each rolled in turn, and a winner then took two more numbers for its tile.
void roll_as_server(World& world, std::span<const u16> rollers) {
    // The last two of the draws can only be for a tile.
    constexpr size_t kRolls = Draws::kCount - 2;
    NpcState* npcs = world.npcs().data();
    Draws draws;    // NOLINT(*-member-init)
    Slots winners;  // NOLINT(*-member-init)
    u16* next_winner = winners.data();
    for (size_t next = 0; next < rollers.size();) {
        draws.fill(world.random(), world.rules().wander_chance, 1000);
        const std::span<const u16> left = rollers.subspan(next);
        // The draws that went to tiles so far, and where the last of them ends.
        size_t spent = 0;
        size_t end = 0;
        for (u64 wins = draws.wins & ((u64{1} << kRolls) - 1); wins != 0;
             wins &= (wins & -wins) * ~u64{7}, spent += 2) {
            const size_t place = static_cast<u32>(std::countr_zero(wins));
            if (place - spent >= left.size()) break;
            const u16 slot = left[place - spent];
            NpcState& npc = npcs[slot];
            const int range = npc.wander_range;
            npc.destination = {npc.home.x + draws.between(place + 1, -range, range),
                               npc.home.y + draws.between(place + 2, -range, range)};
            *next_winner++ = slot;
            end = place + 3;
        }
        const size_t rolled = std::min(std::max(end, kRolls) - spent, left.size());
        next += rolled;
        world.random() = skipped(world.random(), rolled + spent);
    }
    world.bus().emit_each(std::span(winners.data(), next_winner),
                          [&](u16 slot) { return wander_event(slot, npcs[slot], npcs[slot].destination); });
}

[[gnu::noinline, gnu::flatten]] void take_steps(World& world, const DumbSteps& chosen) {
    World::Stepper(world).step_if_clear(std::span(chosen.slots).first(chosen.count), chosen.steps.data());
    NpcState* npcs = world.npcs().data();
    const std::span<const u32> stuck = std::span(chosen.stuck).first(chosen.stuck_count);
    for (const u32 slot : stuck) npcs[slot].destination = npcs[slot].at.point();
    if (world.npc_routes().empty()) return;
    for (const u32 slot : stuck) world.npc_routes()[slot].clear();
}

/// Neither a roll nor a step can be predicted, so each is done for many NPCs at once, with hardly a branch. The result
/// is that of one turn after another, since rolls do not depend on steps.
void take_turns(Game& game, std::span<const u16> wanderers, std::span<const u16> rollers) {
    World& world = game.world;
    if (world.rules().wander_style == WanderStyle::server) {
        roll_as_server(world, rollers);
    } else {
        for (const u16 slot : rollers) roll_as_client(world, slot, game.routes);
    }
    DumbSteps chosen;  // NOLINT(*-member-init)
    chosen.choose(world.map(), world.npcs().data(), wanderers);
    take_steps(world, chosen);
}

/// Its mode, its `hunt_range` and `is_affected` are all 0, which one look at their word tells.
bool just_wanders(const NpcState& npc) {
    constexpr size_t kFirst = offsetof(NpcState, mode);
    constexpr auto kByteAt = [](size_t offset) { return u64{UINT8_MAX} << 8 * (offset - kFirst); };
    constexpr u64 kThree =
        kByteAt(kFirst) | kByteAt(offsetof(NpcState, hunt_range)) | kByteAt(offsetof(NpcState, is_affected));
    u64 word = 0;
    std::memcpy(&word, reinterpret_cast<const char*>(&npc) + kFirst, sizeof word);
    return npc.id && (word & kThree) == 0;
}

/// Whether it is to wander in this tick. It may find someone to fight instead.
bool wanders(Game& game, size_t slot) {
    World& world = game.world;
    const NpcState& npc = world.npcs()[slot];
    if (npc.hunt_range != 0) hunt(game, slot);
    return npc.mode == NpcMode::wandering && !stands_still(npc) &&
           !(npc.is_affected && is_frozen(world, Actor::of(world.handle_of(slot))));
}

void take_group_turns(Game& game, size_t first, size_t end) {
    const NpcState* npcs = game.world.npcs().data();
    Slots wanderers;  // NOLINT(*-member-init): both are filled as they are used.
    Slots rollers;    // NOLINT(*-member-init)
    size_t waiting = 0;
    size_t rolling = 0;
    const auto let_them_go = [&] {
        if (waiting > 0) take_turns(game, {wanderers.data(), waiting}, {rollers.data(), rolling});
        waiting = rolling = 0;
    };
    const auto add = [&](size_t slot) {
        wanderers[waiting++] = rollers[rolling] = static_cast<u16>(slot);
        rolling += npcs[slot].wander_range != 0 ? 1 : 0;
    };
    for (size_t slot = first; slot < end; ++slot) {
        // Most come in long runs, and a loop without calls keeps its values in registers.
#pragma GCC unroll 4
        for (; slot < end; ++slot) {
            if (!just_wanders(npcs[slot])) break;
            add(slot);
        }
        if (slot == end || !npcs[slot].id) continue;
        const NpcState& npc = npcs[slot];
        if (npc.mode == NpcMode::wandering && wanders(game, slot)) {
            add(slot);
        } else if (npc.mode == NpcMode::fighting || npc.mode == NpcMode::retreating) {
            let_them_go();
            pursue(game, slot);
        }
    }
    let_them_go();
}

}  // namespace

void take_turns_among_wanderers(Game& game, size_t first, size_t end) {
    for (; first < end; first += kGroup) take_group_turns(game, first, std::min(first + kGroup, end));
}

}  // namespace rc
