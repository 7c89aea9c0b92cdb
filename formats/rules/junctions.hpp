#pragma once

// The tiles on which a journey can do more than take a step. They follow from the tables, and are not stored.

#include "formats/rules/activities.hpp"

namespace rc {

class Junctions {
public:
    struct Entry {
        Tile at;
        /// Of the transports, or for an arrival at a stop, of the stops.
        i32 row = -1;
    };

    /// A list in which those of some rows of a square lie together.
    class List {
    public:
        List() = default;
        explicit List(std::vector<Entry> entries);

        /// In the whole width of a square, from the row of `first` to `count` - 1 rows north of it.
        std::span<const Entry> in_rows(Tile first, int count) const;
        std::span<const Entry> at(Tile tile) const;

    private:
        std::span<const Entry> between(u32 first, u32 end) const;

        std::vector<u32> keys_;
        std::vector<Entry> entries_;
    };

    explicit Junctions(const Activities& tables);

    /// Both sides of each loc that may be a closed door to some player.
    List doorways;
    List departures;
    /// The ends of transports without a network.
    List arrivals;
    List stops;
    /// The rows of transports that have a network.
    std::vector<i32> on_networks;
    /// By an NPC's id: 1 if a transport is by that NPC, or by one that it can turn into.
    std::vector<u8> may_carry;
    /// In rising order: the locs that an interaction names with an option, each with that row.
    std::vector<std::pair<LocId, i32>> loc_rules;
};

/// Empty for content without activities.
const Junctions& junctions_of(const Content& content);

}  // namespace rc
