// parsed-osrs's recipes, with the odds of the wiki's success charts.

#include "formats/assets/item.hpp"
#include "formats/reference/skill_tables.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr i64 kInventorySlots = 28;

struct QuestNeed {
    std::string name;
    bool is_whole = true;
};

/// Those that a note names, as "Partial completion of Lost City" or "Completed the Hard Kandarin Diary" does.
std::vector<QuestNeed> quests_in(std::string notes) {
    const std::string lower = lower_case(notes);
    // From the last to the first, since each name ends where the next phrase begins.
    std::map<size_t, std::pair<size_t, bool>, std::greater<>> starts;
    for (const std::string_view lead : {"partial completion of ", "completion of ", "completed ", "started "}) {
        for (size_t at = 0; (at = lower.find(lead, at)) != std::string::npos; at += lead.size())
            starts.try_emplace(at + lead.size(), at, lead.starts_with("compl"));
    }
    std::vector<QuestNeed> needs;
    for (const auto& [start, phrase] : starts) {
        std::string name = notes.substr(std::min(start, notes.size()));
        notes.resize(std::min(phrase.first, notes.size()));
        for (const std::string_view end :
             {". ", "\n", "  ", " or ", " to ", " & a ", " quest", " Learn ", " Accessible ", " Giants' F"})
            name.resize(std::min(name.find(end), name.size()));
        if (name.starts_with("the ")) name.erase(0, 4);
        name = trim(name);
        if (name.ends_with('.') && !name.ends_with("...")) name.pop_back();
        if (!name.empty() && name.find('"') == std::string::npos) needs.push_back({name, phrase.second});
    }
    return needs;
}

class RecipeImporter {
public:
    explicit RecipeImporter(Import& job) : job_(job), lines_(chart_lines(job, "recipe")) {}

    void add(JsonView row) {
        const std::vector<ItemStack> inputs = stacks_in(row.at("inputs"), "input");
        const std::vector<ItemStack> outputs = stacks_in(row.at("outputs"), "output");
        std::vector<ItemId> tools;
        for (const JsonView tool : row.items_of("toolIds"))
            tools.push_back(job_.need_item(IdEra::today, tool.as<i32>()));
        if (slots_for(inputs) + std::ssize(tools) > kInventorySlots ||
            slots_for(outputs) + std::ssize(tools) > kInventorySlots)
            throw Misfit("its inputs or its outputs do not fit an inventory");
        const i64 ticks = optional_integer(row, "ticks", 0).value_or(1);
        if (ticks > UINT8_MAX)
            throw Misfit(fmt::format("it takes {} ticks, which is no work that a player stands at", ticks));
        const std::vector<Entry> skills = skills_in(row);
        const std::string facility = text_of(row, "facility");
        std::vector<std::string> facilities;
        if (!facility.empty()) facilities.push_back(known_facility(facility));
        // The source names no heat for what is burnt on purpose.
        if (facility.empty() && name_of(outputs.front()).starts_with("Burnt ") && inputs.size() == 1)
            facilities = {known_facility("Cooking range"), known_facility("Fire")};

        Entry recipe = Entry().set("inputs", inputs).set("outputs", outputs).set("tools", tools).set("skills", skills);
        if (!skills.empty()) {
            add_odds(recipe, name_of(inputs.front()), name_of(outputs.front()), facilities);
            // Such as "More runes per essence every 11th level."
            const std::string notes = text_of(row, "notes");
            if (const auto every = numbers_in(notes);
                notes.starts_with("More runes per essence every") && !every.empty())
                recipe.set("multiplies_every", every.front());
        }
        if (inputs.size() == 1 && tools.empty() && facility.empty() && offers(inputs.front().item, "Clean"))
            recipe.set("option", "Clean");
        std::vector<std::string> conditions;
        for (const QuestNeed& need : quests_in(text_of(row, "notes")))
            conditions.push_back(
                fmt::format("{}(\"{}\")", need.is_whole ? "finished" : "started", job_.known_quest(need.name)));
        if (!conditions.empty()) recipe.set("when", join(conditions, " and "));
        recipe.set("ticks", std::max<i64>(ticks, 1)).set("facilities", facilities);
        job_.add("recipes", recipe.set("name", new_name(inputs, outputs.front(), facility)));
    }

private:
    std::string name_of(ItemStack stack) { return rc::name_of(job_.content(), stack.item); }

    i64 slots_for(const std::vector<ItemStack>& stacks) {
        i64 slots = 0;
        for (const ItemStack& stack : stacks) slots += job_.content().find(stack.item)->stackable ? 1 : stack.count;
        return slots;
    }

    bool offers(ItemId id, const char* option) {
        const Item* item = job_.has_record(Kind::item, id.value) ? job_.library().find(id) : nullptr;
        return item != nullptr &&
               std::count(item->inventory_options.begin(), item->inventory_options.end(), option) > 0;
    }

    std::vector<ItemStack> stacks_in(JsonView list, std::string_view noun) {
        std::vector<ItemStack> stacks;
        for (const JsonView one : list.items()) {
            const auto id = one.is_null() ? std::nullopt : optional_integer(one, "id");
            // It has the id 0 for what is no item, such as a minigame's points.
            if (!id || *id <= 0) throw Misfit(fmt::format("the source has no item id for an {}", noun));
            const auto quantity = one.find("quantity");
            const double count = quantity && quantity->is_number() ? quantity->real() : 0;
            if (count < 1 || count > INT32_MAX || count != static_cast<i32>(count))
                throw Misfit(fmt::format("the quantity of an {} is no whole number", noun));
            stacks.push_back({job_.need_item(IdEra::today, static_cast<i32>(*id)), static_cast<i32>(count)});
        }
        if (stacks.empty()) throw Misfit(fmt::format("it has no item as an {}", noun));
        return stacks;
    }

    static std::vector<Entry> skills_in(JsonView row) {
        std::vector<Entry> skills;
        for (const JsonView one : row.items_of("skills")) {
            const auto skill = enum_named<Skill>(lower_case(text_of(one, "name")));
            if (!skill) throw Misfit("there is no skill " + text_of(one, "name"));
            const auto points = one.find("xp");
            Entry training = Entry().set("skill", *skill).set("boostable", flag_of(one, "boostable"));
            training.set("level", std::max<i64>(optional_integer(one, "lvl", 0, UINT8_MAX).value_or(1), 1));
            skills.push_back(training.set("experience", points && points->is_number() ? points->real() : 0.0));
        }
        return skills;
    }

    static std::string as_gameval(const std::string& name) {
        std::string text = lower_case(name);
        std::ranges::replace(text, ' ', '_');
        return text;
    }

    /// One that is not built in is the locs or the NPCs of that very name, or of several between commas.
    std::string known_facility(const std::string& name) {
        Catalogue& catalogue = job_.catalogue();
        if (!catalogue.names(Facility::kNoun).all(name).empty()) return name;
        Entry facility = Entry().set("name", name);
        for (const std::string_view noun : {"loc", "npc"}) {
            std::vector<i32> ids;
            for (const std::string_view part : split(name, ',')) {
                const std::string one(trim(part));
                auto found = catalogue.names(noun).all(one);
                // The wiki's "Air Altar" is just "Altar" in the game, where its gameval tells it from the others.
                if (found.empty()) found = catalogue.names(noun).all(as_gameval(one));
                ids.insert(ids.end(), found.begin(), found.end());
            }
            if (!ids.empty()) facility.set(noun, ids);
        }
        if (job_.target().has_cache && !facility.has("loc") && !facility.has("npc"))
            throw Misfit("no loc or NPC is its facility, " + name);
        job_.add("facilities", facility);
        return name;
    }

    /// No table says what is left of burnt food, but the game names it after the dish or its kind.
    ItemId burnt(std::string dish, const std::string& raw) {
        dish = name_key(dish);
        for (const std::string_view prefix : {"cooked ", "roast ", "fried ", "baked ", "scrambled "}) {
            if (dish.starts_with(prefix)) dish.erase(0, prefix.size());
        }
        const std::string singular = dish.substr(0, dish.size() - (dish.ends_with('s') ? 1 : 0));
        for (const std::string& name : {dish, singular, dish.substr(dish.rfind(' ') + 1)}) {
            if (const ItemId item = job_.item_named("Burnt " + name)) return item;
        }
        return raw.starts_with("Raw ") ? job_.item_named("Burnt fish") : ItemId();
    }

    void add_odds(Entry& recipe, const std::string& input, const std::string& output,
                  std::vector<std::string>& facilities) {
        const std::string made = name_key(output);
        const bool is_cooked =
            !facilities.empty() && (facilities.front() == "Fire" || facilities.front() == "Cooking range");
        for (const ChartLine& line : lines_) {
            const bool burns =
                is_cooked && line.is_first &&
                (line.chart == made + " cooking chance" || "cooked " + line.chart == made + " cooking chance");
            const bool crushes = line.chart == "gem cutting rates" && line.label == made && input.starts_with("Uncut");
            const bool cracks = line.chart == "firing pottery success rate" && line.label == name_key(input);
            if (!burns && !crushes && !cracks) continue;
            const ItemId left = burns ? burnt(output, input) : (crushes ? job_.item_named("Crushed gem") : ItemId());
            recipe.set("odds", ends_of(line.odds));
            if (left) recipe.set("failures", std::array{left});
            const bool has_both = !job_.catalogue().names(Facility::kNoun).all("Fire").empty();
            if (burns && has_both && line.label == "fire or range" && facilities.front() != "Fire")
                facilities.emplace_back("Fire");
            return;
        }
    }

    /// Such as "Bronze bar from copper ore and tin ore at furnace".
    std::string new_name(const std::vector<ItemStack>& inputs, ItemStack output, const std::string& facility) {
        std::string name = name_of(output) + " from " + lower_case(name_of(inputs.front()));
        if (inputs.size() > 1) name += " and " + lower_case(name_of(inputs[1]));
        if (!facility.empty()) name += " at " + lower_case(facility);
        const int count = ++names_[name_key(name)];
        return count == 1 ? name : fmt::format("{} ({})", name, count);
    }

    Import& job_;
    std::vector<ChartLine> lines_;
    std::map<std::string, int> names_;
};

}  // namespace

void import_recipes(Import& job) {
    RecipeImporter importer(job);
    job.each_row("recipe", [&](JsonView row) { importer.add(row); });
}

}  // namespace rc
