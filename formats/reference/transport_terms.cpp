#include "formats/reference/transport_terms.hpp"

#include "formats/reference/transport_items.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::string carried(std::span<const ItemId> items) {
    std::vector<std::string> ids;
    ids.reserve(items.size());
    for (const ItemId item : items) ids.push_back(std::to_string(item.value));
    return fmt::format("carries('{}')", join(ids, "|"));
}

/// Gives a copy of `terms` for each way to meet a group.
std::vector<TransportTerms> ways_to_meet(const TransportTerms& terms, std::span<const ItemNeed> group,
                                         bool has_origin) {
    std::map<i32, std::vector<ItemId>> kept_by_count;
    for (const ItemNeed& need : group) {
        if (need.count != 0 && (need.is_spent || need.items.empty())) continue;
        std::ranges::copy(need.items, std::back_inserter(kept_by_count[need.count]));
    }
    std::vector<TransportTerms> ways;
    for (const auto& [count, items] : kept_by_count) {
        TransportTerms& way = ways.emplace_back(terms);
        if (count == 1 && !has_origin && way.items.empty()) {
            way.items = items;
        } else if (!items.empty()) {
            way.conditions.push_back(carried(items) + (count == 0 ? " == 0" : fmt::format(" >= {}", count)));
        }
    }
    for (const ItemNeed& need : group) {
        if (need.is_spent && need.count != 0)
            ways.emplace_back(terms).costs.push_back({need.items.front(), need.count});
    }
    return ways;
}

/// Any other could be a requirement. The region is about a league's rules, and the info is a remark.
void expect_known_columns(JsonView row) {
    constexpr std::array<std::string_view, 15> kKnown = {"origin",
                                                         "destination",
                                                         "menuoption menutarget objectid",
                                                         "skills",
                                                         "items",
                                                         "item ids",
                                                         "quests",
                                                         "duration",
                                                         "display info",
                                                         "consumable",
                                                         "wilderness level",
                                                         "varbits",
                                                         "varplayers",
                                                         "region override",
                                                         "info"};
    for (const auto& [column, cell] : row.members()) {
        if (std::ranges::count(kKnown, column) == 0)
            throw Misfit(
                fmt::format("it has {:.40} in the column \"{:.40}\", which we do not know", cell.text(), column));
    }
}

void add_skill(TransportTerms& terms, const std::string& text) {
    const size_t space = std::min(text.find(' '), text.size());
    const auto level = parse_integer(text.substr(0, space));
    const std::string name = lower_case(trim(text.substr(space)));
    if (!level || *level < 1 || *level > INT16_MAX) fail("expected a level and a skill, found \"{:.40}\"", text);
    if (const auto skill = enum_named<Skill>(name); skill && *level <= kMostLevel)
        return terms.levels.push_back({*skill, static_cast<u8>(*level)});
    const std::string first = name.substr(0, name.find(' '));
    if (first != "total" && first != "combat" && first != "quest") throw Misfit("nobody can have " + text);
    terms.conditions.push_back(fmt::format("{} >= {}", first == "quest" ? "quest_points" : first + "_level", *level));
}

/// Such as "4070=0". With @, so many minutes must have passed since the last time.
void add_variable(Import& job, TransportTerms& terms, const std::string& text, const std::string& kind) {
    const size_t place = std::min(text.find_first_of("=<>&@"), text.size());
    const auto id = parse_integer(text.substr(0, place));
    const auto value = parse_integer(text.substr(std::min(place + 1, text.size())));
    if (!id || !value || *value < 0 || *value > INT32_MAX)
        fail("expected an id, a sign and a value, found \"{:.40}\"", text);
    const std::string read = fmt::format("{}({})", kind, *id);
    const char sign = text[place];
    if (kind == "varbit" && !job.has_record(Kind::varbit, *id)) {
        // What came after this build is as a new player has it.
        if ((sign == '=' && *value == 0) || (sign == '<' && *value > 0)) return;
        throw Misfit(fmt::format("it needs varbit {}, which the cache lacks", *id));
    }
    if (sign == '@') {
        terms.conditions.push_back(fmt::format("now >= {}", read));
        terms.effects.push_back(fmt::format("set_{}({}, now + {} * 100)", kind, *id, *value));
    } else if (sign == '&') {
        terms.conditions.push_back(fmt::format("{} & {} != 0", read, *value));
    } else {
        terms.conditions.push_back(fmt::format("{} {} {}", read, sign == '=' ? "==" : std::string(1, sign), *value));
    }
}

}  // namespace

std::vector<TransportTerms> TransportTerms::all_of(Import& job, JsonView row, bool has_origin) {
    constexpr size_t kMostWays = 64;
    expect_known_columns(row);
    TransportTerms terms;
    for (const std::string& text : pieces_of(text_of(row, "skills"), ';')) add_skill(terms, text);
    const auto groups = item_needs_of(job, row);
    for (const std::string& quest : pieces_of(text_of(row, "quests"), ';'))
        terms.conditions.push_back(fmt::format("finished(\"{}\")", job.known_quest(quest)));
    for (const std::string& text : pieces_of(text_of(row, "varbits"), ';')) add_variable(job, terms, text, "varbit");
    for (const std::string& text : pieces_of(text_of(row, "varplayers"), ';')) add_variable(job, terms, text, "varp");
    if (const auto deepest = optional_integer(row, "wilderness level", 0))
        terms.conditions.push_back(fmt::format("wilderness_level <= {}", *deepest));
    std::vector ways = {terms};
    for (const std::vector<ItemNeed>& group : groups) {
        for (const TransportTerms& earlier : std::exchange(ways, {}))
            std::ranges::move(ways_to_meet(earlier, group, has_origin), std::back_inserter(ways));
        if (ways.empty())
            throw Misfit(fmt::format("there is no item for {:.60}", text_of(row, "items") + text_of(row, "item ids")));
        if (ways.size() > kMostWays) fail("its items can be met in more than {} ways", kMostWays);
    }
    return ways;
}

std::string TransportTerms::condition() const {
    return join(conditions, " and ");
}

}  // namespace rc
