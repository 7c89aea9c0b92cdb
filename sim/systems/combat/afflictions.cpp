#include "sim/systems/combat/afflictions.hpp"

#include "sim/systems/equipment/equipment.hpp"

namespace rc {
namespace {

void note_affliction(World& world, Actor actor) {
    NpcState* npc = npc_of(world, actor);
    if (npc == nullptr) return;
    npc->is_affected = true;
    world.agenda().wake(Chore::npc_timers);
}

constexpr int kThawTicks = 5;
constexpr int kFreezeRange = 12;
constexpr int kPoisonTicks = 30;
constexpr int kHitsPerPoint = 5;
constexpr int kMostPoison = 50;
constexpr int kFirstVenom = 6;
constexpr int kMostVenom = 20;
constexpr int kBurnTicks = 4;

/// Null for the dead too.
Fighter* living_fighter(World& world, Actor actor) {
    return is_alive(world, actor) ? fighter_of(world, actor) : nullptr;
}

void start_poison_clock(World& world, Actor actor, Fighter& fighter, Splat kind) {
    if (fighter.poison == 0 && fighter.venom == 0) fighter.next_poison = world.after(kPoisonTicks);
    note_affliction(world, actor);
    announce(world, EventType::poisoned, actor, static_cast<i32>(kind));
}

u8 severity_of(int damage) {
    return static_cast<u8>(std::clamp(damage, 0, kMostPoison) * kHitsPerPoint);
}

}  // namespace

bool is_frozen(const World& world, Actor actor) {
    const Fighter* fighter = fighter_of(world, actor);
    return fighter != nullptr && fighter->is_frozen(world.now());
}

bool is_stunned(const World& world, Actor actor) {
    const Fighter* fighter = fighter_of(world, actor);
    return fighter != nullptr && fighter->is_stunned(world.now());
}

void freeze(World& world, Actor actor, int ticks, Actor caster) {
    Fighter* fighter = living_fighter(world, actor);
    if (fighter == nullptr) return;
    if (ticks <= 0) {
        fighter->frozen_until = Fighter::kLongAgo;
        return;
    }
    NpcState* npc = npc_of(world, actor);
    if (world.now() - kThawTicks < fighter->frozen_until ||
        (npc != nullptr && stats_of(world, *npc).immune_to_freezing))
        return;
    fighter->frozen_until = world.after(ticks);
    npc != nullptr ? void(npc->is_affected = true) : end_journey(*player_of(world, actor));
    if (actor.is_player())
        world.edit<PlayerFighter>(actor.player()).frozen_by = caster != actor ? caster.player() : PlayerId();
    announce(world, EventType::frozen, actor, -1, ticks);
}

void end_distant_freeze(World& world, PlayerId id) {
    PlayerFighter& own = world.edit<PlayerFighter>(id);
    const Place victim = place_of(world.player(id));
    const Place caster = place_of(world, Actor::of(own.frozen_by));
    if (caster.level != victim.level || distance_between(caster.area, victim.area) > kFreezeRange)
        own.fighter.frozen_until = std::min(own.fighter.frozen_until, world.now() + 1);
    if (own.fighter.frozen_until <= world.now() + 1) own.frozen_by = {};
}

void stun(World& world, Actor actor, int ticks) {
    Fighter* fighter = living_fighter(world, actor);
    // Without combat, a thief who is caught still has to wait.
    if (Player* player = player_of(world, actor); player != nullptr && !world.has(Subsystem::combat)) {
        player->busy_until = world.after(ticks);
        if (ticks > 0) stop_player(*player);
    }
    if (fighter == nullptr) return;
    fighter->stunned_until = ticks > 0 ? std::max(fighter->stunned_until, world.after(ticks)) : 0;
    if (ticks <= 0) return;
    NpcState* npc = npc_of(world, actor);
    npc != nullptr ? void(npc->is_affected = true) : stop_player(*player_of(world, actor));
    announce(world, EventType::frozen, actor, -1, ticks);
}

void poison(World& world, Actor actor, int damage) {
    Fighter* fighter = living_fighter(world, actor);
    if (fighter == nullptr || fighter->venom != 0 || fighter->poison >= severity_of(damage)) return;
    const NpcState* npc = npc_of(world, actor);
    if (npc != nullptr ? stats_of(world, *npc).immune_to_poison
                       : world.now() < world.part<PlayerFighter>(actor.player()).poison_immune_until)
        return;
    if (actor.is_player() && has_gear_that(world, actor.player(), &GearEffect::stops_venom)) return;
    start_poison_clock(world, actor, *fighter, Splat::poison);
    fighter->poison = severity_of(damage);
}

void envenom(World& world, Actor actor) {
    Fighter* fighter = living_fighter(world, actor);
    if (fighter == nullptr || fighter->venom != 0) return;
    const NpcState* npc = npc_of(world, actor);
    if (npc != nullptr && stats_of(world, *npc).immune_to_venom) return poison(world, actor, kFirstVenom);
    if (world.now() < world.part<PlayerFighter>(actor.player()).venom_immune_until) return;
    if (actor.is_player() && has_gear_that(world, actor.player(), &GearEffect::stops_venom)) return;
    start_poison_clock(world, actor, *fighter, Splat::venom);
    fighter->poison = 0;
    fighter->venom = kFirstVenom;
}

void cure(World& world, Actor actor, int poison_ticks, int venom_ticks) {
    Fighter* fighter = living_fighter(world, actor);
    if (fighter == nullptr) return;
    fighter->poison = venom_ticks < 0 ? severity_of(fighter->venom) : 0;
    fighter->venom = 0;
    if (!actor.is_player() || fighter->poison != 0) return;
    PlayerFighter& player = world.edit<PlayerFighter>(actor.player());
    player.poison_immune_until = std::max(player.poison_immune_until, world.after(poison_ticks));
    player.venom_immune_until = std::max(player.venom_immune_until, world.after(venom_ticks));
}

int poison_damage_of(const Fighter& fighter) {
    return fighter.venom != 0 ? fighter.venom : (fighter.poison + kHitsPerPoint - 1) / kHitsPerPoint;
}

void burn(World& world, Actor actor, int damage) {
    Fighter* fighter = living_fighter(world, actor);
    if (fighter == nullptr) return;
    if (damage <= 0) {
        fighter->burns = {};
        fighter->burn_wait = 0;
        return;
    }
    const auto free = std::ranges::find(fighter->burns, 0);
    if (free == fighter->burns.end()) return;
    *free = static_cast<u8>(std::min(damage, UINT8_MAX));
    // The timers of this tick are yet to run.
    if (fighter->burn_wait == 0) fighter->burn_wait = kBurnTicks + 1;
    note_affliction(world, actor);
}

std::optional<PendingHit> take_burn_hit(Actor actor, Fighter& fighter) {
    if (fighter.burn_wait == 0 || --fighter.burn_wait > 0) return std::nullopt;
    int damage = 0;
    for (u8& left : fighter.burns) {
        if (left == 0) continue;
        ++damage;
        if (--left > 0) fighter.burn_wait = kBurnTicks;
    }
    return PendingHit{.source = fighter.attacker, .target = actor, .damage = damage};
}

std::optional<PendingHit> take_poison_hit(World& world, Actor actor, Fighter& fighter) {
    if ((fighter.poison == 0 && fighter.venom == 0) || world.now() < fighter.next_poison) return std::nullopt;
    fighter.next_poison = world.after(kPoisonTicks);
    const PendingHit hit{.target = actor,
                         .damage = poison_damage_of(fighter),
                         .splat = fighter.venom != 0 ? Splat::venom : Splat::poison};
    if (fighter.venom == 0) --fighter.poison;
    if (fighter.venom != 0) fighter.venom = static_cast<u8>(std::min(fighter.venom + 2, kMostVenom));
    return hit;
}

}  // namespace rc
