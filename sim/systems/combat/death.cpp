#include "sim/systems/combat/death.hpp"

#include "formats/pack/pack.hpp"
#include "sim/script/frames.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/wilderness.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/world/encounter_state.hpp"

namespace rc {
namespace {

constexpr int kKeptItems = 3;
/// An hour.
constexpr int kDeathPileTicks = 6000;
constexpr int kRecoveryTicks = 100;
constexpr int kSpecialTicks = 50;
constexpr int kSpecialStep = 100;
constexpr SeqId kPlayerDeathSeq(836);

PlayerId top_damager(const NpcFighter& fighter) {
    const auto most = std::max_element(fighter.shares.begin(), fighter.shares.end(),
                                       [](auto one, auto other) { return one.damage < other.damage; });
    return most != fighter.shares.end() ? PlayerId(most->player) : PlayerId();
}

/// What was on its way to one who died does not hit the one who comes back.
void forget(World& world, Actor actor) {
    for (PendingHit& hit : world.all<PendingHit>()) {
        if (hit.target == actor) hit.target = {};
    }
}

/// The most valuable few stay, in the inventory, and the rest falls to the ground.
void lose_items(World& world, PlayerId id, int kept, PlayerId heir) {
    std::array<ItemStack, Inventory::kSlots + kSlotCount + Inventory::kPouchSlots> all;
    const Inventory& inventory = world.part<Inventory>(id);
    const Equipment& equipment = world.part<Equipment>(id);
    auto next = std::copy(inventory.slots.begin(), inventory.slots.end(), all.begin());
    next = std::copy(equipment.worn.begin(), equipment.worn.end(), next);
    std::copy(inventory.pouch.begin(), inventory.pouch.end(), next);
    world.edit<Inventory>(id) = {};
    if (world.has(Subsystem::equipment)) world.edit<Equipment>(id) = {};
    const auto value = [&](ItemStack stack) {
        const ItemStats* stats = world.content().find(stack.item);
        return stats != nullptr && stack.count > 0 ? stats->value : INT32_MIN;
    };
    for (; kept > 0; --kept) {
        ItemStack& best =
            *std::max_element(all.begin(), all.end(), [&](auto one, auto other) { return value(one) < value(other); });
        if (value(best) != INT32_MIN) best.count -= add_item(world, id, {best.item});
    }
    for (const ItemStack& stack : all) {
        if (stack.item && stack.count > 0) let_fall(world, stack, world.player(id).at, heir, kDeathPileTicks);
    }
    world.has(Subsystem::equipment) ? refresh_equipment(world, id) : weigh(world, id);
}

void bring_back(World& world, PlayerId id) {
    const Actor self = Actor::of(id);
    int kept = is_skulled(world, id) ? 0 : kKeptItems;
    for_each_prayer(world.content(), world.part<Prayers>(id).active,
                    [&](PrayerId /*which*/, const Prayer& prayer) { kept += prayer.keeps_items; });
    if (world.has(Subsystem::loot)) lose_items(world, id, kept, heir_of(world, id));
    restore_after_death(world, id);
    const Player& player = world.player(id);
    teleport(world, self, player.home.level >= 0 ? player.home : world.pack().manifest().start);
    announce(world, EventType::spawned, self);
}

void finish_dying(Game& game, size_t slot) {
    World& world = game.world;
    const Actor self = Actor::of(world.handle_of(slot));
    NpcFighter& fighter = world.all<NpcFighter>()[slot];
    drop_loot(game, self, top_damager(fighter));
    const NpcState& npc = world.npcs()[slot];
    if (!npc.respawns) return despawn_npc(world, self);
    announce(world, EventType::despawned, self, npc.id.value);
    world.change_npc(slot, fighter.original ? fighter.original : npc.id, NpcMode::away);
    fighter.fighter.dead_until = world.after(stats_of(world, npc).respawn);
    forget(world, self);
}

void respawn(Game& game, size_t slot) {
    World& world = game.world;
    NpcState& npc = world.npcs()[slot];
    world.reset_npc_parts(slot);
    world.move_npc(slot, {npc.home, npc.at.level});
    npc.destination = npc.home;
    npc.is_affected = false;
    world.change_npc(slot, npc.id, NpcMode::wandering);
    greet_npc(game, Actor::of(world.handle_of(slot)));
}

void recover(World& world, size_t slot) {
    NpcState& npc = world.npcs()[slot];
    NpcFighter& fighter = world.all<NpcFighter>()[slot];
    if (!stats_of(world, npc).regenerates) return;
    const auto toward_zero = [](auto& value) { value -= (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); };
    toward_zero(fighter.damage);
    for (size_t skill = 0; skill < fighter.changes.size(); ++skill) {
        if (static_cast<Skill>(skill) != Skill::hitpoints) toward_zero(fighter.changes[skill]);
    }
    const Fighter& state = fighter.fighter;
    if (fighter.damage != 0 || fighter.has_changed_levels() || state.is_afflicted() ||
        world.now() < std::max(state.frozen_until, state.stunned_until))
        return;
    fighter.shares.clear();
    npc.is_affected = false;
}

/// The clock stands still at full energy. Gear with a shorter period keeps what is left of the wait, if that is shorter
/// still; taking it off starts the clock anew.
void charge_special(World& world, PlayerId id) {
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    u8 of_gear = 0;
    for_each_effect(world.content(), effects_of(world, id), [&](const GearEffect& effect) {
        of_gear = effect.special_ticks != 0 ? effect.special_ticks : of_gear;
    });
    const int period = of_gear != 0 ? of_gear : kSpecialTicks;
    const int before = fighter.special_ticks != 0 ? fighter.special_ticks : kSpecialTicks;
    int clock = period > before ? 0 : std::max(fighter.special_clock - (before - period), 0);
    if (++clock >= period) {
        fighter.special_energy = static_cast<i16>(std::min(fighter.special_energy + kSpecialStep, kMostSpecialEnergy));
        clock = 0;
    }
    fighter.special_clock = static_cast<u8>(fighter.special_energy < kMostSpecialEnergy ? clock : 0);
    fighter.special_ticks = of_gear;
}

void suffer(Game& game, Actor actor, Fighter& fighter) {
    if (const auto hit = take_poison_hit(game.world, actor, fighter)) land_hit(game, *hit);
    if (const auto hit = take_burn_hit(actor, fighter)) land_hit(game, *hit);
}

void run_npc_timers(Game& game) {
    World& world = game.world;
    const i32 since_recovery = (world.now() + 1) % kRecoveryTicks;
    const bool recovers = since_recovery == 0;
    const NpcState* npcs = world.npcs().data();
    NpcFighter* fighters = world.all<NpcFighter>().data();
    world.agenda().put_off(Chore::npc_timers);
    world.agenda().wake(Chore::npc_timers, world.after(kRecoveryTicks - since_recovery));
    for (size_t slot = 0; slot < world.npc_end(); ++slot) {
        const NpcState& npc = npcs[slot];
        if (!npc.is_affected || !npc.id) continue;
        Fighter& fighter = fighters[slot].fighter;
        if (npc.mode < NpcMode::dying) {
            if (recovers) recover(world, slot);
            if (fighter.is_afflicted()) suffer(game, Actor::of(world.handle_of(slot)), fighter);
        } else if (world.now() >= fighter.dead_until) {
            npc.mode == NpcMode::dying ? finish_dying(game, slot) : respawn(game, slot);
        }
        if (npc.mode >= NpcMode::dying) world.agenda().wake(Chore::npc_timers, fighter.dead_until);
        if (fighter.is_afflicted()) world.agenda().wake(Chore::npc_timers);
    }
}

}  // namespace

void restore_after_death(World& world, PlayerId id) {
    stop_prayers(world, id);
    PlayerFighter& fighter = world.edit<PlayerFighter>(id);
    fighter = {.option = fighter.option,
               .retaliates = fighter.retaliates,
               .task = fighter.task,
               .spellbook = fighter.spellbook};
    Player& player = world.player(id);
    player.levels = player.base_levels;
    player.energy = kMostEnergy;
    player.stamina_until = 0;
    player.healing_since = player.restoring_since = world.now() + 1;
    world.agenda() = {};
    forget(world, Actor::of(id));
}

Actor spawn_npc(Game& game, NpcId id, Tile at, int wander_range) {
    World& world = game.world;
    const NpcStats* stats = game.content.find(id);
    if (stats == nullptr || !world.has_room_for_npc() || !world.map().is_loaded(at)) {
        report_overflow(world, Overflow::npcs);
        return {};
    }
    const NpcHandle handle = world.add_npc({id, at, static_cast<u8>(std::clamp(wander_range, 0, 63)), stats->size});
    world.npcs()[handle.slot].respawns = false;
    greet_npc(game, Actor::of(handle));
    return Actor::of(handle);
}

void greet_npc(Game& game, Actor npc) {
    const NpcState& state = *npc_of(game.world, npc);
    announce(game.world, EventType::spawned, npc, state.id.value);
    run(game, stats_of(game.world, state).on_spawn, npc);
}

void despawn_npc(World& world, Actor npc) {
    const NpcState* state = npc_of(world, npc);
    if (state == nullptr) return;
    announce(world, EventType::despawned, npc, state->id.value);
    world.remove_npc(npc.npc());
    end_scripts_of(world, npc);
}

void transform_npc(World& world, Actor npc, NpcId id) {
    const NpcState* state = npc_of(world, npc);
    if (state == nullptr || world.content().find(id) == nullptr) return;
    const size_t slot = npc.npc().slot;
    if (world.has(Subsystem::combat) && !world.all<NpcFighter>()[slot].original)
        world.all<NpcFighter>()[slot].original = state->id;
    world.change_npc(slot, id, state->mode);
    announce(world, EventType::transformed, npc, id.value);
}

[[gnu::noinline]] void start_dying(Game& game, Actor victim, Actor killer) {
    World& world = game.world;
    Event event = event_about(world, EventType::died, victim);
    event.other = killer;
    if (Player* player = player_of(world, victim)) {
        stop_player(*player);
        fighter_of(world, victim)->dead_until = world.after(kPlayerDeathTicks);
        world.bus().emit(event);
        announce(world, EventType::animation, victim, kPlayerDeathSeq.value);
        for_each_prayer(game.content, world.part<Prayers>(victim.player()).active,
                        [&](PrayerId /*which*/, const Prayer& prayer) { run(game, prayer.on_death, victim, killer); });
        return;
    }
    const NpcStats& dying = stats_of(world, *npc_of(world, victim));
    run(game, dying.on_death, victim, killer);
    for (const u32 rule : dying.rules) run(game, game.content.npc_rules[rule].on_death, victim, killer);
    NpcState* npc = npc_of(world, victim);
    if (npc == nullptr || level_of(world, victim, Skill::hitpoints) > 0) return;
    const NpcStats& stats = stats_of(world, *npc);
    NpcFighter& fighter = world.all<NpcFighter>()[victim.npc().slot];
    npc->mode = NpcMode::dying;
    end_scripts_of(world, victim);
    world.agenda().wake(Chore::npc_timers);
    npc->destination = npc->at.point();
    fighter.target = {};
    // It first ends a step that it has begun.
    const int arrival = fighter.stepped_at == world.now() ? 2 : static_cast<int>(fighter.stepped_at == world.now() - 1);
    fighter.fighter.dead_until = world.after(stats.death_ticks + arrival);
    if (const PlayerId owner = top_damager(fighter)) event.other = Actor::of(owner);
    event.id = npc->id.value;
    world.bus().emit(event);
    if (stats.death_animation) announce(world, EventType::animation, victim, stats.death_animation.value);
}

void run_combat_timers(Game& game) {
    World& world = game.world;
    const i32 now = world.now();
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        PlayerFighter& player = world.edit<PlayerFighter>(id);
        if (player.special_energy < kMostSpecialEnergy || player.special_clock != 0) charge_special(world, id);
        if (player.frozen_by) end_distant_freeze(world, id);
        if (world.player(id).is_alive()) {
            if (player.fighter.is_afflicted()) suffer(game, Actor::of(id), player.fighter);
        } else if (now >= player.fighter.dead_until && !world.part<EncounterState>(PlayerId(0)).is_on) {
            bring_back(world, id);
        }
    }
    if (world.is_due(Chore::npc_timers)) run_npc_timers(game);
}

}  // namespace rc
