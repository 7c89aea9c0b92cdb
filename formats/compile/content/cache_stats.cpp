#include "formats/compile/content/cache_stats.hpp"

#include "formats/assets/item.hpp"
#include "formats/assets/npc.hpp"

namespace rc {
namespace {

/// The ids of params, which rsmod's list of them names. Those for the range and the style are not on that list: they
/// agree with the wiki's figures.
enum ParamId : i32 {
    kFirstAttackBonus = 0,
    kFirstDefenceBonus = 5,
    kMeleeStrength = 10,
    kPrayerBonus = 11,
    kRangedStrength = 12,
    kAttackRange = 13,
    kAttackSpeed = 14,
    kNpcStyle = 26,
    kNpcMagicDamage = 65,
    kAddedRangedStrength = 189,
    kMagicDamage = 299,
};
/// The order of the five attack bonuses, and of the five defence bonuses.
constexpr std::array kBonusOrder = {&ByStyle::stab, &ByStyle::slash, &ByStyle::crush, &ByStyle::magic,
                                    &ByStyle::ranged};
/// A skill and a level each.
constexpr std::array<std::array<i32, 2>, 7> kRequirementParams = {
    {{434, 436}, {435, 437}, {191, 613}, {579, 614}, {610, 615}, {611, 616}, {612, 617}}};
constexpr std::array<std::pair<i32, std::string_view>, 3> kTagParams = {
    {{190, "dragon"}, {1178, "golem"}, {1353, "kalphite"}}};

/// By an item's first wear slot. The others are parts of the body.
constexpr std::array kWearSlots = {Slot::head,   Slot::cape, Slot::neck, Slot::weapon, Slot::body,
                                   Slot::shield, Slot::none, Slot::legs, Slot::none,   Slot::hands,
                                   Slot::feet,   Slot::none, Slot::ring, Slot::ammo};
constexpr i32 kShieldWearSlot = 5;

/// The weapon type of each item category, as the wiki has it for the weapons in that category.
constexpr std::pair<i32, std::string_view> kWeaponCategories[] = {
    {1, "Staff"},     {21, "Slash Sword"}, {24, "Thrown"},       {25, "Stab Sword"},   {26, "Blunt"},
    {35, "Axe"},      {36, "Spear"},       {37, "Crossbow"},     {39, "Spiked"},       {42, "Banner"},
    {55, "Blunt"},    {61, "2h Sword"},    {64, "Bow"},          {65, "Claw"},         {66, "Polearm"},
    {67, "Pickaxe"},  {92, "Polestaff"},   {96, "Gun"},          {106, "Bow"},         {150, "Whip"},
    {273, "Polearm"}, {567, "Crossbow"},   {572, "Chinchompas"}, {586, "Salamander"},  {1014, "Bulwark"},
    {1193, "Scythe"}, {1588, "Partisan"},  {2179, "Blunt"},      {2418, "Multi-Melee"}};

std::optional<i16> figure_in(const Params& params, i32 id) {
    const auto found = std::ranges::find(params, id, &ParamValue::param);
    const i64* number = found != params.end() ? std::get_if<i64>(&found->value) : nullptr;
    if (number == nullptr) return std::nullopt;
    return static_cast<i16>(std::clamp<i64>(*number, INT16_MIN, INT16_MAX));
}

template <class Field>
void take_figure(const Params& params, i32 id, Field& field) {
    const auto figure = figure_in(params, id);
    if (figure && std::in_range<Field>(*figure)) field = static_cast<Field>(*figure);
}

void take_speed(const Params& params, u8& speed) {
    if (figure_in(params, kAttackSpeed) > 0) take_figure(params, kAttackSpeed, speed);
}

void take_bonuses(const Params& params, ItemStats& stats) {
    // A bonus that is not stored is 0, unless the server works all of them out, as it does for gear that wears down.
    const auto is_bonus = [](const ParamValue& one) {
        return one.param <= kRangedStrength || one.param == kAddedRangedStrength || one.param == kMagicDamage;
    };
    if (std::ranges::none_of(params, is_bonus)) return;
    const auto figure = [&](size_t id) { return figure_in(params, static_cast<i32>(id)).value_or(0); };
    for (size_t i = 0; i < kBonusOrder.size(); ++i) {
        stats.attack.*kBonusOrder[i] = figure(kFirstAttackBonus + i);
        stats.defence.*kBonusOrder[i] = figure(kFirstDefenceBonus + i);
    }
    stats.strength = {figure(kMeleeStrength), static_cast<i16>(figure(kRangedStrength) + figure(kAddedRangedStrength)),
                      figure(kMagicDamage)};
    stats.prayer = figure(kPrayerBonus);
}

void take_requirements(const Params& params, ItemStats& stats) {
    std::vector<SkillLevel> levels;
    for (const auto& [skill_param, level_param] : kRequirementParams) {
        const auto skill = static_cast<size_t>(figure_in(params, skill_param).value_or(-1));
        const int level = figure_in(params, level_param).value_or(0);
        if (skill < kSkillCount && level >= 1 && level <= kMostLevel)
            levels.push_back({static_cast<Skill>(skill), static_cast<u8>(level)});
    }
    if (!levels.empty()) stats.requirements = levels;
}

void take_weapon(Catalogue& catalogue, const Item& item, ItemStats& stats) {
    stats.two_handed = std::ranges::count(item.wear_slots, kShieldWearSlot) > 0;
    take_speed(item.params, stats.speed);
    const int range = figure_in(item.params, kAttackRange).value_or(0);
    if (range > 1) take_figure(item.params, kAttackRange, stats.range);
    // A source's type is finer than the category.
    const auto category = std::ranges::find(kWeaponCategories, item.category, &std::pair<i32, std::string_view>::first);
    if (stats.type || category == std::end(kWeaponCategories)) return;
    const bool is_powered = category->second == "Staff" && range > 1;
    stats.type =
        WeaponTypeId(catalogue.names(WeaponType::kNoun).meant(is_powered ? "Powered Staff" : category->second));
}

Style style_of(const Npc& npc) {
    constexpr std::array kStyles = {Style::stab, Style::slash, Style::crush, Style::crush, Style::ranged, Style::magic};
    const auto number = static_cast<size_t>(figure_in(npc.params, kNpcStyle).value_or(-1));
    return number < kStyles.size() ? kStyles[number] : Style::crush;
}

void take_npc(Catalogue& catalogue, const Npc& npc, NpcStats& stats) {
    if (stats.hitpoints == 0) {
        stats.attacks = {{.style = style_of(npc)}};
        stats.is_incomplete = true;
        for (const auto& [param, tag] : kTagParams) {
            if (figure_in(npc.params, param) == 1) stats.tags.emplace_back(catalogue.resolve("tag", tag));
        }
        // Few NPCs store these. The others' are known only to the server.
        for (i32 id = kFirstAttackBonus; id < kFirstAttackBonus + 3; ++id)
            stats.accuracy.melee = std::max(stats.accuracy.melee, figure_in(npc.params, id).value_or(0));
        for (i16* against : {&stats.defence.light, &stats.defence.standard, &stats.defence.heavy})
            take_figure(npc.params, kFirstDefenceBonus + 4, *against);
    }
    const auto level = [&](size_t place) { return static_cast<i16>(std::min<i32>(npc.stats[place], INT16_MAX)); };
    stats.hitpoints = npc.stats[3];
    stats.levels = {level(0), level(1), level(2), level(4), level(5)};
    const std::pair<i32, i16*> figures[] = {
        {kFirstAttackBonus + 3, &stats.accuracy.magic}, {kFirstAttackBonus + 4, &stats.accuracy.ranged},
        {kFirstDefenceBonus, &stats.defence.stab},      {kFirstDefenceBonus + 1, &stats.defence.slash},
        {kFirstDefenceBonus + 2, &stats.defence.crush}, {kFirstDefenceBonus + 3, &stats.defence.magic},
        {kMeleeStrength, &stats.strength.melee},        {kRangedStrength, &stats.strength.ranged},
        {kNpcMagicDamage, &stats.strength.magic}};
    for (const auto& [param, field] : figures) take_figure(npc.params, param, *field);
    take_speed(npc.params, stats.speed);
}

}  // namespace

void add_item_stats(Catalogue& catalogue, const Library& library) {
    for (const i32 id : library.source().ids(Kind::item)) {
        const Item* item = catalogue.content().find(ItemId(id)) != nullptr ? library.find(ItemId(id)) : nullptr;
        const auto wear_slot = static_cast<size_t>(item != nullptr ? item->wear_slots[0] : -1);
        if (wear_slot >= kWearSlots.size() || kWearSlots[wear_slot] == Slot::none) continue;
        ItemStats& stats = catalogue[ItemId(id)];
        // A tool or a tankard has a slot too, for the animations in which it is held.
        if (stats.slot == Slot::none && !offers_to_wear(*item)) continue;
        stats.slot = kWearSlots[wear_slot];
        take_bonuses(item->params, stats);
        take_requirements(item->params, stats);
        if (stats.slot == Slot::weapon) take_weapon(catalogue, *item, stats);
    }
}

void add_npc_stats(Catalogue& catalogue, const Library& library) {
    for (const i32 id : library.source().ids(Kind::npc)) {
        const Npc* npc = catalogue.content().find(NpcId(id)) != nullptr ? library.find(NpcId(id)) : nullptr;
        if (npc != nullptr && has_stats(*npc)) take_npc(catalogue, *npc, catalogue[NpcId(id)]);
    }
}

}  // namespace rc
