#pragma once

// How episodes begin. Every start can also be said in set-up lines, so that an episode can be saved as an action file.

#include "sim/agents/player/player_options.hpp"
#include "sim/replay/trace.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// It never changes, so any thread can draw from it.
class Starts {
public:
    /// Fails unless every draw can be set up.
    Starts(const PlayerOptions& options, const StartOptions& start, const std::shared_ptr<const Pack>& pack);

    /// For each loadout, the world with the most of all that is drawn, before anything is left to chance.
    std::span<const World> fullest() const { return fullest_; }

    /// Makes `world` ready for its first tick. `lines`, unless it is null, gets the set-up lines that do the same.
    void begin(World& world, u64 seed, TickScratch& scratch, std::string* lines) const;

private:
    /// A set-up line whose number is drawn, for each player.
    struct Draw {
        const Grant* grant = nullptr;
        i32 named = 0;
        std::string name;
        Between number;
    };

    struct Variant {
        std::string loadout;
        /// The lines of each player.
        std::vector<std::string> blocks;
        World world;
    };

    void add_variant(const PlayerOptions& options, const KitOptions& kit, const std::shared_ptr<const Pack>& pack);
    void add_draws(std::string_view key, std::string_view word, const ByName<Between>& table, const World& world);
    std::string encounter_line(int wave, const std::string& loadout) const;

    std::string encounter_;
    Between wave_;
    std::vector<Variant> variants_;
    std::vector<Draw> draws_;
    std::vector<World> fullest_;
};

}  // namespace rc
