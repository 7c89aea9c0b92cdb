#pragma once

#include "formats/rules/activities.hpp"

namespace rc {

/// A transport with one end: its own, or for one of a network, a stop. It points into the content.
struct Passage {
    const Transport* transport = nullptr;
    /// Null unless the transport belongs to a network.
    const Stop* stop = nullptr;
    /// What a world stores of it: see PassageNumber.
    i32 number = -1;

    explicit operator bool() const { return transport != nullptr; }
    const Transport* operator->() const { return transport; }

    Tile to() const { return stop != nullptr ? stop->to : transport->to; }
    const std::string& name() const { return stop != nullptr ? stop->name : transport->name; }
    int ticks() const { return std::max(transport->ticks, stop != nullptr ? stop->ticks : u8{0}); }
    /// These come on top of the transport's own.
    std::span<const ItemStack> stop_costs() const {
        return stop != nullptr ? stop->costs : std::span<const ItemStack>();
    }
    std::span<const Training> stop_skills() const {
        return stop != nullptr ? stop->skills : std::span<const Training>();
    }
};

/// Whether a transport of a network leads to that stop.
inline bool leads_to(const Transport& transport, const Stop& stop) {
    const int distance = std::max(std::abs(transport.from.x - stop.to.x), std::abs(transport.from.y - stop.to.y));
    return transport.network == stop.network && distance > Stop::kSamePlace && !is_among(transport.skips, stop.to);
}

/// False for a number that is none.
inline Passage passage_numbered(const Activities& tables, i32 number) {
    const PassageNumber parts = PassageNumber::of(number);
    const Transport* transport = Content::row(tables.transports, Id<Transport>(parts.transport));
    const Stop* stop = Content::row(tables.stops, Id<Stop>(parts.stop));
    if (transport == nullptr) return {};
    const bool is_whole = transport->network ? stop != nullptr && leads_to(*transport, *stop) : parts.stop < 0;
    return is_whole ? Passage{transport, stop, number} : Passage();
}

/// Calls `visit(passage)` for each end of a row of `tables.transports`.
template <class Visit>
void for_each_passage(const Activities& tables, const Transport& transport, Visit&& visit) {
    const auto row = static_cast<i32>(&transport - tables.transports.data());
    if (!transport.network) return void(visit(Passage{&transport, nullptr, row}));
    for (const Stop& stop : tables.stops_of(transport.network)) {
        if (leads_to(transport, stop))
            visit(
                Passage{&transport, &stop, PassageNumber{row, static_cast<i32>(&stop - tables.stops.data())}.packed()});
    }
}

}  // namespace rc
