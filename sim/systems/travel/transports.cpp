#include "sim/systems/travel/transports.hpp"

#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/magic/magic.hpp"

namespace rc {
namespace {

/// Whether the loc shows the transport's option to the player now, or would once it is opened.
bool offers(const World& world, PlayerId id, const Transport& transport, const PlacedLoc& loc) {
    const Activities& tables = activities_of(world);
    const LocKind* kind = tables.find(morphed(world, id, loc.id));
    if (kind == nullptr) return false;
    const LocKind* opened = tables.find(kind->opens_to);
    const bool morphs = kind->id != loc.id;
    return !morphs || is_among(kind->options, transport.option) ||
           (opened != nullptr && is_among(opened->options, transport.option));
}

/// The same item with one charge less, as "Games necklace(8)" leaves "Games necklace(7)". After the last it is what the
/// item `leaves`, if anything.
ItemId with_a_charge_less(const Content& content, ItemSetId set, ItemId item) {
    if (content.find(item)->leaves) return content.find(item)->leaves;
    const std::string& name = content.find(item)->name;
    const size_t digit = name.size() - 2;
    if (name.size() < 3 || name.back() != ')' || name[digit] < '2' || name[digit] > '9') return {};
    for (const ItemId other : content.find(set)->items) {
        const ItemStats* stats = content.find(other);
        if (stats != nullptr && stats->name.size() == name.size() && stats->name[digit] == name[digit] - 1 &&
            stats->name.compare(0, digit, name, 0, digit) == 0) {
            return other;
        }
    }
    return {};
}

/// The one in the inventory, or else the one that is worn.
void use_a_charge(World& world, PlayerId id, ItemSetId set, ItemId item) {
    const ItemId rest = with_a_charge_less(world.content(), set, item);
    if (use_up_item(world, id, {item}) > 0) return give_item(world, id, {rest});
    const Slot slot = world.content().find(item)->slot;
    if (slot == Slot::none || world.part<Equipment>(id)[slot].item != item) return;
    ItemStack& worn = world.edit<Equipment>(id)[slot];
    announce(world, EventType::item_destroyed, Actor::of(id), item.value, 1);
    if (--worn.count == 0) worn = {};
    if (rest && !worn.item && world.content().find(rest)->slot == slot) {
        worn = {rest};
        announce(world, EventType::item_created, Actor::of(id), rest.value, 1);
    } else {
        give_item(world, id, {rest});
    }
    refresh_equipment(world, id);
}

/// An item that is among the costs twice is needed twice.
bool can_pay(const World& world, PlayerId id, const Passage& passage) {
    const std::array lists = {std::span<const ItemStack>(passage->costs), passage.stop_costs()};
    const auto is_at_hand = [&](const ItemStack& cost) {
        i64 needed = 0;
        for (const auto list : lists) {
            for (const ItemStack& other : list) needed += other.item == cost.item ? other.count : 0;
        }
        return count_item(world, id, cost.item) >= needed;
    };
    return std::ranges::all_of(lists[0], is_at_hand) && std::ranges::all_of(lists[1], is_at_hand);
}

}  // namespace

bool is_by(const World& world, PlayerId id, const Transport& transport, const ThingRef& thing) {
    if (thing.loc) {
        if (!transport.loc || thing.loc.at != transport.loc.at || thing.loc.shape != transport.loc.shape) return false;
        const LocKind* placed = activities_of(world).find(transport.loc.id);
        const bool is_other_state =
            placed != nullptr && (thing.loc.id == placed->opens_to || thing.loc.id == placed->closes_to);
        return (thing.loc.id == transport.loc.id || is_other_state) && offers(world, id, transport, thing.loc);
    }
    if (!thing.npc) return world.content().is_in(transport.item, thing.item);
    return transport.is_near(tile_of(world, id, thing)) && transport.npc.contains(kind_of(world, id, thing).npc);
}

Refusal find_thing(const World& world, PlayerId id, const Transport& transport, ThingRef& thing) {
    thing = {};
    if (transport.loc) {
        thing.loc =
            loc_at(world, transport.loc.at, [&](const PlacedLoc& loc) { return is_by(world, id, transport, {loc}); });
        return thing.loc ? Refusal::none : Refusal::no_such_loc;
    }
    if (transport.item) {
        thing.item = first_carried(world, id, transport.item);
        for (const ItemStack worn : world.part<Equipment>(id).worn) {
            if (!thing.item && world.content().is_in(transport.item, worn.item)) thing.item = worn.item;
        }
        return thing.item ? Refusal::none : Refusal::no_such_item;
    }
    if (transport.npc.empty()) return Refusal::none;
    return find_carrier(
        world, id, transport, world.npcs().size(), [](size_t slot) { return slot; }, thing);
}

Refusal check_means(const World& world, PlayerId id, const Passage& passage) {
    if (!world.map().is_loaded(passage.to())) return Refusal::outside_map;
    if (!has_levels(world.player(id), passage->skills) || !has_levels(world.player(id), passage.stop_skills()))
        return Refusal::level_too_low;
    return can_pay(world, id, passage) ? Refusal::none : Refusal::no_such_item;
}

Refusal check_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing) {
    const Refusal reason = check_means(game.world, id, passage);
    return reason != Refusal::none ? reason : check_terms(game, id, passage, thing);
}

Refusal check_terms(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing) {
    const World& world = game.world;
    const Transport& transport = *passage.transport;
    if (transport.consumes && !has_item(world, id, thing.item)) return Refusal::no_such_item;
    Context context = context_for(game, id, thing);
    if (const Spell* spell = game.content.find(transport.spell)) {
        if (!world.has(Subsystem::skills)) return Refusal::subsystem_off;
        if (const Refusal reason = check_spell(context, *spell); reason != Refusal::none) return reason;
    }
    const bool is_allowed =
        holds(context, transport.when) && (passage.stop == nullptr || holds(context, passage.stop->when));
    return is_allowed ? Refusal::none : Refusal::not_allowed;
}

void begin_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing) {
    const Transport& transport = *passage.transport;
    World& world = game.world;
    for (const ItemStack& cost : transport.costs) use_up_item(world, id, cost);
    for (const ItemStack& cost : passage.stop_costs()) use_up_item(world, id, cost);
    if (transport.consumes && game.content.is_in(transport.item, thing.item))
        use_a_charge(world, id, transport.item, thing.item);
    if (const Spell* spell = game.content.find(transport.spell)) {
        pay_for_spell(game, id, transport.spell);
        show_looks(world, spell->looks, Actor::of(id));
    }
    const LocKind* kind = activities_of(world).find(kind_of(world, id, thing).loc);
    if (kind != nullptr && kind->opens_to && !is_among(kind->options, transport.option))
        swing_door(world, id, thing.loc);
    animate(world, id, transport.animation);
    world.player(id).busy_until = world.after(passage.ticks());
}

bool end_transport(Game& game, PlayerId id, const Passage& passage, const ThingRef& thing) {
    const Transport& transport = *passage.transport;
    World& world = game.world;
    Context context = context_for(game, id, thing);
    if (!transport.skills.empty() && !rolls_success(game, id, transport.skills.front().skill, transport.odds)) {
        announce(world, EventType::failed, Actor::of(id), static_cast<i32>(transport.skills.front().skill));
        run(context, transport.on_failure);
        return false;
    }
    if (!world.map().is_loaded(passage.to())) return false;
    world.move_player(id, passage.to());
    announce(world, EventType::transported, Actor::of(id), passage.number);
    if (world.has(Subsystem::skills)) {
        give_experience(world, id, transport.skills);
        give_experience(world, id, passage.stop_skills());
    }
    run(context, transport.effects);
    return true;
}

}  // namespace rc
