// osrsbox-db: the cache's and the wiki's figures of 2021.

#include <cmath>

#include "formats/reference/fighting.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// It says whether an NPC is poisonous, but not how much.
constexpr i32 kUsualPoison = 4;

Entry requirements_of(JsonView levels) {
    Entry requirements;
    if (levels.is_null()) return requirements;
    for (const auto& [skill, level] : levels.members()) {
        // A combat level is no skill.
        if (enum_named<Skill>(skill)) requirements.set(skill, level.integer(1, kMostLevel));
    }
    return requirements;
}

void set_equipment(Import& job, Entry& item, JsonView row) {
    const JsonView worn = row.at("equipment");
    const bool two_handed = worn.at("slot").string() == "2h";
    item.set("slot", two_handed ? Slot::weapon : worn.at("slot").as<Slot>()).set("two_handed", two_handed);
    item.set("attack", figures_of(worn,
                                  "stab=attack_stab slash=attack_slash crush=attack_crush ranged=attack_ranged "
                                  "magic=attack_magic"));
    item.set("defence", figures_of(worn,
                                   "stab=defence_stab slash=defence_slash crush=defence_crush "
                                   "ranged=defence_ranged magic=defence_magic"));
    item.set("strength", figures_of(worn, "melee=melee_strength ranged=ranged_strength")
                             .set("magic", 10 * optional_integer(worn, "magic_damage", -1000, 1000).value_or(0)));
    item.merge(figures_of(worn, "prayer"));
    item.set("requirements", requirements_of(worn.at("requirements")));
    if (const JsonView weapon = row.at("weapon"); !weapon.is_null())
        set_weapon(job, item, text_of(weapon, "weapon_type"), optional_integer(weapon, "attack_speed", -1, UINT8_MAX));
}

ItemOffer osrsbox_item_of(Import& job, JsonView row) {
    ItemOffer item{integer_of(row, "id", 0, kFirstOwnId - 1), row.at("name").string(), flag_of(row, "noted")};
    if (!job.target().has_cache) {
        item.definition.set("stackable", item.is_note || flag_of(row, "stackable"))
            .set("value", integer_of(row, "cost"));
        item.definition.set("on_exchange", flag_of(row, "tradeable_on_ge"));
        if (const auto least = row.find("stacked"); least && least->is_number())
            item.definition.set("is_stack_picture", true);
        const auto link = optional_integer(row, item.is_note ? "linked_id_item" : "linked_id_noted");
        if (link) item.definition.set(item.is_note ? "note_of" : "note", *link);
    }
    if (item.is_note) return item;
    item.fields.set("tradeable", flag_of(row, "tradeable"));
    set_weight(item.fields, row);
    if (flag_of(row, "equipable_by_player") && !row.at("equipment").is_null()) set_equipment(job, item.fields, row);
    return item;
}

/// Gathers drops into tables so that each keeps its published chance. The source does not say which exclude each
/// other, so those of the same number of rolls do, as far as their chances fit into one table.
class DropTables {
public:
    void add(const Entry& drop, double chance, i32 rolls) {
        auto table = std::find_if(tables_.begin(), tables_.end(), [&](const Table& one) {
            return one.rolls == rolls && one.total + chance <= 1 + 1e-12;
        });
        if (table == tables_.end()) table = tables_.insert(table, {rolls});
        table->total += chance;
        table->drops.push_back(drop);
    }

    std::vector<Entry> entries() const {
        std::vector<Entry> entries;
        for (const Table& table : tables_) {
            entries.push_back(Entry().set("one_of", table.drops));
            if (table.rolls != 1) entries.back().set("rolls", table.rolls);
        }
        return entries;
    }

private:
    struct Table {
        i32 rolls = 1;
        double total = 0;
        std::vector<Entry> drops;
    };

    std::vector<Table> tables_;
};

void set_drops(Import& job, NpcOffer& npc, JsonView row) {
    DropTables tables;
    for (const JsonView drop : row.at("drops").items()) {
        const i32 id = integer_of(drop, "id");
        const ItemStats* item = job.content().find(job.item(IdEra::today, id, drop.at("name").string()));
        if (item == nullptr) {
            npc.lacking_items.push_back(fmt::format("{} ({})", drop.at("name").string(), id));
            continue;
        }
        const double chance = drop.at("rarity").real();
        if (!(chance >= 0 && chance <= 1)) drop.at("rarity").reject("expected a chance from 0 to 1");
        Entry entry = Entry().set("item", flag_of(drop, "noted") && item->note ? item->note : item->id);
        if (chance < 1) entry.set("chance", chance);
        // "5", "5-10", or a list, of which we take the span.
        if (const std::vector<i32> counts = numbers_in(text_of(drop, "quantity")); !counts.empty()) {
            const auto [least, most] = std::minmax_element(counts.begin(), counts.end());
            if (*most == 0) continue;
            if (*most > 1) entry.set("count", std::array{std::max(*least, 1), *most});
        }
        tables.add(entry, chance, integer_of(drop, "rolls", 1, UINT8_MAX));
    }
    npc.fields.set("drops", tables.entries());
}

void set_stats(NpcOffer& npc, JsonView row) {
    const Entry levels = figures_of(row,
                                    "attack=attack_level defence=defence_level strength=strength_level "
                                    "ranged=ranged_level magic=magic_level");
    npc.fields.set("hitpoints", optional_integer(row, "hitpoints", 0).value_or(0)).set("levels", levels);
    npc.stats = npc.fields.view().text();
    npc.fields.set("accuracy", figures_of(row, "melee=attack_bonus ranged=attack_ranged magic=attack_magic"));
    npc.fields.set("strength", figures_of(row, "melee=strength_bonus ranged=ranged_bonus magic=magic_bonus"));
    npc.fields.set("defence", figures_of(row,
                                         "stab=defence_stab slash=defence_slash crush=defence_crush "
                                         "magic=defence_magic light=defence_ranged standard=defence_ranged "
                                         "heavy=defence_ranged"));
    if (const auto speed = optional_integer(row, "attack_speed", -1, UINT8_MAX); speed > 0)
        npc.fields.set("speed", *speed);
    npc.attacks = attacks_of(row.at("attack_type").as<std::vector<std::string>>(), text_of(row, "max_hit"));
}

NpcOffer osrsbox_monster_of(Import& job, JsonView row) {
    NpcOffer npc{integer_of(row, "id", 0, kFirstOwnId - 1), row.at("name").string(),
                 integer_of(row, "combat_level", 0, INT16_MAX), std::max(integer_of(row, "size", 0, UINT8_MAX), 1)};
    set_stats(npc, row);
    npc.fields.set("aggression", flag_of(row, "aggressive") ? Aggression::usual : Aggression::none);
    if (flag_of(row, "poisonous")) npc.fields.set("poison", kUsualPoison);
    if (flag_of(row, "venomous")) npc.fields.set("venomous", true);
    if (flag_of(row, "immune_poison")) npc.fields.set("immune_to_poison", true);
    if (flag_of(row, "immune_venom")) npc.fields.set("immune_to_venom", true);
    // The wiki's attributes and its word on slayer monsters are newer, and must not be added to.
    if (!job.has_source("the wiki's monsters")) {
        npc.tags = row.get<std::vector<std::string>>("attributes", {});
        if (flag_of(row, "slayer_monster")) npc.tags.emplace_back("slayer");
    }
    for (const JsonView category : row.items_of("category")) npc.tags.push_back(category.string());
    if (const auto level = optional_integer(row, "slayer_level", 0, kMostLevel); level > 1)
        npc.fields.set("slayer_level", *level);
    if (const auto points = row.get<std::optional<double>>("slayer_xp", {}); points > 0)
        npc.fields.set("slayer_experience", *points);
    set_drops(job, npc, row);
    return npc;
}

}  // namespace

void import_osrsbox_items(Import& job) {
    job.each_row("item", [&](JsonView row) {
        if (!flag_of(row, "placeholder")) job.offer(IdEra::today, osrsbox_item_of(job, row));
    });
}

void import_osrsbox_monsters(Import& job) {
    job.each_row("NPC", [&](JsonView row) { job.offer(IdEra::today, osrsbox_monster_of(job, row)); });
}

void import_osrsbox_prayers(Import& job) {
    // With no prayer bonus a point goes whenever the counter passes 60, and a minute has 100 ticks.
    constexpr double kDrainForPointPerMinute = 0.6;
    job.each_row("prayer", [&](JsonView row) {
        const std::string& name = row.at("name").string();
        if (job.catalogue().names(Prayer::kNoun).all(name).empty()) return job.gap("prayer", name, "our rules lack it");
        const long drain = std::lround(row.at("drain_per_minute").real() * kDrainForPointPerMinute);
        job.add(
            "prayers",
            Entry().set("name", name).set("requirements", requirements_of(row.at("requirements"))).set("drain", drain));
    });
}

}  // namespace rc
