#include "sim/systems/combat/hits.hpp"

#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/systems/equipment/gear_scripts.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/world/encounter_state.hpp"

namespace rc {
namespace {

using R = Register;

bool is_locked_with_another(const World& world, Actor actor, Actor other) {
    const Fighter* fighter = fighter_of(world, actor);
    return fighter != nullptr && fighter->attacker != other && world.now() - kLockTicks < fighter->attacked_at &&
           is_alive(world, fighter->attacker);
}

void run_prayers(Context& context, Effects Prayer::*script) {
    const Content& content = context.game.content;
    for_each_prayer(content, context.game.world.part<Prayers>(context.self.player()).active & content.hit_prayers,
                    [&](PrayerId /*id*/, const Prayer& prayer) { run(context, prayer.*script); });
}

void take_damage(World& world, const PendingHit& hit, int damage) {
    if (Player* player = player_of(world, hit.target)) {
        player->levels[static_cast<size_t>(Skill::hitpoints)] -= damage;
        return;
    }
    npc_of(world, hit.target)->is_affected = true;
    NpcFighter& fighter = world.all<NpcFighter>()[hit.target.npc().slot];
    fighter.damage += damage;
    if (!hit.source.is_player()) return;
    const auto player = static_cast<u16>(hit.source.player().value);
    size_t place = 0;
    while (place < fighter.shares.size() && fighter.shares[place].player != player) ++place;
    if (place == fighter.shares.max_size()) return;
    if (place == fighter.shares.size()) fighter.shares.push_back({player});
    fighter.shares[place].damage = static_cast<u16>(std::min(fighter.shares[place].damage + damage, UINT16_MAX));
}

/// In an encounter, an NPC leaves a player who does not fight it for one who does.
void turn_on_attacker(World& world, Actor victim, Actor attacker, Actor target) {
    if (world.part<EncounterState>(PlayerId(0)).is_on && victim.is_npc() && attacker.is_player() &&
        target.is_player() && target_of(world, target) != victim && stats_of(world, *npc_of(world, victim)).retaliates)
        set_target(world, victim, attacker);
}

/// One who was not fighting strikes back after half its attack interval.
void retaliate(World& world, Actor victim, Actor attacker) {
    if (!is_alive(world, attacker)) return;
    if (const Actor target = target_of(world, victim); is_alive(world, target))
        return target != attacker ? turn_on_attacker(world, victim, attacker, target) : void();
    int speed = 0;
    if (const Player* player = player_of(world, victim)) {
        if (!world.part<PlayerFighter>(victim.player()).retaliates || player->travelling) return;
        if (player->intent.type == ActionType::travel) return;
        const ItemStats* weapon = weapon_of(world, victim.player());
        speed = weapon != nullptr ? weapon->speed : ItemStats().speed;
    } else {
        const NpcStats& stats = stats_of(world, *npc_of(world, victim));
        if (!stats.retaliates || stats.attacks.empty()) return;
        speed = stats.speed;
    }
    set_target(world, victim, attacker);
    i32& next_attack = fighter_of(world, victim)->next_attack;
    next_attack = std::max(next_attack, world.after(speed / 2));
}

void flinch(World& world, Actor victim) {
    const NpcState* npc = npc_of(world, victim);
    const SeqId seq =
        npc != nullptr ? stats_of(world, *npc).block_animation : weapon_type_of(world, victim.player()).block_animation;
    if (seq) announce(world, EventType::animation, victim, seq.value);
}

}  // namespace

bool is_multi_combat(const World& world, Tile tile) {
    return world.rules().multi_combat || world.content().is_in(AreaKind::multi_combat, tile);
}

bool may_engage(const World& world, Actor attacker, Actor target) {
    return world.rules().multi_combat ||
           (!is_locked_with_another(world, target, attacker) && !is_locked_with_another(world, attacker, target)) ||
           is_multi_combat(world, place_of(world, target).tile());
}

[[gnu::noinline]] void set_target(World& world, Actor attacker, Actor target) {
    if (!world.has(Subsystem::combat) || !is_alive(world, attacker)) return;
    if (!is_alive(world, target) || target == attacker) target = {};
    if (Player* player = player_of(world, attacker)) {
        stop_player(*player);
        if (target) player->intent = Action::attack(target);
        return;
    }
    NpcState& npc = *npc_of(world, attacker);
    world.all<NpcFighter>()[attacker.npc().slot].target = target;
    npc.mode = target ? NpcMode::fighting : NpcMode::wandering;
    npc.destination = npc.at.point();
}

Actor target_of(const World& world, Actor attacker) {
    if (const Player* player = player_of(world, attacker)) {
        const bool fights = player->intent.type == ActionType::attack || player->intent.type == ActionType::cast;
        return fights ? player->intent.target() : Actor();
    }
    return fighter_of(world, attacker) != nullptr ? world.all<NpcFighter>()[attacker.npc().slot].target : Actor();
}

void queue_hit(World& world, PendingHit hit, int delay) {
    if (!world.has(Subsystem::combat) || !is_alive(world, hit.target)) return;
    hit.due = world.after(delay) + (hit.target.is_npc() ? 1 : 0);
    if (world.append(hit) == nullptr) report_overflow(world, Overflow::hits, hit.target);
}

void queue_rolled_hit(const Context& context, Effects on_hit, i32 most) {
    const i32 damage = std::min(context[R::damage], most);
    queue_hit(context.game.world,
              {.source = context.self,
               .target = context.target,
               .damage = damage,
               .style = enum_in<Style>(context[R::style]),
               .accurate = context[R::accurate] != 0,
               .is_attack = true,
               .on_hit = on_hit,
               .overkill = static_cast<u16>(std::min(context[R::damage] - damage, UINT16_MAX))},
              context[R::delay]);
}

void note_attack(const Context& context, i32 id) {
    World& world = context.game.world;
    if (Fighter* victim = fighter_of(world, context.target)) {
        victim->attacker = context.self;
        victim->attacked_at = world.now();
    }
    Event event = event_about(world, EventType::attacked, context.self);
    event.detail = static_cast<u8>(enum_in<Style>(context[R::style]));
    event.other = context.target;
    event.id = id;
    event.amount = context[R::delay];
    world.bus().emit(event);
}

void run_gear_of_victim(Context& context, std::optional<Stance> stance) {
    const World& world = context.game.world;
    const PlayerId id = context.self.player();
    if ((world.part<Equipment>(id).occasions & bit_of(Occasion::damaged)) != 0)
        context[R::stance] = static_cast<i32>(stance ? *stance : manner_of(world, id).stance);
    run_gear(context, Occasion::damaged);
}

[[gnu::noinline, gnu::flatten]] void land_hit(Game& game, const PendingHit& hit) {
    World& world = game.world;
    if (!is_alive(world, hit.target)) return;
    if (hit.splat == Splat::heal) return heal(world, hit.target, hit.damage);
    Context context{game, hit.target, hit.source};
    context[R::style] = static_cast<i32>(hit.style);
    context[R::accurate] = hit.accurate;
    context[R::damage] = hit.damage;
    if (const NpcState* npc = npc_of(world, hit.target)) run(context, stats_of(world, *npc).on_damaged);
    if (hit.is_attack) run_gear_of_victim(context);
    if (!is_alive(world, hit.target)) return;
    const int left = level_of(world, hit.target, Skill::hitpoints);
    // What the target's own script has turned aside does not count.
    context[R::rolled_damage] = context[R::damage] < hit.damage
                                    ? std::max(context[R::damage], 0)
                                    : std::min(context[R::damage], INT32_MAX - UINT16_MAX) + hit.overkill;
    const int damage = context[R::damage] = std::clamp(context[R::damage], 0, left);
    take_damage(world, hit, damage);
    Event event = event_about(world, EventType::hit, hit.target);
    event.detail = static_cast<u8>(hit.splat);
    event.other = hit.source;
    event.id = static_cast<i32>(hit.style);
    event.amount = damage;
    event.cause = hit.cause;
    world.bus().emit(event);
    if (damage == left) {
        start_dying(game, hit.target, hit.source);
    } else {
        if (hit.is_attack) flinch(world, hit.target);
        if (hit.is_attack) retaliate(world, hit.target, hit.source);
        run_prayers(context, &Prayer::on_damaged);
        if (damage > 0) run_gear(context, Occasion::wounded);
    }
    if (!hit.is_attack) return;
    std::swap(context.self, context.target);
    run(context, hit.on_hit);
    run_gear(context, Occasion::hit);
    run_prayers(context, &Prayer::on_hit);
    if (damage == left && !is_alive(world, hit.target)) run_gear(context, Occasion::kill);
}

void land_hits(Game& game) {
    World& world = game.world;
    bool any_landed = false;
    // A hit can queue others, which land now too if they are due. The list's room bounds such a chain.
    const PendingHit* hits = world.all<PendingHit>().data();
    const i32 now = world.now();
    for (size_t i = 0; i < world.all<PendingHit>().size(); ++i) {
        if (hits[i].due > now) continue;
        land_hit(game, PendingHit(hits[i]));
        any_landed = true;
    }
    if (any_landed) world.erase_if<PendingHit>([&](const PendingHit& hit) { return hit.due <= now; });
}

}  // namespace rc
