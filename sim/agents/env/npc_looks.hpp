#pragma once

#include "formats/rules/content.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// What does not change about each kind of NPC, as observations need it.
class NpcLooks {
public:
    static constexpr int kFullHealth = 1 << 12;

    struct alignas(16) Entry {
        /// The longest reach of its melee, ranged and magic attacks. The last is spare.
        std::array<i32, 4> reach{};
        /// Its place among the encounter's NPCs or else the content's, from 1.
        i32 kind = 0;
        float health_of_a_hitpoint = 0;
        /// The next two, as the lowest bit of each half.
        u64 uses = 0;
        bool is_attackable = false;
        /// Whether it cannot be attacked, but has an option that does something.
        bool is_usable = false;
        /// Rows go to those of the lowest rank first: 0 can attack or be attacked, 1 can be used, and 2 is scenery.
        u8 rank = 0;
    };

    /// For worlds that begin like this one.
    explicit NpcLooks(const World& start);

    i32 kinds() const { return kinds_; }
    const Entry& of(const NpcState& npc) const { return entries_[npc.stats_place]; }

private:
    i32 kinds_ = 0;
    /// First for an NPC that the content lacks, and then for each of the content's.
    std::vector<Entry> entries_;
};

}  // namespace rc
