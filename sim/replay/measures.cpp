#include "sim/replay/measures.hpp"

#include "formats/pack/pack.hpp"
#include "formats/rules/content_names.hpp"
#include "sim/replay/story_lines.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/player_combat.hpp"
#include "sim/systems/combat/wilderness.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/systems/equipment/charges.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/interaction/locs.hpp"
#include "sim/systems/inventory/bank.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/loot/ground.hpp"

namespace rc {
namespace {

bool is_moving(const World& world, Actor subject) {
    const NpcState* npc = npc_of(world, subject);
    if (npc != nullptr) return npc->destination != npc->at.point();
    return subject.is_player() && (player_of(world, subject)->travelling || !player_of(world, subject)->route.empty());
}

i64 landed(const World& world, Actor subject, bool counts_damage) {
    i64 sum = 0;
    for (const Event& event : world.events()) {
        if (event.type == EventType::hit && event.subject() == subject) sum += counts_damage ? event.amount : 1;
    }
    return sum;
}

i64 worn(const World& world, Actor subject, i32 item) {
    for (const ItemStack& stack : world.part<Equipment>(subject.player()).worn) {
        if (stack.item.value == item) return stack.count;
    }
    return 0;
}

/// Those within five tiles that have this one's name, as the player sees them.
i64 locs_around(const World& world, PlayerId id, LocId named) {
    const Activities& tables = activities_of(world);
    i64 count = 0;
    for_each_loc(world, world.player(id).at, 5, [&](const PlacedLoc& loc) {
        const LocKind* kind = tables.find(morphed(world, id, loc.id));
        if (kind != nullptr && kind->name == tables.find(named)->name) ++count;
    });
    return count;
}

// clang-format off
#define MEASURE(expression) \
    [](const World& world, [[maybe_unused]] Actor who, [[maybe_unused]] i32 named) -> i64 { return expression; }

const Measure kMeasures[] = {
    {"energy", "", false, false, MEASURE(player_of(world, who)->energy)},
    {"hitpoints", "", false, true, MEASURE(level_of(world, who, Skill::hitpoints))},
    {"moving", "", true, true, MEASURE(is_moving(world, who))},
    {"idle", "", true, true, MEASURE(!is_moving(world, who))},
    {"alive", "", true, true, MEASURE(is_alive(world, who))},
    {"dead", "", true, true, MEASURE(!is_alive(world, who))},
    {"won", "", true, false, MEASURE(encounter_state(world).ending == Ending::won)},
    {"lost", "", true, false, MEASURE(encounter_state(world).ending == Ending::lost)},
    {"wave", "", false, false, MEASURE(encounter_state(world).wave)},
    {"fighting", "", true, true, MEASURE(is_alive(world, target_of(world, who)))},
    {"frozen", "", true, true, MEASURE(is_frozen(world, who))},
    {"poisoned", "", true, true, MEASURE(fighter_of(world, who) != nullptr && fighter_of(world, who)->poison != 0)},
    {"envenomed", "", true, true, MEASURE(fighter_of(world, who) != nullptr && fighter_of(world, who)->venom != 0)},
    {"hits", "", false, true, MEASURE(landed(world, who, false))},
    {"damage", "", false, true, MEASURE(landed(world, who, true))},
    {"level", "skill", false, true, MEASURE(level_of(world, who, static_cast<Skill>(named)))},
    {"base_level", "skill", false, true, MEASURE(base_level_of(world, who, static_cast<Skill>(named)))},
    {"experience", "skill", false, false, MEASURE(experience_of(world, who.player(), static_cast<Skill>(named)) / 10)},
    {"special", "", false, false, MEASURE(world.part<PlayerFighter>(who.player()).special_energy / 10)},
    {"praying", "prayer", true, false, MEASURE(world.part<Prayers>(who.player()).has(PrayerId(named)))},
    {"inventory", "item", false, false, MEASURE(count_item(world, who.player(), ItemId(named)))},
    {"free_slots", "", false, false, MEASURE(free_slots(world.part<Inventory>(who.player())))},
    {"wearing", "item", true, false, MEASURE(worn(world, who, named))},
    {"worn", "item", false, false, MEASURE(worn(world, who, named))},
    {"charges", "item", false, false, MEASURE(world.content().find(ItemId(named)) != nullptr ? charges_in(world, who.player(), *world.content().find(ItemId(named))) : 0)},
    {"skulled", "", true, false, MEASURE(is_skulled(world, who.player()))},
    {"weight",  "", false, false, MEASURE(player_of(world, who)->weight / 1000)},
    {"bank", "item", false, false, MEASURE(count_banked(world, who.player(), ItemId(named)))},
    {"ground", "item", false, true, MEASURE(count_on_ground(world, who.is_player() ? who.player() : PlayerId(0), ItemId(named), place_of(world, who).tile()))},
    {"variable", "variable", false, true, MEASURE(value_of(world, world.pack().content().variables[static_cast<size_t>(named)], who))},
    {"working", "", true, false, MEASURE(player_of(world, who)->has_intent())},
    {"locs", "loc", false, false, MEASURE(locs_around(world, who.player(), LocId(named)))},
    {"varp", "varp", false, false, MEASURE(varp_of(world, who.player(), VarpId(named)))},
    {"varbit", "varbit", false, false, MEASURE(varbit_of(world, who.player(), VarbitId(named)))},
};
// clang-format on

void give(Game& game, PlayerId id, i32 item, i32 count) {
    expect_subsystem(game.world, Subsystem::inventory);
    if (const i32 added = add_item(game.world, id, {ItemId(item), count}); added < count)
        fail("only {} of {} {} fit the inventory", added, count, name_of(game.content, ItemId(item)));
}

void wear(Game& game, PlayerId id, i32 item, i32 count) {
    World& world = game.world;
    expect_subsystem(world, Subsystem::equipment);
    if (count > 1 && !is_stackable(game.content, ItemId(item))) fail("only what stacks can be worn several at a time");
    // It goes through an inventory of its own, so that the order of the lines does not matter.
    const Inventory carried = std::exchange(world.edit<Inventory>(id), {});
    add_item(world, id, {ItemId(item), count});
    Switches switches(world, id);
    const Refusal reason = equip(switches, ItemId(item));
    switches.add_up();
    const Inventory left = std::exchange(world.edit<Inventory>(id), carried);
    const std::string name = name_of(game.content, ItemId(item));
    if (reason != Refusal::none) fail("{} cannot be worn: {}", name, name_of(reason));
    for (const ItemStack& stack : left.slots) {
        if (stack.item) fail("{} cannot be worn with {}", name, name_of(game.content, stack.item));
    }
    weigh(world, id);
}

void carry(Game& game, PlayerId id, i32 item, i32 count) {
    remove_item(game.world, id, {ItemId(item), INT32_MAX});
    if (count > 0) give(game, id, item, count);
}

void unpack(Game& game, PlayerId id, i32 /*named*/, i32 /*number*/) {
    expect_subsystem(game.world, Subsystem::inventory);
    game.world.edit<Inventory>(id) = {};
    weigh(game.world, id);
}

void strip(Game& game, PlayerId id, i32 /*named*/, i32 /*number*/) {
    if (!game.world.has(Subsystem::equipment)) return;
    game.world.edit<Equipment>(id) = {};
    refresh_equipment(game.world, id);
    if (game.world.has(Subsystem::combat)) choose_option(game.world, id, 0, false);
}

void take_kit(Game& game, PlayerId id, i32 loadout, i32 /*number*/) {
    strip(game, id, 0, 0);
    unpack(game, id, 0, 0);
    game.world.player(id).base_levels = {};
    outfit(game.world, id, encounter_of(game.world)->loadouts[static_cast<size_t>(loadout)]);
}

void set_weapon_style(Game& game, PlayerId id, i32 /*named*/, i32 option) {
    expect_subsystem(game.world, Subsystem::combat);
    if (choose_option(game.world, id, option - 1, false) != Refusal::none) fail("the weapon has no such style");
}

void set_autocast(Game& game, PlayerId id, i32 spell, i32 /*number*/) {
    expect_subsystem(game.world, Subsystem::combat);
    if (const Refusal reason = choose_autocast(game.world, id, SpellId(spell), false); reason != Refusal::none)
        fail("{} cannot be autocast: {}", game.content.find(SpellId(spell))->name, name_of(reason));
}

void set_base_level(Game& game, PlayerId id, i32 skill, i32 level) {
    game.world.player(id).set_level(static_cast<Skill>(skill), level);
}

void bank(Game& game, PlayerId id, i32 item, i32 count) {
    expect_subsystem(game.world, Subsystem::inventory);
    if (add_to_bank(game.world, id, {ItemId(item), count}) < count) fail("the bank is full");
}

void fill_pouch(Game& game, PlayerId id, i32 item, i32 count) {
    expect_subsystem(game.world, Subsystem::inventory);
    auto& pouch = game.world.edit<Inventory>(id).pouch;
    const auto empty = std::ranges::find(pouch, ItemId(), &ItemStack::item);
    if (empty == pouch.end()) fail("a rune pouch holds {} kinds", pouch.size());
    *empty = {ItemId(item), count};
}

void charge(Game& game, PlayerId id, i32 item, i32 count) {
    expect_subsystem(game.world, Subsystem::equipment);
    const ItemStats& stats = *game.content.find(ItemId(item));
    if (stats.charges == 0) fail("{} has no charges", stats.name);
    if (!set_charges(game.world, id, stats.id, count))
        fail("a world has room for the charges of {} items for each player", Charges::kRoomPerPlayer);
}

void set_skull(Game& game, PlayerId id, i32 /*named*/, i32 ticks) {
    expect_subsystem(game.world, Subsystem::combat);
    game.world.edit<PlayerFighter>(id).skulled_until = game.world.after(ticks);
}

void set_level(Game& game, PlayerId id, i32 skill, i32 level) {
    if (level == 0 && static_cast<Skill>(skill) == Skill::hitpoints) fail("a player needs at least 1 hitpoint");
    game.world.player(id).levels[static_cast<size_t>(skill)] = static_cast<u8>(level);
}

void set_special(Game& game, PlayerId id, i32 /*named*/, i32 percent) {
    expect_subsystem(game.world, Subsystem::combat);
    game.world.edit<PlayerFighter>(id).special_energy = static_cast<i16>(10 * percent);
}

void set_spellbook(Game& game, PlayerId id, i32 tag, i32 /*number*/) {
    expect_subsystem(game.world, Subsystem::combat);
    if (std::ranges::count(game.content.spells, TagId(tag), &Spell::book) == 0) fail("no spell is of that book");
    game.world.edit<PlayerFighter>(id).spellbook = TagId(tag);
}

void set_variable(Game& game, PlayerId id, i32 named, i32 value) {
    const Variable& variable = game.world.pack().content().variables[static_cast<size_t>(named)];
    i32* place = variable_of(game.world, variable.scope, variable.index, Actor::of(id));
    if (place == nullptr) fail("{} is not a variable of this world or its players", variable.name);
    *place = value;
}

template <class Key, bool (*Set)(World&, PlayerId, Key, i32)>
void set_bits(Game& game, PlayerId id, i32 named, i32 value) {
    if (!Set(game.world, id, Key(named), value)) fail("there is no room for it, or no subsystem is on");
}

const Grant kGrants[] = {
    {"varp", "varp", std::nullopt, INT32_MIN, INT32_MAX, set_bits<VarpId, set_varp>},
    {"varbit", "varbit", std::nullopt, 0, INT32_MAX, set_bits<VarbitId, set_varbit>},
    {"give", "item", 1, 1, INT32_MAX, give},
    {"wear", "item", 1, 1, INT32_MAX, wear},
    {"pouch", "item", 1, 1, INT32_MAX, fill_pouch},
    {"charges", "item", std::nullopt, 1, INT32_MAX, charge},
    {"skull", "", kSkullTicks, 0, INT32_MAX, set_skull},
    {"bank", "item", 1, 1, INT32_MAX, bank},
    {"level", "skill", std::nullopt, 0, UINT8_MAX, set_level},
    {"special", "", std::nullopt, 0, 100, set_special},
    {"spellbook", "tag", 0, 0, 0, set_spellbook},
    {"variable", "variable", std::nullopt, INT32_MIN, INT32_MAX, set_variable},
    {"carry", "item", std::nullopt, 0, INT32_MAX, carry},
    {"unpack", "", 0, 0, 0, unpack},
    {"strip", "", 0, 0, 0, strip},
    {"kit", "loadout", 0, 0, 0, take_kit},
    {"weapon_style", "", std::nullopt, 1, INT32_MAX, set_weapon_style},
    {"autocasts", "spell", 0, 0, 0, set_autocast},
    {"base_level", "skill", std::nullopt, 1, kMostLevel, set_base_level},
};

template <class Row>
std::vector<Row> joined(std::initializer_list<std::span<const Row>> tables) {
    std::vector<Row> all;
    for (const auto table : tables) all.insert(all.end(), table.begin(), table.end());
    return all;
}

}  // namespace

std::span<const Measure> measures() {
    static const auto kAll = joined<Measure>({kMeasures, story_measures()});
    return kAll;
}

std::span<const Grant> grants() {
    static const auto kAll = joined<Grant>({kGrants, story_grants()});
    return kAll;
}

void expect_subsystem(const World& world, Subsystem subsystem) {
    if (!world.has(subsystem)) fail("this needs the subsystem {}, which is off", name_of(subsystem));
}

}  // namespace rc
