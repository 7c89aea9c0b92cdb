#pragma once

// The sums that a world keeps beside what they follow from, so that a tick need not work them out.

#include "formats/rules/terms.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// Whether the player wears one of the items.
bool wears(const World& world, PlayerId id, ItemSetId items);

/// From what the player wears: the bonuses, and which gear effects apply.
void add_up_equipment(World& world, PlayerId id);
/// From the prayers that are on.
void add_up_prayers(World& world, PlayerId id);

/// A player's switches of prayers and of gear in a row, which need no sums of each other. The sums are made once: by
/// `add_up`, or else when this ends.
class Switches {
public:
    Switches(World& world, PlayerId id) : world_(world), id_(id) {}
    Switches(const Switches&) = delete;
    Switches& operator=(const Switches&) = delete;
    ~Switches() { add_up(); }

    World& world() const { return world_; }
    PlayerId player() const { return id_; }
    void note_prayers() { stale_ |= kPrayers; }
    void note_gear() { stale_ |= kGear; }

    void add_up() {
        if (stale_ == 0) return;
        if ((stale_ & kPrayers) != 0) add_up_prayers(world_, id_);
        if ((stale_ & kGear) != 0) add_up_equipment(world_, id_);
        stale_ = 0;
    }

private:
    static constexpr u32 kPrayers = 1;
    static constexpr u32 kGear = 2;

    World& world_;
    PlayerId id_;
    u32 stale_ = 0;
};

}  // namespace rc
