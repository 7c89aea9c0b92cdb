#pragma once

// What a journey can do beside steps: pass a closed door, or take a transport. Costs are in steps, of which a running
// player takes two in a tick.

#include "formats/rules/junctions.hpp"
#include "sim/systems/travel/transports.hpp"

namespace rc {

/// Which ways a journey may take beside walking and doors.
enum class Ways : u8 {
    all,
    /// No spell or item, and nothing that costs something.
    free,
};
RC_ENUM_NAMES(Ways, "all", "free");

/// The closed door that is in the way of a straight step, if there is one that simply opens.
PlacedLoc door_across(const World& world, PlayerId id, Tile from, Point step);

/// It starts on the tile of its leg.
struct Hop {
    Leg leg;
    Tile to;
    i32 cost = 0;

    static Hop through_door(Tile from, Point step);
    static Hop by(const Passage& passage, Tile from);
};

/// Hops by when they are over, and then in the order in which they came.
class HopQueue {
public:
    /// Further ones are dropped.
    static constexpr size_t kMost = size_t{1} << 16;

    struct Entry {
        i32 due = 0;
        i32 serial = 0;
        Hop hop;
        /// For its owner to say.
        u32 origin = 0;
    };

    HopQueue() { entries_.reserve(kMost); }

    bool empty() const { return entries_.empty(); }
    void clear() { entries_.clear(), serial_ = 0; }
    void push(i32 now, const Hop& hop, u32 origin = 0);
    std::optional<Entry> pop_due(i32 now);

private:
    std::vector<Entry> entries_;
    i32 serial_ = 0;
};

/// Says which hops one player can take on one journey.
class HopRules {
public:
    /// `carriers` is room for the slots of all NPCs.
    HopRules(Game& game, PlayerId id, Ways ways, Tile goal, std::vector<u16>& carriers);

    /// For a door, it takes for granted that the step itself is blocked.
    bool allows(const Hop& hop);
    /// False if it rules out all passages of a transport that has a network. It remembers the answer.
    bool may_board(const Transport& transport);

private:
    /// What it last found out about one of the transports.
    struct Verdict {
        const Transport* transport = nullptr;
        bool is_met = false;
    };

    /// Whether its loc, NPC or item is there, and its conditions hold.
    bool meets_terms(const Passage& passage);
    bool is_wild(Tile tile) const { return game_.content.is_in(AreaKind::wilderness, tile); }
    std::span<const u16> carriers();

    Game& game_;
    PlayerId id_;
    Ways ways_;
    bool shuns_wilderness_;
    /// The slots of the NPCs that a transport may be by, once one is looked for. Few of a whole world's are.
    std::vector<u16>& carriers_;
    bool has_carriers_ = false;
    /// By the transport's row, as far as its lowest bits go.
    std::array<Verdict, 1024> verdicts_{};
};

}  // namespace rc
