#include "formats/compile/spawns.hpp"

#include <algorithm>

#include "formats/assets/npc.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The NPCs that content has and the library lacks, by their ids and by their names.
std::map<std::string, NpcId> own_npcs(const Content& content, const Library& library) {
    const std::vector<i32> defined = library.source().ids(Kind::npc);
    std::map<std::string, NpcId> own;
    for (const NpcStats& npc : content.npcs) {
        if (std::ranges::binary_search(defined, npc.id.value)) continue;
        own.emplace(std::to_string(npc.id.value), npc.id);
        own.emplace(name_key(npc.name), npc.id);
    }
    return own;
}

/// One of `stats` and `record` can be null.
NpcSpawn spawn_of(const SpawnEntry& entry, NpcId id, const NpcStats* stats, const Npc* record) {
    const int wander = stats == nullptr || stats->moves ? entry.wander : 0;
    const int size = stats != nullptr ? stats->size : std::max(record->size, 1);
    return {id, entry.at, static_cast<u8>(wander), static_cast<u8>(size)};
}

}  // namespace

std::vector<NpcSpawn> compile_spawns(std::span<const Reference> references, std::span<const SquareId> squares,
                                     const Library& library, const Notes& notes, const Content& content) {
    using Spawns = std::map<std::tuple<int, int, int, NpcId>, std::vector<NpcSpawn>>;
    Names names(library.source(), notes);
    const auto added = own_npcs(content, library);
    Spawns merged;
    size_t elsewhere = 0;
    for (const Reference& reference : references) {
        Spawns own;
        for (const SpawnEntry& entry : reference.npc_spawns) {
            if (!std::ranges::binary_search(squares, SquareId::of(entry.at.point()))) {
                ++elsewhere;
                continue;
            }
            try {
                const auto found = added.find(name_key(entry.npc));
                const bool is_added = found != added.end() && names.all_named(Kind::npc, entry.npc).empty();
                const NpcId id = is_added ? found->second : NpcId(names.resolve(Kind::npc, entry.npc));
                const Npc* npc = is_added ? nullptr : library.find(id, entry.at);
                if (npc == nullptr && !is_added) continue;

                const Spawns::key_type key(entry.at.x, entry.at.y, entry.at.level, id);
                if (entry.remove && !merged.contains(key)) fail("no earlier file has this spawn to remove");
                auto& here = own[key];
                if (!entry.remove) here.push_back(spawn_of(entry, id, content.find(id), npc));
            } catch (const Error& error) {
                library.gaps().add({GapType::misfit, entry.origin, error.what(), entry.at});
            }
        }
        for (auto& [key, spawns] : own) merged[key] = std::move(spawns);
    }
    if (elsewhere > 0 && notes)
        notes(fmt::format("left out {} outside the exported squares", count_of(elsewhere, "NPC spawn")));
    std::vector<NpcSpawn> all;
    for (const auto& [key, spawns] : merged) all.insert(all.end(), spawns.begin(), spawns.end());
    return all;
}

}  // namespace rc
