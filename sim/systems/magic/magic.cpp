#include "sim/systems/magic/magic.hpp"

#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/items.hpp"

namespace rc {
namespace {

bool needs_rune(const World& world, PlayerId id, ItemId rune) {
    const Content& content = world.content();
    const auto& worn = world.part<Equipment>(id).worn;
    return world.has(Subsystem::inventory) && std::none_of(worn.begin(), worn.end(), [&](ItemStack one) {
               return one.item && content.find(one.item) != nullptr &&
                      content.is_in(content.find(one.item)->provides, rune);
           });
}

i64 count_runes(const World& world, PlayerId id, ItemId rune) {
    i64 count = count_item(world, id, rune);
    for (const ItemStack& stack : world.part<Inventory>(id).pouch) count += stack.item == rune ? stack.count : 0;
    return count;
}

void use_up_runes(World& world, PlayerId id, ItemStack runes) {
    const i32 carried = std::min<i32>(runes.count, count_item(world, id, runes.item));
    if (carried > 0) use_up_item(world, id, {runes.item, carried});
    runes.count -= carried;
    for (size_t i = 0; i < Inventory::kPouchSlots && runes.count > 0; ++i) {
        ItemStack& stack = world.edit<Inventory>(id).pouch[i];
        if (stack.item != runes.item) continue;
        const i32 taken = std::min(runes.count, stack.count);
        runes.count -= taken;
        stack = stack.count > taken ? ItemStack{stack.item, stack.count - taken} : ItemStack();
        announce(world, EventType::item_destroyed, Actor::of(id), runes.item.value, taken);
    }
}

constexpr size_t kMostKindsOfRune = 8;
using Runes = SmallList<ItemStack, 2 * kMostKindsOfRune>;

/// What a cast takes. A rune that counts as others goes first where it pays for two kinds, and else only for want of
/// the plain one.
Runes runes_for(const World& world, PlayerId id, const Spell& spell) {
    const Content& content = world.content();
    Runes runes;
    for (const ItemStack& rune : spell.runes) {
        if (runes.size() < kMostKindsOfRune && needs_rune(world, id, rune.item)) runes.push_back(rune);
    }
    if (runes.empty()) return runes;
    const std::span<ItemStack> plain(&runes[0], runes.size());
    const auto try_other = [&](const ItemStack& stack) {
        const ItemStats* other = content.find(stack.item);
        if (other == nullptr || !other->counts_as || runes.size() == runes.max_size()) return;
        const auto is_paid = [&](const ItemStack& rune) { return content.is_in(other->counts_as, rune.item); };
        const bool pays_for_two =
            std::ranges::count_if(plain, [&](const ItemStack& rune) { return rune.count > 0 && is_paid(rune); }) > 1;
        i64 wanted = 0;
        for (const ItemStack& rune : plain) {
            if (is_paid(rune))
                wanted = std::max(wanted, rune.count - (pays_for_two ? 0 : count_runes(world, id, rune.item)));
        }
        const auto count = static_cast<i32>(std::min<i64>(wanted, stack.count));
        for (ItemStack& rune : plain) rune.count -= is_paid(rune) ? std::min(count, rune.count) : 0;
        runes.push_back({stack.item, count});
    };
    std::ranges::for_each(world.part<Inventory>(id).slots, try_other);
    std::ranges::for_each(world.part<Inventory>(id).pouch, try_other);
    return runes;
}

}  // namespace

Refusal check_spell_means(const World& world, PlayerId id, const Spell& spell) {
    if (world.player(id).level(Skill::magic) < spell.level) return Refusal::level_too_low;
    if (spell.worn && !wears(world, id, spell.worn)) return Refusal::wrong_weapon;
    const TagId book = world.part<PlayerFighter>(id).spellbook;
    if (book && spell.book && book != spell.book) return Refusal::not_allowed;
    for (const ItemStack& rune : runes_for(world, id, spell)) {
        if (count_runes(world, id, rune.item) < rune.count) return Refusal::no_runes;
    }
    return Refusal::none;
}

Refusal check_spell(Context& context, const Spell& spell) {
    const Refusal reason = check_spell_means(context.game.world, context.self.player(), spell);
    if (reason != Refusal::none) return reason;
    return holds(context, spell.when) ? Refusal::none : Refusal::not_allowed;
}

void pay_for_spell(Game& game, PlayerId id, SpellId spell) {
    World& world = game.world;
    const Spell& cast = *game.content.find(spell);
    i32 saving = 0;
    for_each_effect(game.content, effects_of(world, id),
                    [&](const GearEffect& effect) { saving = std::max(saving, effect.saves_runes.billionths); });
    if (saving == 0 || cast.on != SpellTarget::opponent || !game.dice.chance(saving, Chance::kSure)) {
        for (const ItemStack& rune : runes_for(world, id, cast)) use_up_runes(world, id, rune);
    }
    announce(world, EventType::cast, Actor::of(id), spell.value);
    add_experience(world, id, Skill::magic, cast.experience);
}

Refusal cast_at_once(Game& game, PlayerId id, SpellId spell, ItemId item) {
    World& world = game.world;
    const Spell& cast = *game.content.find(spell);
    Player& player = world.player(id);
    if ((cast.on == SpellTarget::item) != static_cast<bool>(item)) return Refusal::wrong_target;
    if (item && count_item(world, id, item) == 0) return Refusal::no_such_item;
    if (cast.speed != 0 && world.now() < player.next_spell) return Refusal::too_soon;
    Context context{game, Actor::of(id)};
    context[Register::spell] = spell.value;
    context[Register::item] = item.value;
    if (const Refusal reason = check_spell(context, cast); reason != Refusal::none) return reason;
    for (const ItemStack& rune : cast.runes) {
        if (rune.item == item && count_runes(world, id, item) <= rune.count && needs_rune(world, id, item))
            return Refusal::no_runes;
    }
    // One that takes no time interrupts nothing.
    if (cast.speed != 0) {
        player.next_spell = world.after(cast.speed);
        player.intent = {};
    }
    pay_for_spell(game, id, spell);
    show_looks(world, cast.looks, context.self);
    run(context, cast.effects);
    return Refusal::none;
}

void show_looks(World& world, const Looks& looks, Actor self, Actor target, int ticks) {
    if (looks.animation) announce(world, EventType::animation, self, looks.animation.value);
    if (looks.launch) announce(world, EventType::spotanim, self, looks.launch.value);
    if (looks.sound) announce(world, EventType::sound, self, looks.sound.value);
    if (looks.impact && target) announce(world, EventType::spotanim, target, looks.impact.value, ticks);
    if (!looks.projectile || !target) return;
    Event flight = event_about(world, EventType::projectile, self);
    flight.other = target;
    flight.id = looks.projectile.value;
    flight.amount = ticks;
    world.bus().emit(flight);
}

}  // namespace rc
