#include "formats/rules/encounter.hpp"

#include "formats/rules/content_names.hpp"

namespace rc {

int Loadout::level(Skill skill) const {
    const auto found = std::find_if(levels.rbegin(), levels.rend(), [&](SkillLevel one) { return one.skill == skill; });
    return found != levels.rend() ? found->level : kMostLevel;
}

const Arena& Encounter::arena_of_wave(int wave) const {
    const int place = wave >= 1 && wave <= std::ssize(waves) ? waves[static_cast<size_t>(wave - 1)].arena : -1;
    return place < 0 ? arena : more_arenas[static_cast<size_t>(place)];
}

std::vector<const Arena*> Encounter::arenas() const {
    std::vector<const Arena*> all{&arena};
    for (const Arena& other : more_arenas) all.push_back(&other);
    return all;
}

const Role* Encounter::role_of(NpcId npc) const {
    const auto found = std::find_if(roles.begin(), roles.end(), [&](const Role& role) { return role.npc == npc; });
    return found != roles.end() ? &*found : nullptr;
}

const Loadout& Encounter::loadout(std::string_view wanted) const {
    if (wanted.empty()) return loadouts.front();
    NameTable names("loadout");
    add_rows(names, loadouts);
    return loadouts[static_cast<size_t>(names.resolve(wanted))];
}

}  // namespace rc
