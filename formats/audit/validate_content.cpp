#include "formats/audit/validate_content.hpp"

#include <set>

#include "formats/audit/coverage.hpp"
#include "formats/rules/activities.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

struct Tally {
    std::string_view kind;
    /// The subjects of its gaps start with one of these, which | separates.
    std::string_view nouns;
    size_t imported = 0;
    size_t running = 0;
};

template <class T, class Runs>
Tally tally(std::string_view kind, std::string_view nouns, const std::vector<T>& table, Runs&& runs) {
    return {kind, nouns, table.size(), static_cast<size_t>(std::count_if(table.begin(), table.end(), runs))};
}

/// What runs is what a player can meet in this pack, without a set-up line that spawns it.
class Census {
public:
    Census(const Content& content, std::vector<NpcSpawn> spawns)
        : content_(content), activities_(activities_of(content_)), spawns_(std::move(spawns)) {
        for (const NpcSpawn& spawn : spawns_) add_with_morphs(spawned_, spawn.npc);
        for (const PlacedLoc& loc : activities_.locs) add_with_morphs(placed_, loc.id);
        for (const Recipe& recipe : activities_.recipes) placed_.insert(recipe.builds);
        for (const NpcId id : spawned_) {
            const NpcStats* npc = content_.find(id);
            if (npc != nullptr && npc->hitpoints > 0) tags_.insert(npc->tags.begin(), npc->tags.end());
        }
    }

    std::vector<Tally> of_fighting() const {
        Tally npcs{"NPCs with stats", "NPC"};
        Tally drops{"drops", "drop"};
        for (const NpcStats& npc : content_.npcs) {
            if (npc.hitpoints == 0) continue;
            const size_t runs = npc.attackable && spawned_.contains(npc.id) ? 1 : 0;
            ++npcs.imported;
            npcs.running += runs;
            for (const DropTable& table : npc.drops) {
                drops.imported += table.one_of.size();
                drops.running += runs * table.one_of.size();
            }
        }
        Tally equipment{"equipment", "item"};
        for (const ItemStats& item : content_.items) {
            equipment.imported += item.slot != Slot::none ? 1 : 0;
            equipment.running += item.slot != Slot::none && (item.slot != Slot::weapon || item.type) ? 1 : 0;
        }
        const auto all = [](const auto& /*row*/) { return true; };
        return {npcs,
                drops,
                equipment,
                tally("prayers", "prayer", content_.prayers, all),
                tally("spells", "spell", content_.spells, all),
                tally("NPC spawns", "NPC spawn", spawns_, all),
                tally("item spawns", "item spawn", content_.item_spawns, all),
                tally("areas", "area", content_.areas, all)};
    }

    std::vector<Tally> of_activities() const {
        const auto has_facility = [&](const Recipe& recipe) {
            return recipe.facilities.empty() ||
                   std::any_of(recipe.facilities.begin(), recipe.facilities.end(), [&](FacilityId id) {
                       const Facility* facility = activities_.find(id);
                       return facility != nullptr && (is_met(facility->loc) || is_met(facility->npc));
                   });
        };
        Tally doors{"doors", "door"};
        for (const LocKind& kind : activities_.loc_kinds) {
            doors.imported += kind.is_plain_door() ? 1 : 0;
            doors.running += kind.is_plain_door() && placed_.contains(kind.id) ? 1 : 0;
        }
        return {tally("gathering spots", "gathering spot|resource", activities_.resources,
                      [&](const Resource& row) { return is_met(row.loc) || is_met(row.npc); }),
                tally("recipes", "recipe", activities_.recipes, has_facility), doors,
                tally("transports", "transport", activities_.transports,
                      [&](const Transport& row) { return row.npc.empty() || is_met(row.npc); })};
    }

    std::vector<Tally> of_stories(size_t finishable_quests) const {
        const Stories& stories = stories_of(content_);
        return {tally("shops", "shop|ware", stories.shops, [&](const Shop& row) { return is_met(row.npc); }),
                tally("dialogues", "dialogue", stories.dialogues,
                      [&](const Dialogue& row) { return row.npc.empty() || is_met(row.npc); }),
                {"quests", "quest", stories.quests.size(), finishable_quests},
                tally("slayer masters", "slayer master", stories.slayer_masters,
                      [&](const SlayerMaster& row) { return is_met(row.npc); }),
                tally("slayer tasks", "slayer task", stories.slayer_tasks,
                      [&](const SlayerTask& row) { return tags_.contains(row.tag); })};
    }

private:
    template <class Key>
    void add_with_morphs(std::set<Key>& set, Key id) const {
        if (!set.insert(id).second) return;
        if (const auto* kind = activities_.find(id)) {
            for (const i32 morph : kind->morphs.kinds) set.insert(Key(morph));
        }
    }

    bool is_met(const NpcSet& set) const {
        return std::any_of(set.ids.begin(), set.ids.end(), [&](NpcId id) { return spawned_.contains(id); });
    }

    bool is_met(const LocSet& set) const {
        return std::any_of(set.ids.begin(), set.ids.end(), [&](LocId id) { return placed_.contains(id); });
    }

    const Content& content_;
    const Activities& activities_;
    std::vector<NpcSpawn> spawns_;
    std::set<NpcId> spawned_;
    std::set<LocId> placed_;
    std::set<TagId> tags_;
};

/// The kind with the longest noun that starts the subject, so that an NPC spawn is not taken for an NPC.
std::string_view kind_of(const Gap& gap, std::span<const Tally> tallies) {
    std::string_view kind;
    size_t longest = 0;
    for (const Tally& one : tallies) {
        for (const std::string_view noun : split(one.nouns, '|')) {
            if (noun.size() <= longest || !gap.subject.starts_with(std::string(noun) + ' ')) continue;
            longest = noun.size();
            kind = one.kind;
        }
    }
    return kind;
}

}  // namespace

void validate_content(const Pack& pack, FileReport& report) {
    std::vector<NpcSpawn> spawns;
    std::vector<Gap> listed;
    const auto read = [&] {
        spawns = pack.npc_spawns();
        listed = pack.gaps();
        return count_of(pack.content().code.size(), "instruction") + " of scripts";
    };
    if (!report.run("content", read)) return;
    const size_t quests = check_stories(pack.content(), report).size();
    const Census census(pack.content(), spawns);
    std::vector<Tally> tallies = census.of_fighting();
    for (const auto& more : {census.of_activities(), census.of_stories(quests)})
        tallies.insert(tallies.end(), more.begin(), more.end());
    std::map<std::string_view, size_t> gaps;
    for (const Gap& gap : listed) ++gaps[kind_of(gap, tallies)];
    for (const Tally& one : tallies) {
        report.checks.push_back({fmt::format("content, {}", one.kind), Outcome::passed,
                                 fmt::format("{} imported, {} running, {} {}", one.imported, one.running,
                                             gaps[one.kind], gaps[one.kind] == 1 ? "gap" : "gaps")});
    }
    report_coverage(pack.content(), spawns, report);
    std::map<TextId, std::set<std::string_view>> lacking;
    for (const ItemStats& item : pack.content().items) {
        if (item.lacks && !item.note_of) lacking[item.lacks].insert(item.name);
    }
    for (const auto& [what, names] : lacking) {
        report.checks.push_back(
            {"content, left out", Outcome::skipped,
             fmt::format("{}: {}", join(std::vector(names.begin(), names.end()), ", "), pack.content().text(what))});
    }
}

}  // namespace rc
