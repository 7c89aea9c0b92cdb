#include "formats/compile/spawns.hpp"

#include <algorithm>

#include "formats/assets/npc.hpp"
#include "libs/text/strings.hpp"

namespace rc {

std::vector<NpcSpawn> compile_spawns(std::span<const Reference> references, std::span<const SquareId> squares,
                                     const Library& library, const Notes& notes) {
    using Spawns = std::map<std::tuple<int, int, int, NpcId>, std::vector<NpcSpawn>>;
    Names names(library.source(), notes);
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
                const NpcId id(names.resolve(Kind::npc, entry.npc));
                const Npc* npc = library.find(id, entry.at);
                if (npc == nullptr) continue;
                const Spawns::key_type key(entry.at.x, entry.at.y, entry.at.level, id);
                if (entry.remove && !merged.contains(key)) fail("no earlier file has this spawn to remove");
                auto& here = own[key];
                if (!entry.remove)
                    here.push_back(
                        {id, entry.at, static_cast<u8>(entry.wander), static_cast<u8>(std::max(npc->size, 1))});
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
