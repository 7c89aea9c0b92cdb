// The wiki's tables say how a tree or a fish behaves, but not which locs it is or what it gives. So they amend the
// built-in resources and recipes, which do.

#include "formats/reference/skill_tables.hpp"

#include <cmath>

#include "libs/text/real_number.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr std::string_view kSpot = "gathering spot";

std::optional<double> parse_number(std::string_view text) {
    const auto value = parse_real(trim(text));
    return value && std::abs(*value) < 1e6 ? value : std::nullopt;
}

/// Takes "8.4 seconds", "2 minutes" and "35.4 - 58.8 seconds".
std::optional<std::array<i32, 2>> ticks_in(const std::string& text) {
    const size_t space = std::min(text.rfind(' '), text.size());
    const std::string unit = lower_case(trim(text.substr(space)));
    const auto ends = split(std::string_view(text).substr(0, space), '-');
    const auto least = parse_number(ends.front());
    const auto most = parse_number(ends.back());
    if (!least || !most || *least < 0 || *most < *least || (!unit.starts_with("second") && !unit.starts_with("minute")))
        return std::nullopt;
    const double ticks = unit.starts_with("second") ? 1 / 0.6 : 100;
    return std::array{static_cast<i32>(std::lround(*least * ticks)), static_cast<i32>(std::lround(*most * ticks))};
}

Entry entry_of(const Yield& yield) {
    Entry entry;
    if (yield.item) entry.set("item", yield.item);
    std::vector<Entry> by_tool;
    for (const ToolOdds& own : yield.by_tool)
        by_tool.push_back(Entry().set("tool", own.tool).set("odds", ends_of(own.odds)));
    entry.set("count", std::array{yield.count.least, yield.count.most}).set("level", yield.level);
    return entry.set("experience", yield.experience.tenths / 10.0)
        .set("odds", ends_of(yield.odds))
        .set("by_tool", by_tool);
}

/// Copies of the resources of a skill, which go back in when they are amended. The first row about a yield counts.
class Amendments {
public:
    struct Found {
        Resource* resource = nullptr;
        Yield* yield = nullptr;
    };

    Amendments(Import& job, Skill skill) : job_(job) {
        for (const Resource& resource : activities_of(job.content()).resources) {
            if (resource.skill == skill) resources_.push_back(resource);
        }
    }

    /// A fish by its item, and all else by its resource, which the wiki spells in several ways.
    Found find(std::string_view name) {
        const std::string key = name_key(without_qualifier(name));
        for (Resource& resource : resources_) {
            const std::string own = name_key(resource.name);
            const bool is_named = own == key || own == key + "s" || own == key + " tree" || "normal " + own == key;
            if (is_named && resource.yields.size() == 1) return {&resource, resource.yields.data()};
            for (Yield& yield : resource.yields) {
                const std::string item = name_key(name_of(job_.content(), yield.item));
                if (item == key || item == "raw " + key) return {&resource, &yield};
            }
        }
        return {};
    }

    bool is_first(Found found, const std::string& about) {
        return amended_[found.resource].emplace(found.yield, about).second;
    }

    void store() {
        for (const Resource& resource : resources_) {
            if (!amended_.contains(&resource)) continue;
            std::vector<Entry> yields;
            for (const Yield& yield : resource.yields) yields.push_back(entry_of(yield));
            Entry entry = Entry().set("name", resource.name).set("yields", yields);
            job_.add("resources", entry.set("respawn", std::array{resource.respawn.least, resource.respawn.most}));
        }
    }

private:
    Import& job_;
    std::vector<Resource> resources_;
    std::map<const Resource*, std::set<std::pair<const Yield*, std::string>>> amended_;
};

void import_figures(Import& job, Skill skill) {
    if (!job.target().has_cache) return;
    Amendments amendments(job, skill);
    job.each_row(kSpot, [&](JsonView row) {
        const std::string name = text_of(row, "name");
        const Amendments::Found found = amendments.find(name);
        if (found.yield == nullptr && !name.empty())
            return job.gap(kSpot, name, "no resource says which locs or NPCs it is, and what it gives");
        const auto level = number_of(row, "level");
        const auto experience = number_of(row, "xp");
        if (found.yield == nullptr || !level || !experience || !amendments.is_first(found, "")) return;
        if (*level < 1 || *level > kMostLevel || *experience < 0)
            row.reject("its level or its experience is out of range");
        found.yield->level = static_cast<u8>(*level);
        found.yield->experience.tenths = static_cast<i32>(std::lround(*experience * 10));
        const auto ticks = ticks_in(text_of(row, "time"));
        if (ticks && found.resource->depletes.billionths > 0) found.resource->respawn = {(*ticks)[0], (*ticks)[1]};
    });
    amendments.store();
}

void import_odds(Import& job, const std::vector<ChartLine>& lines, Skill skill, std::string_view ending) {
    Amendments amendments(job, skill);
    for (const ChartLine& line : lines) {
        if (!line.chart.ends_with(ending)) continue;
        // A fishing chart has a line for each fish. Other charts' further lines are for other tools and gear.
        Amendments::Found found = skill == Skill::fishing ? amendments.find(line.label) : Amendments::Found();
        const ItemId axe = skill == Skill::woodcutting ? job.item_named(line.label + " axe") : ItemId();
        if (found.yield == nullptr && (line.is_first || axe))
            found = amendments.find(std::string_view(line.chart).substr(0, line.chart.size() - ending.size()));
        if (found.yield == nullptr || !amendments.is_first(found, axe ? line.label : "")) continue;
        if (axe) found.yield->by_tool.push_back({axe, line.odds});
        if (!axe || line.is_first) found.yield->odds = line.odds;
    }
    amendments.store();
}

/// Makes a recipe like a built-in one for each row of a type, as for each kind of logs.
void import_variants(Import& job, std::string_view type, const std::string& model, Skill skill) {
    if (!job.target().has_cache) return;
    std::set<ItemId> seen;
    job.each_row("recipe", [&](JsonView row) {
        if (text_of(row, "type") != type) return;
        const std::string name = text_of(row, "name");
        const ItemId item = job.item_named(name);
        if (!item) throw Misfit("there is no item " + name);
        if (job.catalogue().names(Recipe::kNoun).all(model).empty()) throw Misfit("there is no recipe " + model);
        const auto figure = [&](std::string_view plain, std::string_view first) {
            const auto value = number_of(row, plain) ? number_of(row, plain) : number_of(row, first);
            if (!value) throw Misfit(fmt::format("{} has no {}", name, plain));
            return *value;
        };
        Entry training = Entry().set("skill", skill).set("level", static_cast<i32>(figure("level", "skill1lvl1")));
        training.set("experience", figure("xp", "skill1exp1"));
        if (!seen.insert(item).second) return;
        Entry recipe = Entry().set("name", model.substr(0, model.find(' ') + 1) + lower_case(name)).set("like", model);
        job.add("recipes", recipe.set("inputs", std::array{item}).set("skills", std::array{training}));
    });
}

}  // namespace

std::optional<double> number_of(JsonView row, std::string_view key) {
    return parse_number(text_of(row, key));
}

std::vector<ChartLine> chart_lines(Import& job, std::string_view noun) {
    std::vector<ChartLine> lines;
    job.each_row_of(kSuccessCharts, noun, [&](JsonView row) {
        for (int i = 1;; ++i) {
            const auto key = [&](std::string_view stem) { return fmt::format("{}{}", stem, i); };
            const auto low = number_of(row, key("low"));
            const auto high = number_of(row, key("high"));
            if (!low || !high || std::max(std::abs(*low), std::abs(*high)) > INT16_MAX) break;
            lines.push_back({name_key(text_of(row, "label")),
                             name_key(text_of(row, key("label"))),
                             i == 1,
                             {static_cast<i16>(*low), static_cast<i16>(*high)},
                             number_of(row, key("req"))});
        }
    });
    return lines;
}

void import_woodcutting(Import& job) {
    import_figures(job, Skill::woodcutting);
}

void import_mining(Import& job) {
    import_figures(job, Skill::mining);
}

void import_fishing(Import& job) {
    import_figures(job, Skill::fishing);
}

void import_thieving(Import& job) {
    import_figures(job, Skill::thieving);
}

void import_firemaking(Import& job) {
    import_variants(job, "logs", "Burn logs", Skill::firemaking);
}

void import_burying(Import& job) {
    import_variants(job, "bone", "Bury bones", Skill::prayer);
}

void import_success_charts(Import& job) {
    const std::vector<ChartLine> lines = chart_lines(job, kSpot);
    import_odds(job, lines, Skill::woodcutting, " cut chance");
    import_odds(job, lines, Skill::mining, " mining chance");
    import_odds(job, lines, Skill::fishing, " fishing chance");
    import_odds(job, lines, Skill::thieving, " pickpocket chance");
}

}  // namespace rc
