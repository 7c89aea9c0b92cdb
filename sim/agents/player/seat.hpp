#pragma once

#include "sim/agents/env/knowledge.hpp"
#include "sim/agents/player/control.hpp"
#include "sim/agents/player/known_items.hpp"
#include "sim/agents/player/nearby.hpp"
#include "sim/agents/policy/agent.hpp"
#include "sim/route/near_land.hpp"

namespace rc {

/// An action that an agent has chosen, and that latency holds back.
struct DelayedAction {
    i32 due = 0;
    Action action;

    RC_FIELDS(DelayedAction, due, action);
};

/// 1 for a choice that can be made, and else 0. After a store to a u8 the compiler would have to read everything else
/// again.
using Allowance = char8_t;

/// A mask is kept from step to step, and each part of it is written again only when what it depends on has changed.
/// This is what that was.
struct MaskInputs {
    enum class Freedom : u8 { unknown, out, held, free };

    Freedom freedom = Freedom::unknown;
    /// By Control, for the heads that are written from bits.
    std::array<u64, kControlCount> bits{};
    Levels base_levels{};
    /// Belongings::changes.
    u32 belongings = 0;
    Screen screen = Screen::none;
    /// A bit for each slot of the inventory whose click depends on more than those three.
    u32 open_clicks = 0;
    /// The weapon, the spell that it casts, the kinds of runes and the Magic level.
    std::optional<std::tuple<ItemId, SpellId, u64, int>> styles_for;
    /// Whether there are prayer points, and whether overheads are blocked.
    std::optional<std::pair<bool, bool>> prayers_for;
    /// A bit for each of Controls::overheads and of Controls::prayers that can be turned on.
    u64 overheads = 0;
    u64 prayers = 0;
    /// The tile for which the moves were written, unless the player was frozen or the map had patches.
    std::optional<Tile> moves_for;
    /// The kinds of runes.
    std::optional<u64> spells_for;
    /// Those that they may pay for.
    std::vector<SpellId> spells;
};

/// Answers that are needed in every step, and seldom change.
struct KeptAnswers {
    MaskInputs masks;
    /// The features of what is carried and worn, and the Belongings::changes that they are for.
    std::vector<float> holdings;
    u32 holdings_for = 0;
    NearLand land;
};

/// What an episode keeps for one of its players.
struct Seat {
    PlayerId id;
    EpisodeMemory memory;
    Nearby around;
    std::vector<DelayedAction> delayed;
    /// The values of the options' `gains` after the last tick.
    std::vector<i32> gains;
    double reward = 0;
    i32 kills = 0;
    /// Whether it has died. It then does nothing more, but shares in its team's end.
    bool is_out = false;
    /// 1 once it has won, and -1 once it has lost.
    i8 outcome = 0;

    /// The policy that plays it or advises on it, and what that wants done in the coming tick.
    std::optional<Agent> policy;
    std::vector<Action> wishes;

    /// These follow from the rest.
    std::vector<Allowance> allowed;
    /// For the allowed choices of `target` and `click`: whether one works without a choice of another head.
    std::vector<Allowance> works_alone;
    Situation situation;
    Belongings belongings;
    KeptAnswers kept;
};

}  // namespace rc
