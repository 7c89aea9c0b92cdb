#include "sim/script/frames.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/death.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/equipment/charges.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/tick/core_primitives.hpp"

namespace rc {
namespace {

using P = CorePrimitive;

i16 added(int value, i32 change, int most) {
    return static_cast<i16>(std::clamp<i64>(i64{value} + change, 0, most));
}

void hurt(World& world, const i32* arguments) {
    const Actor victim{arguments[0]};
    const auto style = enum_in<Style>(arguments[2]);
    const bool is_blocked = style != Style::typeless && protection_of(world, victim) == protection_against(style);
    // As with any shot, food that is eaten in its flight saves the player.
    const bool is_shot = victim.is_player() && arguments[3] > 0 && enum_in<Splat>(arguments[4]) != Splat::heal;
    const i32 damage = is_shot ? std::min(arguments[1], level_of(world, victim, Skill::hitpoints)) : arguments[1];
    queue_hit(world, {0, {arguments[5]}, victim, is_blocked ? 0 : damage, style, enum_in<Splat>(arguments[4])},
              arguments[3]);
}

void show(const Context& context, EventType type, i32 where, i32 id, i32 amount = 0, i32 other = 0) {
    const Place place = context.place(where);
    if (!place) return;
    const Actor actor{where};
    context.game.world.bus().emit({.type = type,
                                   .player = actor.player(),
                                   .npc = actor.npc(),
                                   .at = place.tile(),
                                   .other = {other},
                                   .id = id,
                                   .amount = amount});
}

void do_to_player(World& world, P primitive, PlayerId id, const i32* arguments) {
    Player& player = world.player(id);
    const i32 first = arguments[1];
    const i32 second = arguments[2];
    const bool fights = world.has(Subsystem::combat);
    switch (primitive) {
        case P::add_run_energy: player.energy = added(player.energy, first, kMostEnergy); break;
        case P::add_special_energy:
            if (fights)
                world.edit<PlayerFighter>(id).special_energy =
                    added(world.part<PlayerFighter>(id).special_energy, first, kMostSpecialEnergy);
            break;
        case P::add_experience: add_experience(world, id, enum_in<Skill>(first), {second}); break;
        case P::resist_fire:
            if (!fights) break;
            world.edit<PlayerFighter>(id).fire_resistance = static_cast<u8>(std::clamp(first, 0, 2));
            world.edit<PlayerFighter>(id).fire_resistance_until = world.after(second);
            break;
        case P::stamina: player.stamina_until = world.after(first); break;
        case P::stop_prayers:
            stop_prayers(world, id, second != 0);
            if (world.has(Subsystem::prayer)) world.edit<Prayers>(id).overheads_blocked_until = world.after(first);
            break;
        case P::give: give_item(world, id, {ItemId(first), second}); break;
        case P::take: use_up_item(world, id, {ItemId(first), second}); break;
        case P::use_charges: use_charges(world, id, enum_in<Slot>(first), second); break;
        case P::open_bank:
            player.screen = Screen::bank;
            player.only_deposits = false;
            break;
        case P::message: announce(world, EventType::message, Actor::of(id), first); break;
        default: break;
    }
}

}  // namespace

i32 do_core_primitive(Context& context, CorePrimitive primitive, const i32* arguments) {
    World& world = context.game.world;
    const Actor who{arguments[0]};
    const i32 first = arguments[1];
    const i32 second = arguments[2];
    switch (primitive) {
        case P::hurt: hurt(world, arguments); break;
        case P::heal: heal(world, who, first, second); break;
        case P::boost:
        case P::restore:
            if (is_alive(world, who))
                raise_level(world, who, enum_in<Skill>(first), second, primitive == P::boost ? second : 0);
            break;
        case P::drain: {
            const auto skill = enum_in<Skill>(first);
            lower_level(world, who, skill,
                        who == context.self ? second : std::min(second, drainable(world, who, skill)));
            break;
        }
        case P::splash_on: return splash_on(context, who, first);
        case P::swing: swing(context, enum_in<Style>(arguments[0])); break;
        case P::burn: burn(world, who, first); break;
        case P::drain_magic_defence:
            if (who.is_npc() && fighter_of(world, who) != nullptr) {
                i16& lost = world.all<NpcFighter>()[who.npc().slot].magic_defence_lost;
                lost = added(lost, first, INT16_MAX);
            }
            break;
        case P::freeze: freeze(world, who, first, context.self); break;
        case P::stun: stun(world, who, first); break;
        case P::poison: poison(world, who, first); break;
        case P::envenom: envenom(world, who); break;
        case P::cure: cure(world, who, first, second); break;
        case P::delay_attack:
            if (Fighter* fighter = fighter_of(world, who))
                fighter->next_attack = std::max(fighter->next_attack, world.after(first));
            break;
        case P::drop:
            if (const Place place = context.place(who.value))
                create_on_ground(world, {ItemId(first), second}, place.tile(), context.player().player());
            break;
        case P::teleport: return context.place(first) && teleport(world, who, context.place(first).tile());
        case P::spawn: return spawn_npc(context.game, NpcId(arguments[0]), context.place(first).tile(), second).value;
        case P::despawn: despawn_npc(world, who); break;
        case P::transform: transform_npc(world, who, NpcId(first)); break;
        case P::attack: set_target(world, who, {first}); break;
        case P::cancel: cancel_script(world, who, TagId(first)); break;
        case P::shout: show(context, EventType::said, who.value, first); break;
        case P::animate: show(context, EventType::animation, who.value, first); break;
        case P::show: show(context, EventType::spotanim, who.value, first, second); break;
        case P::shoot: show(context, EventType::projectile, who.value, first, arguments[3], second); break;
        case P::play: show(context, EventType::sound, who.value, first); break;
        default:
            if (player_of(world, who) != nullptr) do_to_player(world, primitive, who.player(), arguments);
    }
    return 0;
}

}  // namespace rc
