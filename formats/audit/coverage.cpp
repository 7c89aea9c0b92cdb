#include "formats/audit/coverage.hpp"

#include <set>

#include "formats/rules/activities.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The pack's own kind, or the one that it is for a player whose variables are all 0.
template <class Key>
Key first_form(const Activities& tables, Key id) {
    const auto* kind = tables.find(id);
    if (kind == nullptr || kind->morphs.kinds.empty()) return id;
    return Key(kind->morphs.varbit || kind->morphs.varp ? kind->morphs.kinds.front() : kind->morphs.kinds.back());
}

class Coverage {
public:
    explicit Coverage(const Content& content) : content_(content), tables_(activities_of(content)) {
        for (const Transport& row : tables_.transports) {
            if (row.loc) loc_transports_.emplace(tile_value(row.loc.at), row.option);
            if (!row.npc.empty()) npc_transports_.push_back(&row);
        }
        for (const Recipe& row : tables_.recipes) used_facilities_.insert(row.facilities.begin(), row.facilities.end());
    }

    void add(const PlacedLoc& loc) {
        const LocKind* kind = tables_.find(first_form(tables_, loc.id));
        if (kind == nullptr) return;
        for (const TagId option : kind->options) {
            count(kind->name, option,
                  has_row(kind->id, option, loc.at) || swings(*kind, text_of(option)) ||
                      loc_transports_.contains({tile_value(loc.at), option}));
        }
    }

    void add(const NpcSpawn& spawn) {
        const NpcId id = first_form(tables_, spawn.npc);
        const NpcKind* kind = tables_.find(id);
        const NpcStats* stats = content_.find(id);
        if (kind == nullptr || stats == nullptr) return;
        for (const TagId option : kind->options) {
            const bool carries = std::ranges::any_of(npc_transports_, [&](const Transport* row) {
                return row->option == option && row->npc.contains(id) && row->is_near(spawn.at);
            });
            const bool fights = text_of(option) == "attack" && stats->attackable && stats->hitpoints > 0;
            count(stats->name, option, carries || fights || has_row(id, option, spawn.at));
        }
    }

    void report_to(FileReport& report) const {
        if (all_ == 0) return;
        std::vector<std::pair<std::string, size_t>> kinds(idle_.begin(), idle_.end());
        std::ranges::stable_sort(kinds, std::greater(), &std::pair<std::string, size_t>::second);
        size_t working = all_;
        std::vector<std::string> words;
        for (const auto& [kind, times] : kinds) {
            working -= times;
            words.push_back(fmt::format("{} ({})", kind, times));
        }
        report.checks.push_back(
            {"coverage", Outcome::passed,
             fmt::format("{} of {} on locs and NPCs do something ({:.1f}%)", working, count_of(all_, "option"),
                         100.0 * static_cast<double>(working) / static_cast<double>(all_))});
        if (!words.empty()) report.checks.push_back({"coverage, no rule", Outcome::skipped, join(words, ", ")});
    }

private:
    const std::string& text_of(TagId option) const { return content_.tags.at(static_cast<size_t>(option.value)); }

    void count(const std::string& name, TagId option, bool works) {
        ++all_;
        if (!works) ++idle_[fmt::format("{}: {}", name.empty() ? "nameless" : name, text_of(option))];
    }

    static bool swings(const LocKind& kind, std::string_view option) {
        return kind.opens_to ? kind.is_plain_door() && option == "open"
                             : kind.closes_to && (option == "close" || option == "shut");
    }

    template <class Key>
    bool has_row(Key id, TagId option, Tile at) const {
        const auto is_about = [&](const auto& row) {
            if constexpr (std::is_same_v<Key, LocId>) {
                return row.loc.contains(id);
            } else {
                return row.npc.contains(id);
            }
        };
        const auto offers = [&](const auto& row) { return is_among(row.options, option) && is_about(row); };
        return std::ranges::any_of(tables_.interactions,
                                   [&](const Interaction& row) {
                                       return row.option == option && is_about(row) && row.applies_at(at);
                                   }) ||
               std::ranges::any_of(tables_.resources, offers) ||
               std::ranges::any_of(used_facilities_, [&](FacilityId one) { return offers(*tables_.find(one)); });
    }

    const Content& content_;
    const Activities& tables_;
    std::set<std::pair<i32, TagId>> loc_transports_;
    std::vector<const Transport*> npc_transports_;
    std::set<FacilityId> used_facilities_;
    size_t all_ = 0;
    std::map<std::string, size_t> idle_;
};

}  // namespace

void report_coverage(const Content& content, std::span<const NpcSpawn> spawns, FileReport& report) {
    Coverage coverage(content);
    for (const PlacedLoc& loc : activities_of(content).locs) coverage.add(loc);
    for (const NpcSpawn& spawn : spawns) coverage.add(spawn);
    coverage.report_to(report);
}

}  // namespace rc
