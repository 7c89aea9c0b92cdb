#pragma once

// Plays the next ticks through as a practised player does: NPCs take their dumb steps, and attack at their usual
// speeds. It goes by what the player sees and remembers, and knows no scripts.

#include "sim/agents/perception.hpp"
#include "sim/world/actors.hpp"

namespace rc {

class Forecast {
public:
    static constexpr int kTicks = 16;

    Forecast(const World& world, PlayerId id, const Perception& perception);

    /// The sum of the maximum hits of the attacks of that style in so many ticks, if the player stays.
    int attacks_in(int ticks, Style style) const;

    struct Aim {
        /// It may be nobody.
        Actor prey;
        int range = 0;
        /// What a tick without the prey in range is worth, in tenths of a maximum hit's points.
        int price = 0;
        /// How many steps away the tile may be.
        int radius = 0;
    };
    /// Where to run in this tick, on the way to the tile at which the damage that one prayer a tick cannot keep off,
    /// and the price of the ticks that are lost, come to the least.
    Tile best_step(const Aim& wanted) const;

private:
    struct Mover {
        Actor actor;
        const NpcStats* stats = nullptr;
        Area area;
        /// Both count from the coming tick.
        int ready_in = 0;
        int held_for = 0;
        bool chases = false;
        bool is_solid = false;
        /// These hold until it or the player moves: whether it stays, and by Protection what it then attacks with.
        bool is_known = false;
        bool is_in_position = false;
        bool can_attack = false;
        std::array<int, 4> harm{};
    };
    using Movers = SmallList<Mover, 32>;

    void look(Mover& mover, Point player) const;
    bool step(Movers& movers, size_t which, Point player) const;
    /// The NPCs' part of a tick. Gives the damage by Protection, and whether any moved.
    std::array<int, 4> take_turns(Movers& movers, Point player, int tick, bool& has_moved) const;
    /// For running along the tiles of `way`, and staying at its end. It may stop counting at `most`.
    int cost_of(std::span<const Point> way, const Aim& aim, int most) const;

    const World& world_;
    LiveMap map_;
    Tile at_;
    int pace_;
    Movers movers_;
};

}  // namespace rc
