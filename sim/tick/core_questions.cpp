#include <numeric>

#include "sim/route/line.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/systems/combat/wilderness.hpp"
#include "sim/systems/equipment/charges.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/prayer/prayer.hpp"
#include "sim/tick/core_primitives.hpp"

namespace rc {
namespace {

using P = CorePrimitive;

/// Between things of which one is nowhere, or that are on different levels.
constexpr i32 kFarAway = kWorldSize;

i32 next_npc(const World& world, Actor after) {
    for (size_t slot = after.is_npc() ? after.npc().slot + size_t{1} : 0; slot < world.npc_end(); ++slot) {
        if (world.npcs()[slot].id && world.npcs()[slot].mode < NpcMode::dying)
            return Actor::of(world.handle_of(slot)).value;
    }
    return 0;
}

i32 next_player(const World& world, Actor after) {
    for (PlayerId id(after.player().value + 1); id.value < std::ssize(world.players()); ++id.value) {
        if (is_alive(world, Actor::of(id))) return Actor::of(id).value;
    }
    return 0;
}

i32 find_npc(const World& world, NpcId kind) {
    for (size_t slot = 0; slot < world.npc_end(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        if (npc.id && npc.id == kind && npc.mode < NpcMode::dying) return Actor::of(world.handle_of(slot)).value;
    }
    return 0;
}

i32 nearest_player(const World& world, Place from) {
    Actor nearest;
    int least = INT32_MAX;
    for (PlayerId id(0); from && id.value < std::ssize(world.players()); ++id.value) {
        const Place place = place_of_living(world, Actor::of(id));
        const int distance = place.level == from.level ? distance_between(from.area, place.area) : kFarAway;
        if (!place || distance >= least) continue;
        least = distance;
        nearest = Actor::of(id);
    }
    return nearest.value;
}

i32 carried(const World& world, PlayerId id, ItemSetId items) {
    i64 count = 0;
    const auto add = [&](std::span<const ItemStack> stacks) {
        for (const ItemStack& stack : stacks)
            count += stack.item && world.content().is_in(items, stack.item) ? stack.count : 0;
    };
    add(world.part<Inventory>(id).slots);
    add(world.part<Equipment>(id).worn);
    return static_cast<i32>(std::min<i64>(count, INT32_MAX));
}

bool has_tag(const World& world, Actor actor, TagId tag) {
    const NpcState* npc = npc_of(world, actor);
    return npc != nullptr && stats_of(world, *npc).has(tag);
}

i32 ask_of_place(Context& context, P primitive, const i32* arguments) {
    const World& world = context.game.world;
    const Place place = context.place(arguments[0]);
    if (!place) return 0;
    const Tile tile = place.tile();
    switch (primitive) {
        case P::tile: return tile_value(tile);
        case P::centre: return tile_value(tile.moved(place.area.width / 2, place.area.height / 2));
        case P::x: return tile.x;
        case P::y: return tile.y;
        case P::floor: return tile.level;
        case P::moved: return tile_value(tile.moved(arguments[1] % kWorldSize, arguments[2] % kWorldSize));
        case P::is_open: return !world.map().has_any(tile.x, tile.y, tile.level, kSolid);
        case P::in_area: {
            const auto kind = enum_in<AreaKind>(arguments[1]);
            return kind == AreaKind::multi_combat ? is_multi_combat(world, tile) : world.content().is_in(kind, tile);
        }
        case P::size: return place.area.width;
        default: break;
    }
    const Place other = context.place(arguments[1]);
    if (other.level != place.level) return 0;
    if (primitive == P::beside) return is_in_reach(world.map(), place, other, 1);
    return has_line_of_sight(world.map(), place.level, place.area, other.area);
}

ItemId strongest(const World& world, PlayerId id, ItemSetId items) {
    const ItemStats* best = nullptr;
    ItemId before;
    for (const ItemStack& stack : world.part<Inventory>(id).slots) {
        // Most slots hold what the one before does.
        if (std::exchange(before, stack.item) == stack.item) continue;
        const ItemStats* item = world.content().is_in(items, stack.item) ? world.content().find(stack.item) : nullptr;
        if (item != nullptr && (best == nullptr || item->strength.ranged > best->strength.ranged)) best = item;
    }
    return best != nullptr ? best->id : ItemId();
}

i32 ask_of_world(Context& context, P primitive, const i32* arguments);

i32 ask_of_gear(Context& context, P primitive, const i32* arguments) {
    const World& world = context.game.world;
    const PlayerId id = Actor{arguments[0]}.player();
    const i32 argument = arguments[1];
    const Equipment& equipment = world.part<Equipment>(id);
    switch (primitive) {
        case P::defence_bonus: return equipment.defence[enum_in<Style>(argument)];
        case P::melee_strength: return equipment.strength.melee;
        case P::prayed_strength: return world.part<Prayers>(id).strength[enum_in<Style>(argument)];
        case P::worn_in:
            return static_cast<u32>(argument) < kSlotCount ? equipment[static_cast<Slot>(argument)].item.value : -1;
        case P::strongest: return strongest(world, id, ItemSetId(argument)).value;
        case P::shoots_ammunition:
            return weapon_of(world, id) != nullptr &&
                   world.content().is_in(weapon_of(world, id)->ammunition, equipment[Slot::ammo].item);
        case P::saves_ammunition: return ammunition_saved(world, id);
        case P::charges: return charges_in(world, id, enum_in<Slot>(argument));
        case P::skulled: return is_skulled(world, id);
        default: return ask_of_world(context, primitive, arguments);
    }
}

i32 ask_of_actor(Context& context, P primitive, const i32* arguments) {
    const World& world = context.game.world;
    const Actor who{arguments[0]};
    const i32 argument = arguments[1];
    const PlayerId id = who.player();
    const NpcState* npc = npc_of(world, who);
    switch (primitive) {
        case P::npc: return npc != nullptr ? npc->id.value : -1;
        case P::opponent: return target_of(world, who).value;
        case P::combat_level: return combat_level_of(world, who);
        case P::bonus:
            return npc != nullptr ? stats_of(world, *npc).accuracy[enum_in<Style>(argument)]
                                  : world.part<Equipment>(id).attack[enum_in<Style>(argument)];
        case P::prayer_bonus: return world.part<Equipment>(id).prayer;
        case P::praying: return world.part<Prayers>(id).has(PrayerId(argument));
        case P::protects:
            return protection_of(world, who) != Protection::none &&
                   protection_of(world, who) == protection_against(enum_in<Style>(argument));
        case P::carries: return carried(world, id, ItemSetId(argument));
        case P::count: return count_item(world, id, ItemId(argument));
        case P::free_slots: return free_slots(world.part<Inventory>(id));
        case P::frozen: return is_frozen(world, who);
        default: break;
    }
    const Fighter* fighter = fighter_of(world, who);
    const PlayerFighter& player = world.part<PlayerFighter>(id);
    switch (primitive) {
        case P::on_task: return has_tag(world, {argument}, player.task);
        case P::poisoned:
            return fighter == nullptr ? 0 : std::max(fighter->poison != 0 ? 1 : 0, fighter->venom != 0 ? 2 : 0);
        case P::poison_damage: return fighter != nullptr ? poison_damage_of(*fighter) : 0;
        case P::burning:
            return fighter != nullptr ? std::accumulate(fighter->burns.begin(), fighter->burns.end(), 0) : 0;
        case P::frozen_for: return fighter != nullptr ? std::max(fighter->frozen_until - world.now(), 0) : 0;
        case P::fire_resistance: return world.now() < player.fire_resistance_until ? player.fire_resistance : 0;
        case P::special_energy: return player.special_energy;
        case P::run_energy: return player_of(world, who) != nullptr ? player_of(world, who)->energy : 0;
        default: return ask_of_gear(context, primitive, arguments);
    }
}

i32 ask_of_world(Context& context, P primitive, const i32* arguments) {
    Game& game = context.game;
    const i32 first = arguments[0];
    switch (primitive) {
        case P::abs: return std::abs(std::max(first, -INT32_MAX));
        case P::now: return game.world.now();
        case P::at: return tile_value({first, arguments[1], arguments[2]});
        case P::next_npc: return next_npc(game.world, {first});
        case P::next_player: return next_player(game.world, {first});
        case P::nearest_player: return nearest_player(game.world, context.place(first));
        case P::first_player: return next_player(game.world, {});
        case P::find: return find_npc(game.world, NpcId(first));
        case P::wilderness_level:
            return context.place(first) ? wilderness_level(game.content, context.place(first).tile()) : 0;
        case P::rolls_hit: return rolls_hit(context);
        case P::spell_is: {
            const Spell* spell = game.content.find(SpellId(arguments[1]));
            return spell != nullptr &&
                   (spell->book.value == first || std::ranges::count(spell->tags, TagId(first)) > 0);
        }
        case P::ranged_strength:
            return game.content.find(ItemId(first)) != nullptr ? game.content.find(ItemId(first))->strength.ranged : 0;
        case P::item_value:
            return game.content.find(ItemId(first)) != nullptr ? game.content.find(ItemId(first))->value : 0;
        default: return 0;
    }
}

/// The commonest questions each have a function of their own, which spares them the switches.
template <P kWhich>
[[gnu::flatten]] i32 ask(Context& context, P /*primitive*/, const i32* arguments) {
    const World& world = context.game.world;
    const Actor who{arguments[0]};
    if constexpr (kWhich == P::random) return context.game.dice.between(arguments[0], arguments[1]);
    if constexpr (kWhich == P::chance) return context.game.dice.chance(arguments[0], arguments[1]);
    if constexpr (kWhich == P::alive) return is_alive(world, who);
    if constexpr (kWhich == P::is_player) return who.is_player();
    if constexpr (kWhich == P::is) return has_tag(world, who, TagId(arguments[1]));
    if constexpr (kWhich == P::hitpoints) return level_of(world, who, Skill::hitpoints);
    if constexpr (kWhich == P::max_hitpoints) return base_level_of(world, who, Skill::hitpoints);
    if constexpr (kWhich == P::level) return level_of(world, who, enum_in<Skill>(arguments[1]));
    if constexpr (kWhich == P::base_level) return base_level_of(world, who, enum_in<Skill>(arguments[1]));
    if constexpr (kWhich == P::is_melee) return is_melee(enum_in<Style>(arguments[0]));
    if constexpr (kWhich == P::wears) return wears(world, who.player(), ItemSetId(arguments[1]));
    if constexpr (kWhich == P::distance) {
        const Place one = context.place(arguments[0]);
        const Place other = context.place(arguments[1]);
        return one && other.level == one.level ? distance_between(one.area, other.area) : kFarAway;
    }
}

using CoreCalls = std::array<CoreCall, kFamilySize>;

template <P... kWhich>
constexpr void add_own_calls(CoreCalls& calls) {
    ((calls[static_cast<size_t>(kWhich)] = ask<kWhich>), ...);
}

/// A question goes through `ask_of_actor` and `ask_of_gear` to `ask_of_world`, unless this has a shorter way for it.
constexpr CoreCalls kCalls = [] {
    constexpr std::array kAll = {RC_CORE_PRIMITIVES(RC_PRIMITIVE_INFO)};
    CoreCalls calls{};
    for (size_t i = 0; i < kAll.size(); ++i)
        calls[i] =
            kAll[i].has_effect() ? do_core_primitive : (static_cast<P>(i) <= P::size ? ask_of_place : ask_of_actor);
    for (const P which : {P::abs, P::now, P::at, P::next_npc, P::next_player, P::nearest_player, P::first_player,
                          P::find, P::wilderness_level, P::rolls_hit, P::spell_is, P::ranged_strength, P::item_value})
        calls[static_cast<size_t>(which)] = ask_of_world;
    add_own_calls<P::random, P::chance, P::alive, P::is_player, P::is, P::hitpoints, P::max_hitpoints, P::level,
                  P::base_level, P::is_melee, P::wears, P::distance>(calls);
    return calls;
}();

}  // namespace

CoreCall core_call_of(CorePrimitive primitive) {
    return kCalls[static_cast<size_t>(primitive)];
}

}  // namespace rc
