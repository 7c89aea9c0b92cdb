// Chooses among the sources' spawns.

#include "formats/reference/import.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// Remembers which source a square went to.
class Claims {
public:
    /// Whether the source may have the tile's square, which is then its own.
    bool take(Tile tile, const void* source) {
        return owners_.emplace(SquareId::of(tile.point()), source).first->second == source;
    }

private:
    std::map<SquareId, const void*> owners_;
};

std::array<i32, 4> spawn_key_of(i32 id, Tile at) {
    return {id, at.x, at.y, at.level};
}

}  // namespace

void Import::offer(NpcSpawnOffer row) {
    if (is_exported(row.at)) npc_spawns_.back().push_back(std::move(row));
}

void Import::offer(const ItemSpawn& row, bool knows_respawn) {
    item_spawns_.back().knows_respawn = knows_respawn;
    if (is_exported(row.at)) item_spawns_.back().rows.push_back(row);
}

NpcId Import::successor_of(i32 id_of_2009) const {
    constexpr int kMostMoved = 12;
    std::vector<const NpcSpawnOffer*> earlier;
    for (const auto& rows : npc_spawns_) {
        for (const NpcSpawnOffer& row : rows) {
            if (row.era == IdEra::of_2009 && row.listed_id == id_of_2009 && row.npc.id) earlier.push_back(&row);
        }
    }
    // A "Shopkeeper" has become a "Shop keeper".
    const auto letters_of = [&](NpcId id) {
        std::string key = name_key(compiler_.catalogue()[id].name);
        std::erase(key, ' ');
        return key;
    };
    // By how far they have moved. Two shops can be near each other.
    std::map<int, std::set<NpcId>> found;
    for (const auto& rows : npc_spawns_) {
        for (const NpcSpawnOffer& row : rows) {
            if (row.era != IdEra::today || !row.npc.by_id) continue;
            for (const NpcSpawnOffer* old : earlier) {
                const int moved = std::max(std::abs(row.at.x - old->at.x), std::abs(row.at.y - old->at.y));
                if (row.at.level == old->at.level && moved <= kMostMoved &&
                    letters_of(row.npc.id) == letters_of(old->npc.id))
                    found[moved].insert(row.npc.id);
            }
        }
    }
    return !found.empty() && found.begin()->second.size() == 1 ? *found.begin()->second.begin() : NpcId();
}

void Import::settle_npc_spawns() {
    // The best source is the one of this cache's era, which shows in how many of its ids fit.
    const auto fit_of = [](const std::vector<NpcSpawnOffer>& rows) {
        return std::count_if(rows.begin(), rows.end(), [](const NpcSpawnOffer& row) { return row.npc.by_id; });
    };
    std::reverse(npc_spawns_.begin(), npc_spawns_.end());
    std::stable_sort(npc_spawns_.begin(), npc_spawns_.end(),
                     [&](const auto& one, const auto& other) { return fit_of(one) > fit_of(other); });
    // A square that today's list leaves empty is empty, and in 2009 it may have been another place altogether.
    const bool is_of_today =
        !npc_spawns_.empty() && fit_of(npc_spawns_.front()) > 0 && npc_spawns_.front().front().era == IdEra::today;
    Claims claims;
    std::set<std::array<i32, 4>> seen;
    for (const auto& rows : npc_spawns_) {
        if (is_of_today && !rows.empty() && rows.front().era == IdEra::of_2009) {
            if (target_.notes)
                target_.notes(fmt::format("left out {} of 2009scape, since a list of today fits this cache better",
                                          count_of(rows.size(), "NPC spawn")));
            continue;
        }
        for (const NpcSpawnOffer& row : rows) {
            if (!claims.take(row.at, &rows)) continue;
            if (!row.npc.remark.empty()) gap("NPC spawn", row.subject, row.npc.remark, row.at);
            if (!row.npc.id || !seen.insert(spawn_key_of(row.npc.id.value, row.at)).second) continue;
            spawns_.npc_spawns.push_back(
                {.npc = std::to_string(row.npc.id.value), .at = row.at, .wander = row.wander, .origin = row.subject});
            if (!keeps_entries_) continue;
            added_["npc_spawns"].push_back(
                Entry().set("npc", row.npc.id).set("at", row.at).set("wander", row.wander).view().text());
        }
    }
}

void Import::settle_item_spawns() {
    std::map<std::array<i32, 4>, i32> respawns;
    for (const ItemSpawns& source : item_spawns_) {
        for (const ItemSpawn& row : source.rows) {
            if (source.knows_respawn) respawns[spawn_key_of(row.item.value, row.at)] = row.respawn;
        }
    }
    Claims claims;
    std::reverse(item_spawns_.begin(), item_spawns_.end());
    for (const ItemSpawns& source : item_spawns_) {
        for (const ItemSpawn& row : source.rows) {
            if (!claims.take(row.at, &source)) continue;
            Entry entry = Entry().set("item", row.item).set("count", row.count).set("at", row.at);
            const auto respawn = respawns.find(spawn_key_of(row.item.value, row.at));
            add("item_spawns", respawn != respawns.end() ? entry.set("respawn", respawn->second) : entry);
        }
    }
}

}  // namespace rc
