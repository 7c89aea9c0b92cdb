#pragma once

// What a row of shortest-path's tables asks of a player.

#include "formats/reference/skill_tables.hpp"

namespace rc {

struct TransportTerms {
    std::vector<SkillLevel> levels;
    std::vector<ItemStack> costs;
    /// For a row without an origin, the items of which any one takes it.
    std::vector<ItemId> items;
    /// As scripts.
    std::vector<std::string> conditions;
    std::vector<std::string> effects;

    /// Adds a row's columns Skills, Items, Quests, Varbits, VarPlayers and Wilderness level. Throws a Misfit if no
    /// player of this cache could meet them.
    void add(Import& job, JsonView row, bool has_origin);
    bool is_free() const { return levels.empty() && costs.empty() && conditions.empty(); }
    std::string condition() const;
};

}  // namespace rc
