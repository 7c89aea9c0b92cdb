#include "formats/assets/npc.hpp"
#include "formats/reference/joins.hpp"

namespace rc {
namespace {

/// Sources differ in spaces and punctuation, as in "Shop keeper" and "Shopkeeper".
std::string key_of(std::string_view name) {
    std::string key = name_key(without_qualifier(name));
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '\'' || letter == '.'; });
    return key;
}

/// These got a new id with their new name, and the lists of spawns have the old ones.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kRenamed = {
    {{"Fancy dress shop owner", "Asyff"}, {"Gypsy Aris", "Aris"}, {"Zambo", "Zembo"}}};

using RowsByName = std::unordered_map<std::string, std::vector<const NpcOffer*>>;

/// The rows that fit an NPC best, in rising order of id: its own, else those of its name and level.
std::vector<const NpcOffer*> best_rows(const RowsByName& rows, const NpcStats& npc) {
    const auto named = rows.find(key_of(npc.name));
    if (named == rows.end()) return {};
    const auto fit_of = [&](const NpcOffer& row) {
        const bool same_level = row.level.value_or(npc.level) == npc.level;
        if (row.id == npc.id.value) return same_level ? 4 : 1;
        if (!row.level || !same_level || !npc.attackable) return 0;
        return name_key(row.name) == name_key(npc.name) ? 3 : 2;
    };
    std::vector<const NpcOffer*> best;
    int most = 1;
    for (const NpcOffer* row : named->second) {
        const int fit = fit_of(*row);
        if (fit > most) best.clear();
        most = std::max(most, fit);
        if (fit == most) best.push_back(row);
    }
    std::stable_sort(best.begin(), best.end(), [](const auto* one, const auto* other) { return one->id < other->id; });
    return best;
}

Entry npc_entry_of(const NpcOffer& facts) {
    Entry entry = facts.fields;
    if (!facts.tags.empty()) entry.set("tags", facts.tags);
    if (!facts.attacks) return entry;
    std::vector<Entry> attacks;
    for (const AttackOffer& attack : *facts.attacks) {
        const size_t kind = attack.style == Style::ranged ? 1 : (attack.style == Style::magic ? 2 : 0);
        const SeqId animation = facts.animations[kind] ? facts.animations[kind] : facts.animations[0];
        attacks.push_back(attack.fields);
        if (animation) attacks.back().set("looks", Entry().set("animation", animation));
    }
    return entry.set("attacks", attacks);
}

/// What the sources so far say about one NPC.
struct Merged {
    NpcOffer facts;
    std::string doubt;
    std::vector<Entry> other_versions;

    /// `namesakes` are all rows of that name.
    void add_versions(const NpcOffer& taken, std::span<const NpcOffer* const> namesakes) {
        if (taken.version.empty()) return;
        facts.fields.set("version", taken.version);
        for (const NpcOffer* row : namesakes) {
            if (row->id != taken.id || row->version == taken.version) continue;
            other_versions.push_back(npc_entry_of(*row).set("version", row->version));
        }
    }

    void add(std::span<const NpcOffer* const> rows, const std::string& source) {
        const NpcOffer& row = *rows.front();
        facts.fields.merge(row.fields);
        for (const std::string& tag : row.tags) {
            if (std::count(facts.tags.begin(), facts.tags.end(), tag) == 0) facts.tags.push_back(tag);
        }
        if (row.attacks) facts.attacks = row.attacks;
        if (row.animations[0] || row.animations[1] || row.animations[2]) facts.animations = row.animations;
        facts.lacking_items.insert(facts.lacking_items.end(), row.lacking_items.begin(), row.lacking_items.end());
        if (row.stats.empty()) return;
        const auto other = std::find_if(rows.begin(), rows.end(), [&](const NpcOffer* its) {
            return its->id != row.id && its->stats != row.stats;
        });
        doubt = other == rows.end() ? ""
                                    : fmt::format(
                                          "the ids {} and {} of {} both fit its name and level, but differ in "
                                          "their levels; the first is used",
                                          row.id, (*other)->id, source);
    }

    Entry entry(NpcId id) const {
        Entry entry = npc_entry_of(facts).set("id", id);
        return other_versions.empty() ? entry : entry.set("other_versions", other_versions);
    }
};

}  // namespace

std::vector<Entry> NpcJoin::definitions(std::span<const Offers<NpcOffer>> sources) {
    std::map<i32, const NpcOffer*> best;
    for (size_t i = sources.size(); i-- > 0;) {
        if (sources[i].era != IdEra::today) continue;
        for (const NpcOffer& row : sources[i].rows) best.emplace(row.id, &row);
    }
    std::vector<Entry> entries;
    for (const auto& [id, row] : best) {
        Entry& entry = entries.emplace_back();
        entry.set("id", id).set("name", without_qualifier(row->name)).set("level", row->level.value_or(0));
        entry.set("size", row->size).set("attackable", true);
    }
    return entries;
}

std::vector<Entry> NpcJoin::merge(std::span<const Offers<NpcOffer>> sources) {
    std::map<NpcId, Merged> merged;
    for (const auto& source : sources) {
        RowsByName rows;
        for (const NpcOffer& row : source.rows) {
            rows[key_of(row.name)].push_back(&row);
            known_[{source.era, row.id}] = row.name;
        }
        for (const NpcStats& npc : catalogue_.content().npcs) {
            const auto best = best_rows(rows, npc);
            if (best.empty()) continue;
            merged[npc.id].add(best, source.source);
            merged[npc.id].add_versions(*best.front(), rows[key_of(npc.name)]);
        }
    }
    std::vector<Entry> entries;
    for (const auto& [id, npc] : merged) {
        // A row by id alone may say no more than how a harmless NPC would die.
        if (!catalogue_[id].attackable && !npc.facts.fields.has("hitpoints")) continue;
        entries.push_back(npc.entry(id));
        // The levels that a cache has settle it.
        const Npc* record =
            npc.doubt.empty() || !library_.source().record(Kind::npc, id.value) ? nullptr : library_.find(id);
        if (!npc.doubt.empty() && (record == nullptr || !has_stats(*record)))
            library_.gaps().add(
                {GapType::misfit, fmt::format("NPC {} ({})", id.value, catalogue_[id].name), npc.doubt});
        for (const std::string& item : npc.facts.lacking_items)
            library_.gaps().add({GapType::missing, "drop " + item, "there is no such item, so nothing drops it"});
    }
    return entries;
}

bool NpcJoin::has_name(NpcId id, std::string_view name, bool loosely) const {
    const auto is_named = [&](NpcId one) {
        const NpcStats* npc = catalogue_.content().find(one);
        return npc != nullptr && npc->name != kNoName &&
               (key_of(npc->name) == key_of(name) || (loosely && is_renaming(npc->name, name)));
    };
    if (is_named(id)) return true;
    const NpcStats* stats = catalogue_.content().find(id);
    const Npc* npc = stats != nullptr && stats->name == kNoName ? library_.find(id) : nullptr;
    return npc != nullptr &&
           (is_named(npc->morph_default) || std::any_of(npc->morphs.begin(), npc->morphs.end(), is_named));
}

std::string NpcJoin::describe(IdEra era, i32 id) const {
    const auto known = known_.find({era, id});
    return known != known_.end() ? fmt::format("{} ({})", known->second, id) : std::to_string(id);
}

NpcJoin::Found NpcJoin::find(IdEra era, i32 id, std::string name, std::optional<i32> level) {
    if (const auto known = known_.find({era, id}); name.empty() && known != known_.end()) name = known->second;
    if (name.empty() || name == kNoName) return {.remark = "no source gives its name, so its id cannot be checked"};
    const auto has_level = [&](NpcId one) { return level.value_or(catalogue_[one].level) == catalogue_[one].level; };
    std::vector<NpcId> fitting;
    auto named = catalogue_.names("npc").all(name);
    if (named.empty()) named = catalogue_.names("npc").all(without_qualifier(name));
    for (const auto& [old, present] : kRenamed) {
        if (named.empty() && name == old) named = catalogue_.names("npc").all(present);
    }
    for (const i32 one : named) {
        if (has_level(NpcId(one))) fitting.emplace_back(one);
    }
    if (has_name(NpcId(id), name) && (fitting.empty() || has_level(NpcId(id)))) return {NpcId(id), true};
    if (era == IdEra::today && named.empty() && has_name(NpcId(id), name, true)) return {NpcId(id), true};
    if (fitting.empty()) return {.remark = named.empty() ? "no NPC has this name" : "no NPC has this name and level"};
    const auto differs = [&](NpcId one) { return catalogue_[one].level != catalogue_[fitting.front()].level; };
    if (std::any_of(fitting.begin(), fitting.end(), differs))
        return {.remark = "its id does not fit, and NPCs of several levels have its name"};
    if (fitting.size() == 1) return {fitting.front()};
    return {
        fitting.front(), false,
        fmt::format("{} NPCs have its name and level; the lowest, {}, is used", fitting.size(), fitting.front().value)};
}

}  // namespace rc
