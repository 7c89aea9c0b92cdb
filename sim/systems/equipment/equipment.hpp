#pragma once

#include "sim/systems/inventory/inventory.hpp"
#include "sim/world/totals.hpp"

namespace rc {

/// Swaps an item of the inventory with what is in its way. A stack goes whole.
Refusal equip(Switches& switches, ItemId item);
Refusal unequip(Switches& switches, ItemId item);
/// Why `equip` would be refused, for an item that the player carries.
Refusal check_equipping(const World& world, PlayerId id, ItemId item);

/// Has to follow any other change of what is worn, which can change the weight too.
void refresh_equipment(World& world, PlayerId id);

/// Null for bare hands.
inline const ItemStats* weapon_of(const World& world, PlayerId id) {
    const Equipment& worn = world.part<Equipment>(id);
    if (worn.known_weapon != worn[Slot::weapon].item) [[unlikely]]
        return world.content().find(worn[Slot::weapon].item);
    return worn.weapon;
}
/// There is always one, since bare hands have a type too.
const WeaponType& type_of(const Content& content, const ItemStats* weapon);
inline const WeaponType& weapon_type_of(const World& world, PlayerId id) {
    const Equipment& worn = world.part<Equipment>(id);
    const bool is_known = worn.weapon_type != nullptr && worn.known_weapon == worn[Slot::weapon].item;
    return is_known ? *worn.weapon_type : type_of(world.content(), weapon_of(world, id));
}

/// A sentence for each item that the player wears or carries, and that does less here than in the game.
std::vector<std::string> lacks_of_gear(const World& world, PlayerId id);

/// The gear effects that the player has.
inline EffectBits effects_of(const World& world, PlayerId id) {
    const Equipment& worn = world.part<Equipment>(id);
    const EffectBits& of_all = world.content().effects_of_all;
    return {worn.effects[0] | of_all[0], worn.effects[1] | of_all[1], worn.more_effects[0] | of_all[2],
            worn.more_effects[1] | of_all[3]};
}

/// Whether any of them has a part in the occasion.
inline bool has_gear_for(const World& world, PlayerId id, Occasion occasion) {
    return ((world.part<Equipment>(id).occasions | world.content().occasions_of_all) & bit_of(occasion)) != 0;
}

/// Percentages.
inline int ammunition_saved(const World& world, PlayerId id) {
    return std::max(world.part<Equipment>(id).saves_ammunition, world.content().ammunition_saved_by_all);
}
inline int energy_saved(const World& world, PlayerId id) {
    return std::max(world.part<Equipment>(id).saves_energy, world.content().energy_saved_by_all);
}

bool has_gear_that(const World& world, PlayerId id, bool GearEffect::*does);

/// Calls `visit(effect)` for each gear effect whose bit is set, in order.
template <class Visit>
void for_each_effect(const Content& content, const EffectBits& bits, Visit&& visit) {
    // Most contents need only the first words.
    const size_t words = (bits[2] | bits[3]) != 0 ? 4 : (bits[1] != 0 ? 2 : 1);
    for (size_t word = 0; word < words; ++word) {
        for (u64 rest = bits[word]; rest != 0; rest &= rest - 1) {
            const Id<GearEffect> place(static_cast<i32>(word * 64) + std::countr_zero(rest));
            if (const GearEffect* effect = Content::row(content.gear_effects, place)) visit(*effect);
        }
    }
}

/// The same for the player's effects that have a part in the occasion.
template <class Visit>
void for_each_effect(const World& world, PlayerId id, Occasion occasion, Visit&& visit) {
    if (!has_gear_for(world, id, occasion)) return;
    const EffectBits own = effects_of(world, id);
    const EffectBits& taking_part = world.content().effects_by_occasion[static_cast<size_t>(occasion)];
    EffectBits bits;
    for (size_t word = 0; word < bits.size(); ++word) bits[word] = own[word] & taking_part[word];
    for_each_effect(world.content(), bits, visit);
}

}  // namespace rc
