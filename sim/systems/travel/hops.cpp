#include "sim/systems/travel/hops.hpp"

namespace rc {
namespace {

constexpr int kDoorCost = 3;
/// Keeps a fare or a rune from being spent to save a few ticks.
constexpr int kSpendingCost = 20;

bool is_closed_door(const World& world, PlayerId id, const PlacedLoc& loc) {
    const LocKind* kind = activities_of(world).find(morphed(world, id, loc.id));
    return kind != nullptr && kind->is_plain_door();
}

/// Whether content has taken the door over, to lock it or to take a toll.
bool is_guarded(const World& world, PlayerId id, const PlacedLoc& door) {
    const Activities& tables = activities_of(world);
    const LocId kind = morphed(world, id, door.id);
    const auto& rules = junctions_of(world.content()).loc_rules;
    for (auto rule = std::lower_bound(rules.begin(), rules.end(), std::pair(kind, 0));
         rule != rules.end() && rule->first == kind; ++rule) {
        const Interaction& row = tables.interactions[static_cast<size_t>(rule->second)];
        if (row.applies_at(door.at) && is_among(tables.find(kind)->options, row.option)) return true;
    }
    for (int x = -1; x <= 1; ++x) {
        for (const Transport& transport : tables.transports_in_column(door.at.moved(x, -1), 3)) {
            if (transport.loc == door) return true;
        }
    }
    return false;
}

bool spends(const Passage& passage) {
    return !passage->costs.empty() || !passage.stop_costs().empty() || passage->consumes || passage->spell;
}

bool is_later(const HopQueue::Entry& one, const HopQueue::Entry& other) {
    return one.due != other.due ? one.due > other.due : one.serial > other.serial;
}

}  // namespace

PlacedLoc door_across(const World& world, PlayerId id, Tile from, Point step) {
    const Tile to = from.moved(step.x, step.y);
    const Point back(-step.x, -step.y);
    const auto faces = [&](Point side) {
        return [&world, id, side](const PlacedLoc& loc) {
            return loc.shape == Shape::wall && side_of(loc.rotation) == side && is_closed_door(world, id, loc);
        };
    };
    PlacedLoc door;
    if (!world.map().has_any(to.x, to.y, to.level, kSolid)) {
        door = loc_at(world, from, faces(step));
        if (!door) door = loc_at(world, to, faces(back));
    } else if (!world.map().has_any(to.x, to.y, to.level, kFloorBlocked | wall_toward(back.x, back.y))) {
        door = loc_at(world, to, [&](const PlacedLoc& loc) {
            return loc.shape == Shape::wall_diagonal && is_closed_door(world, id, loc);
        });
    }
    return door && !is_guarded(world, id, door) ? door : PlacedLoc();
}

Hop Hop::through_door(Tile from, Point step) {
    return {{from, Leg::Step::of(step)}, from.moved(step.x, step.y), kDoorCost};
}

Hop Hop::by(const Passage& passage, Tile from) {
    return {{from, {}, passage.number},
            passage.to(),
            2 * std::max(passage.ticks(), 1) + (spends(passage) ? kSpendingCost : 0)};
}

void HopQueue::push(i32 now, const Hop& hop, u32 origin) {
    if (entries_.size() == kMost) return;
    entries_.push_back({now + hop.cost, serial_++, hop, origin});
    std::push_heap(entries_.begin(), entries_.end(), is_later);
}

std::optional<HopQueue::Entry> HopQueue::pop_due(i32 now) {
    if (entries_.empty() || entries_.front().due > now) return std::nullopt;
    std::pop_heap(entries_.begin(), entries_.end(), is_later);
    const Entry entry = entries_.back();
    entries_.pop_back();
    return entry;
}

HopRules::HopRules(Game& game, PlayerId id, Ways ways, Tile goal, std::vector<u16>& carriers)
    : game_(game),
      id_(id),
      ways_(ways),
      shuns_wilderness_(!is_wild(game.world.player(id).at) && !is_wild(goal)),
      carriers_(carriers) {}

std::span<const u16> HopRules::carriers() {
    if (std::exchange(has_carriers_, true)) return carriers_;
    const std::span<const NpcState> npcs = game_.world.npcs();
    const std::span<const u8> may_carry = junctions_of(game_.content).may_carry;
    carriers_.clear();
    for (size_t slot = 0; slot < npcs.size(); ++slot) {
        const auto kind = static_cast<size_t>(npcs[slot].id.value);
        if (kind < may_carry.size() && may_carry[kind] != 0) carriers_.push_back(static_cast<u16>(slot));
    }
    return carriers_;
}

bool HopRules::allows(const Hop& hop) {
    const World& world = game_.world;
    if (hop.leg.transport < 0)
        return static_cast<bool>(door_across(world, id_, hop.leg.at, hop.leg.through_door.point()));
    const Passage passage = passage_numbered(world, hop.leg.transport);
    if (passage.stop != nullptr && !may_board(*passage.transport)) return false;
    if (ways_ == Ways::free && (spends(passage) || passage->item)) return false;
    if (check_means(world, id_, passage) != Refusal::none) return false;
    if (shuns_wilderness_ && (is_wild(hop.leg.at) || is_wild(hop.to))) return false;
    return meets_terms(passage);
}

bool HopRules::may_board(const Transport& transport) {
    const auto row = static_cast<size_t>(&transport - activities_of(game_.content).transports.data());
    Verdict& verdict = verdicts_[row % verdicts_.size()];
    if (verdict.transport != &transport) verdict = {&transport, meets_terms({&transport})};
    return verdict.is_met;
}

bool HopRules::meets_terms(const Passage& passage) {
    const World& world = game_.world;
    ThingRef thing;
    const Transport& transport = *passage.transport;
    const bool is_by_npc = !transport.loc && !transport.item && !transport.npc.empty();
    const Refusal reason =
        is_by_npc ? find_carrier(
                        world, id_, transport, carriers().size(), [&](size_t i) { return carriers_[i]; }, thing)
                  : find_thing(world, id_, transport, thing);
    return reason == Refusal::none && check_terms(game_, id_, passage, thing) == Refusal::none;
}

}  // namespace rc
