#include "sim/world/totals.hpp"

#include <algorithm>

#include "formats/rules/content.hpp"
#include "sim/world/fighters.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

template <class Figures>
void add_figures(Figures& sum, const Figures& more) {
    sum.apply_fields([&](auto&... totals) {
        more.apply_fields([&](auto... figures) { ((totals = static_cast<i16>(totals + figures)), ...); });
    });
}

/// Ammunition adds its ranged bonuses only to a weapon that shoots it.
bool is_idle_ammunition(const Content& content, const ItemStats& item, const ItemStats* weapon) {
    return item.slot == Slot::ammo && (weapon == nullptr || !content.is_in(weapon->ammunition, item.id));
}

}  // namespace

bool wears(const World& world, PlayerId id, ItemSetId items) {
    const ItemSet* set = world.content().find(items);
    return set != nullptr && set->has_any_of(world.part<Equipment>(id).worn);
}

void add_up_equipment(World& world, PlayerId id) {
    const Content& content = world.content();
    Equipment& equipment = world.edit<Equipment>(id);
    equipment = {equipment.worn};
    equipment.known_weapon = equipment[Slot::weapon].item;
    const ItemStats* weapon = equipment.weapon = content.find(equipment.known_weapon);
    if (weapon != nullptr) equipment.weapon_type = content.find(weapon->type);
    for (const ItemStack& worn : equipment.worn) {
        const ItemStats* item = content.find(worn.item);
        if (item == nullptr) continue;
        ByStyle attack = item->attack;
        ByClass strength = item->strength;
        if (is_idle_ammunition(content, *item, weapon)) attack.ranged = strength.ranged = 0;
        add_figures(equipment.attack, attack);
        add_figures(equipment.defence, item->defence);
        add_figures(equipment.strength, strength);
        equipment.prayer = static_cast<i16>(equipment.prayer + item->prayer);
    }
    for (const ItemStack& worn : equipment.worn) {
        const ItemStats* item = content.find(worn.item);
        if (item == nullptr) continue;
        const auto& index = content.effects_by_item;
        for (auto next = index.begin() + item->first_effect; next != index.end() && next->first == worn.item; ++next) {
            const GearEffect& effect = content.gear_effects[next->second];
            u64& word = (next->second < 128 ? equipment.effects : equipment.more_effects)[next->second / 64 % 2];
            const u64 bit = u64{1} << next->second % 64;
            const auto is_worn = [&](ItemSetId items) { return wears(world, id, items); };
            if ((word & bit) != 0 || !std::all_of(effect.worn.begin() + 1, effect.worn.end(), is_worn)) continue;
            word |= bit;
            equipment.restores_energy += effect.restores_energy;
            equipment.saves_ammunition = std::max(equipment.saves_ammunition, effect.saves_ammunition);
            equipment.saves_energy = std::max(equipment.saves_energy, effect.saves_energy);
            equipment.occasions |= effect.occasions;
            equipment.prayer = static_cast<i16>(equipment.prayer + effect.prayer);
        }
    }
}

void add_up_prayers(World& world, PlayerId id) {
    Prayers& prayers = world.edit<Prayers>(id);
    prayers = {prayers.active, prayers.fresh & prayers.active, prayers.drain_counter, prayers.overheads_blocked_until};
    for (u64 bits = prayers.active; bits != 0; bits &= bits - 1) {
        const Prayer* prayer = world.content().find(PrayerId(std::countr_zero(bits)));
        if (prayer == nullptr) continue;
        prayers.drain = static_cast<i16>(prayers.drain + prayer->drain);
        prayers.defence = static_cast<i16>(prayers.defence + prayer->defence);
        add_figures(prayers.accuracy, prayer->accuracy);
        add_figures(prayers.strength, prayer->strength);
        if (prayer->protection != Protection::none) prayers.protection = prayer->protection;
    }
}

}  // namespace rc
