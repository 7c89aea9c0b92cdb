// The OSRS Wiki's figures, as its DPS calculator ships them, and its template of monster locations.

#include "formats/reference/fighting.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The wiki has one page for all versions of an item, and the game has a name for each.
std::string name_in_game(const std::string& page, const std::string& version) {
    constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
        {"Poison", "(p)"},       {"Poison+", "(p+)"},  {"Poison++", "(p++)"}, {"Karambwan poison", "(kp)"},
        {"Trimmed", "(t)"},      {"Locked", " (l)"},   {"Lit", " (lit)"},     {"Inactive", " (inactive)"},
        {"Broken", " (broken)"}, {"Empty", " (empty)"}};
    for (const auto& [named, ending] : kEndings) {
        if (version == named) return page + std::string(ending);
    }
    if (parse_integer(version)) return fmt::format("{} {}", page, version);
    const bool is_charges = version.starts_with('(') && version.ends_with(')');
    return is_charges ? page + version : page;
}

/// Gives the versions that share a name with a charged one the game's ending, so that the plain name is the usable one.
void mark_uncharged(std::vector<std::pair<ItemOffer, std::string>>& rows) {
    std::set<std::string> charged;
    for (const auto& [row, version] : rows) {
        if (version == "Charged") charged.insert(row.name);
    }
    for (auto& [row, version] : rows) {
        if (version == "Uncharged" && charged.contains(row.name)) row.name += " (uncharged)";
    }
}

/// The wiki does not say what stacks. These are the pieces of gear that do in the cache of build 237.
bool is_known_to_stack(const std::string& name, bool is_shot) {
    constexpr std::array kShot = {"*arrow*",     "*bolt*",         "* dart*",  "* knife*", "* javelin*",
                                  "*thrownaxe*", "*throwing axe*", "* brutal", "* tar",    "*chinchompa"};
    constexpr std::array kOthers = {"escape crystal", "holy water", "hunter's spear",
                                    "imbued tephra",  "snowball",   "toktz xil ul"};
    const std::string key = name_key(name);
    const auto fits = [&](std::string_view pattern) { return fits_pattern(key, pattern); };
    return (is_shot && std::ranges::any_of(kShot, fits) && !key.ends_with("(bh)")) ||
           std::ranges::any_of(kOthers, fits);
}

/// Files of early 2024 have lists of figures in this order, in place of objects.
i16 figure_in(JsonView row, std::string_view group, std::string_view name) {
    const JsonView figures = row.at(group);
    const auto order = split(group == "skills"      ? "atk def hp magic ranged str"
                             : group == "offensive" ? "atk magic_str magic ranged ranged_str str"
                                                    : "crush magic ranged slash stab",
                             ' ');
    // Before there was flat armour, and a defence for each kind of missile.
    if (name == "flat_armour" && (figures.is_list() || !figures.find(name))) return 0;
    const bool is_missile = name == "light" || name == "standard" || name == "heavy";
    if (is_missile && (figures.is_list() || !figures.find(name))) name = "ranged";
    if (figures.is_list() && figures.size() != order.size()) figures.reject("expected {} figures", order.size());
    const JsonView figure = figures.is_list()
                                ? figures[static_cast<size_t>(std::ranges::find(order, name) - order.begin())]
                                : figures.at(name);
    return figure.is_null() ? i16{0} : figure.as<i16>();
}

/// As `figures_of`, in a group of a monster's row.
Entry monster_figures(JsonView row, std::string_view group, std::string_view keys) {
    Entry figures;
    for (const std::string_view pair : split(keys, ' '))
        figures.set(pair.substr(0, pair.find('=')), figure_in(row, group, pair.substr(pair.find('=') + 1)));
    return figures;
}

ItemOffer equipment_of(Import& job, JsonView row, bool& in_whole_percents) {
    constexpr std::string_view kStyles = "stab slash crush ranged magic";
    ItemOffer item{integer_of(row, "id", 0, kFirstOwnId - 1),
                   name_in_game(row.at("name").string(), text_of(row, "version"))};
    const auto slot = row.at("slot").as<Slot>();
    item.fields.set("slot", slot).set("two_handed", flag_of(row, "isTwoHanded"));
    item.fields.set("attack", figures_of(row.at("offensive"), kStyles));
    item.fields.set("defence", figures_of(row.at("defensive"), kStyles));
    item.fields.set("strength", figures_of(row.at("bonuses"), "melee=str ranged=ranged_str magic=magic_str"));
    item.fields.merge(figures_of(row.at("bonuses"), "prayer"));
    set_weight(item.fields, row);
    const std::string category = text_of(row, "category");
    if (slot == Slot::weapon) set_weapon(job, item.fields, category, optional_integer(row, "speed", -1, UINT8_MAX));
    if (is_known_to_stack(item.name, slot == Slot::ammo || category == "Thrown" || category == "Chinchompas"))
        item.definition.set("stackable", true);
    // Its bonus has been 10% or 5%, so 10 tenths of a percent would be a misreading.
    if (item.name == "Occult necklace" && row.at("bonuses").get("magic_str", 0) == 10) in_whole_percents = true;
    return item;
}

NpcOffer monster_of(JsonView row) {
    NpcOffer npc{integer_of(row, "id", 0, kFirstOwnId - 1), row.at("name").string(),
                 integer_of(row, "level", 0, INT16_MAX), std::max(integer_of(row, "size", 0, UINT8_MAX), 1)};
    const JsonView skills = row.at("skills");
    const Entry levels = monster_figures(row, "skills", "attack=atk defence=def strength=str ranged magic");
    npc.fields.set("hitpoints", skills.is_list() ? skills[2].integer(0, INT32_MAX) : integer_of(skills, "hp"))
        .set("levels", levels);
    npc.stats = npc.fields.view().text();
    npc.fields.set("accuracy", monster_figures(row, "offensive", "melee=atk ranged magic"));
    npc.fields.set("strength", monster_figures(row, "offensive", "melee=str ranged=ranged_str magic=magic_str"));
    npc.fields.set("defence",
                   monster_figures(row, "defensive", "stab slash crush magic light standard heavy flat_armour"));
    if (const auto speed = optional_integer(row, "speed", -1, UINT8_MAX); speed > 0) npc.fields.set("speed", *speed);
    if (const auto weakness = row.find("weakness"); weakness && !weakness->is_null())
        npc.fields.set("weakness", weakness->at("element").as<Element>()).merge(figures_of(*weakness, "severity"));
    npc.version = text_of(row, "version");
    npc.tags = row.get<std::vector<std::string>>("attributes", {});
    if (flag_of(row, "is_slayer_monster")) npc.tags.emplace_back("slayer");
    if (const auto styles = row.get<std::optional<std::vector<std::string>>>("style", {}))
        npc.attacks = attacks_of(*styles, text_of(row, "max_hit"));
    return npc;
}

/// A pin is "x:3169,y:3956" or "3169,3956", and may go on with other labels, such as "levels:25".
void offer_pin(Import& job, JsonView row, const std::string& pin) {
    const std::vector<i32> numbers = numbers_in(pin);
    if (numbers.size() < 2) return;
    const size_t label = pin.find("levels:");
    const std::vector<i32> levels = numbers_in(label != std::string::npos ? pin.substr(label) : text_of(row, "levels"));
    const std::vector<i32> planes = numbers_in(text_of(row, "plane"));
    if (numbers[0] >= kWorldSize || numbers[1] >= kWorldSize) fail("the pin {} is outside the world", pin);
    const Tile at(numbers[0], numbers[1], planes.empty() ? 0 : std::min(planes.front(), kLevels));
    if (!job.is_exported(at)) return;
    const std::string name = text_of(row, "name");
    NpcJoin::Found npc = job.npcs().find(IdEra::today, -1, name);
    for (const i32 level : levels) {
        npc = job.npcs().find(IdEra::today, -1, name, level);
        if (npc.id) break;
    }
    job.offer({npc, name, at});
}

}  // namespace

void import_wiki_equipment(Import& job) {
    std::vector<std::pair<ItemOffer, std::string>> rows;
    Path too_old;
    job.each_row("item", [&](JsonView row) {
        bool in_whole_percents = false;
        rows.emplace_back(equipment_of(job, row, in_whole_percents), text_of(row, "version"));
        if (in_whole_percents) too_old = job.path();
    });
    if (!too_old.empty())
        fail("{}: it gives magic damage in whole percents, as files of early 2024 do; download a later one",
             too_old.string());
    mark_uncharged(rows);
    for (auto& [row, version] : rows) job.offer(IdEra::today, std::move(row));
}

void import_wiki_aliases(Import& job) {
    job.each_row("item", [&](JsonView row) {
        const std::vector<i32> key = numbers_in(job.row_place());
        if (key.size() != 1) fail("its key is not an id");
        const ItemStats* variant = job.content().find(job.item(IdEra::today, key.front()));
        const ItemStats* base = job.content().find(job.item(IdEra::today, row.as<i32>()));
        if (variant == nullptr || base == nullptr || variant->slot != base->slot) return;
        if (!variant->requirements.empty() || base->requirements.empty()) return;
        Entry levels;
        for (const SkillLevel& needed : base->requirements) levels.set(name_of(needed.skill), needed.level);
        job.add("items", Entry().set("id", variant->id).set("requirements", levels));
    });
}

void import_wiki_monsters(Import& job) {
    job.each_row("NPC", [&](JsonView row) { job.offer(IdEra::today, monster_of(row)); });
}

void import_wiki_spells(Import& job) {
    job.each_row("spell", [&](JsonView row) {
        const std::string& name = row.at("name").string();
        if (job.catalogue().names(Spell::kNoun).all(name).empty())
            return job.gap("spell", name, "our rules lack it, and no source has its level and runes");
        Entry spell = Entry().set("name", name);
        if (const i32 most = integer_of(row, "max_hit"); most > 0) spell.set("max_hit", most);
        if (const auto element = row.get<std::optional<Element>>("element", {})) spell.set("element", *element);
        job.add("spells", spell);
    });
}

void import_wiki_locations(Import& job) {
    job.each_row("NPC spawn", [&](JsonView row) {
        for (const JsonView pin : row.at("list").items()) offer_pin(job, row, pin.string());
    });
}

}  // namespace rc
