#pragma once

#include "formats/rules/content_names.hpp"
#include "libs/json/view.hpp"
#include "libs/json/writer.hpp"
#include "sim/replay/saved_loadout.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// Answers `player_vs_npc` and `npc_vs_player`. It sets both up in a world of their own, and plays every way in which
/// the tick's own rolls can fall, so the answer is exact and is what a tick does.
class CombatQueries {
public:
    explicit CombatQueries(const std::shared_ptr<const Pack>& pack);

    void answer(JsonView query, bool player_attacks, JsonWriter& out);

private:
    i32 named(std::string_view noun, JsonView name, const NameTable::Suits& suits = {});
    /// A world without an NPC, in which that one has the figures of that version, as the query's party scales
    /// them. -1 is for its own.
    const World& world_for(NpcId id, int version, JsonView query);
    const World& world_with(const NpcStats& npc, std::optional<World>& kept) const;
    void set_variables(World& world, JsonView query);
    void set_levels(World& world, JsonView player);
    void set_gear(World& world, JsonView player);
    void set_saved(World& world, const SavedLoadout& saved);
    void set_circumstances(World& world, JsonView query, Actor npc);
    /// Its id, and the place of its version as for `world_for`.
    std::pair<NpcId, int> choose_npc(JsonView monster, std::vector<std::string>& notes);
    Manner manner_in(const World& world, JsonView player, const std::optional<SavedLoadout>& saved);

    World empty_;
    /// The last that was asked for with another version's figures, and with scaled ones.
    std::optional<World> altered_;
    std::optional<World> scaled_;
    ContentNames names_;
    TickScratch scratch_;
};

}  // namespace rc
