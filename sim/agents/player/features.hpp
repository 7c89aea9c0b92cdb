#pragma once

#include "sim/agents/env/observer.hpp"
#include "sim/agents/player/known_items.hpp"
#include "sim/agents/player/seat.hpp"

namespace rc {

/// What the observation and the heads of one environment are both laid out by.
struct PlayerLayout {
    RowCounts rows;
    KnownItems items;
    NpcLooks looks;
    /// For each player.
    std::vector<i32> teams;

    bool are_rivals(PlayerId one, PlayerId other) const {
        return teams[static_cast<size_t>(one.value)] != teams[static_cast<size_t>(other.value)];
    }
};

/// Turns a world into the numbers that one of its players sees. docs/environment.md lists them.
class PlayerObserver {
public:
    PlayerObserver(const PlayerOptions& options, const PlayerLayout& layout, const World& start);

    /// The last are those of the options' formulas, which the caller writes.
    const std::vector<Feature>& features() const { return features_; }
    std::span<const TagId> cues() const { return cues_; }

    /// The seat's belongings and what is around it have to be up to date. It also fills the seat's situation.
    void observe(const World& world, const PlayerLayout& layout, Seat& seat, float* out) const;

private:
    class Writer;

    /// Each of these gives the place of its first feature.
    size_t add(const std::string& prefix, std::span<const std::string> names);
    template <class Row>
    size_t add_row(const std::string& prefix);
    template <class Row>
    size_t add_rows(std::string_view sort, size_t count);

    struct Places {
        size_t player = 0;
        size_t prayers = 0;
        size_t carried = 0;
        size_t wears = 0;
        size_t worn = 0;
        size_t inventory = 0;
        size_t npcs = 0;
        size_t players = 0;
        size_t hazards = 0;
        size_t locs = 0;
        size_t ground = 0;
        size_t entries = 0;
        size_t cues = 0;
        size_t grid = 0;
        size_t after_grid = 0;
        size_t hidden = 0;
        size_t hidden_npcs = 0;
        size_t hidden_players = 0;
    };

    Places places_;
    /// For the player's row with the skills', and for an ActorRow.
    Scaling own_scaling_{Scaling::By::dividing};
    Scaling actor_scaling_{Scaling::By::dividing};
    std::vector<TagId> cues_;
    std::vector<Feature> features_;
    Point origin_;
    /// How many of the first skills have a row.
    size_t skills_;
    int grid_;
    bool is_privileged_;
};

}  // namespace rc
