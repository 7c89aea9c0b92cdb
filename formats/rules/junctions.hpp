#pragma once

// The tiles on which a journey can do more than take a step. They follow from the tables, and are not stored.

#include "formats/rules/activities.hpp"

namespace rc {

class Junctions {
public:
    enum class Role : u8 {
        /// On either side of a loc that may be a closed door to some player.
        doorway,
        departure,
        /// Of a transport without a network.
        arrival,
        stop,
    };

    struct Entry {
        Tile at;
        Role role = Role::doorway;
        /// Of the transports, or of the stops.
        i32 row = -1;
    };

    /// A straight step, either way, that a loc may be a closed door in the way of.
    struct Doorway {
        Tile at;
        Point step;
    };

    explicit Junctions(const Activities& tables);

    std::span<const Entry> all() const { return entries_; }
    /// In the whole width of a square, from the row of `first` to `count` - 1 rows north of it.
    std::span<const Entry> in_rows(Tile first, int count) const;
    std::span<const Entry> at(Tile tile) const;

    std::vector<Doorway> doorways;
    /// The rows of transports that have a network, each after that.
    std::vector<std::pair<TagId, i32>> on_networks;
    /// By an NPC's id: 1 if a transport is by that NPC, or by one that it can turn into.
    std::vector<u8> may_carry;
    /// In rising order: the locs that an interaction names with an option, each with that row.
    std::vector<std::pair<LocId, i32>> loc_rules;

private:
    std::span<const Entry> between(u32 first, u32 end) const;

    /// Those of some rows of a square lie together.
    std::vector<Entry> entries_;
    std::vector<u32> keys_;
};

/// Empty for content without activities.
const Junctions& junctions_of(const Content& content);

}  // namespace rc
