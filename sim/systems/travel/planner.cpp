#include "sim/systems/travel/planner.hpp"

#include "sim/route/step.hpp"

namespace rc {
namespace {

constexpr size_t kLayerCount = size_t{kWorldSquares} * kWorldSquares * kLevels;
constexpr size_t kLayerSize = size_t{kSquareSize} * kSquareSize;
/// What a search can visit: 33 million tiles, several times all that can be walked on in the game.
constexpr size_t kMostLayers = 8192;
constexpr size_t kQueueSize = size_t{1} << 19;
constexpr size_t kMostHops = size_t{1} << 15;
constexpr size_t kMostLegs = 4096;
/// Even, so that a running player ends a leg with a whole tick, and fewer than the route finder's 25 turns.
constexpr int kLegSteps = 24;

/// Costs are in steps, of which a running player takes two in a tick.
constexpr int kDoorCost = 3;
/// Keeps a fare or a rune from being spent to save a few ticks.
constexpr int kSpendingCost = 20;

/// A cell's low bits say how the search got there: 0 not yet, then by each of kSteps, then as follows.
enum Cell : u8 { kByHop = 9, kAtStart = 10, kWayMask = 15, kHasDoor = 64, kHasTransport = 128 };

bool is_closed_door(const World& world, PlayerId id, const PlacedLoc& loc) {
    if (loc.shape != Shape::wall && loc.shape != Shape::wall_diagonal) return false;
    const LocKind* kind = activities_of(world).find(morphed(world, id, loc.id));
    return kind != nullptr && kind->is_plain_door();
}

/// Whether content has taken the door over, to lock it or to take a toll.
bool is_guarded(const World& world, PlayerId id, const PlacedLoc& door) {
    const Activities& tables = activities_of(world);
    const LocId kind = morphed(world, id, door.id);
    for (const Interaction& row : tables.interactions) {
        if (row.option && !row.fallback && row.applies_at(door.at) && row.loc.contains(kind) &&
            is_among(tables.find(kind)->options, row.option))
            return true;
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

class JourneyPlanner::Search {
public:
    Search(JourneyPlanner& memory, Game& game, PlayerId id, Ways ways)
        : memory_(memory), game_(game), world_(game.world), map_(game.world.map()), id_(id), ways_(ways) {
        std::fill_n(memory_.layers_.get(), kLayerCount, 0);
        memory_.pending_.clear();
        memory_.taken_.clear();
    }

    /// Gives the tile on which the journey ends.
    std::optional<Tile> run(Tile goal) {
        const int slack = map_.has_any(goal.x, goal.y, goal.level, kSolid) ? 1 : 0;
        const Tile start = world_.player(id_).at;
        shuns_wilderness_ = !is_wild(start) && !is_wild(goal);
        visit(start, kAtStart);
        offer_transports(activities_of(world_).transports_from_anywhere(), start);
        for (; head_ < tail_ || !memory_.pending_.empty(); ++cost_) {
            take_due_hops();
            for (const size_t end = tail_; head_ < end; ++head_) {
                const Tile tile = tile_in_value(memory_.queue_[head_ % kQueueSize]);
                if (tile.level == goal.level && std::abs(tile.x - goal.x) + std::abs(tile.y - goal.y) <= slack)
                    return tile;
                spread_from(tile);
            }
        }
        return std::nullopt;
    }

    /// Follows the cells back to the start, and then cuts the path into legs.
    bool trace(Tile end) {
        // A step is the tile that it ends on, and a hop is its place in `taken_`.
        size_t length = 0;
        for (Tile at = end; (*cell(at) & kWayMask) != kAtStart; ++length) {
            if (length == kQueueSize) return false;
            if (const int way = *cell(at) & kWayMask; way != kByHop) {
                memory_.queue_[length] = tile_value(at);
                at = at.moved(-kSteps[static_cast<size_t>(way - 1)].x, -kSteps[static_cast<size_t>(way - 1)].y);
                continue;
            }
            const auto& taken = memory_.taken_;
            const auto hop = std::find_if(taken.begin(), taken.end(), [&](const Hop& one) { return one.to == at; });
            memory_.queue_[length] = static_cast<i32>(hop - taken.begin());
            at = hop->leg.at;
        }
        for (int walked = 0; length-- > 0;) {
            const i32 next = memory_.queue_[length];
            const Leg leg =
                is_tile_value(next) ? Leg{tile_in_value(next)} : memory_.taken_[static_cast<size_t>(next)].leg;
            memory_.steps_ += leg.transport < 0 ? 1 : 0;
            if (leg.is_walk() && ++walked < kLegSteps && length > 0) continue;
            if (memory_.legs_.size() + 2 > kMostLegs) return false;
            memory_.legs_.push_back(leg);
            walked = leg.through_door != Point() ? 1 : 0;
        }
        if (memory_.legs_.empty() || !memory_.legs_.back().is_walk()) memory_.legs_.push_back({end});
        return true;
    }

private:
    static bool is_later(const Hop& one, const Hop& other) {
        return one.cost != other.cost ? one.cost > other.cost : one.serial > other.serial;
    }

    bool is_wild(Tile tile) const { return game_.content.is_in(AreaKind::wilderness, tile); }

    /// Null outside the pack, or if there is no room.
    u8* cell(Tile tile) {
        if (!tile.in_world()) return nullptr;
        u16& layer =
            memory_.layers_[size_t{SquareId::of(tile.point()).value} * kLevels + static_cast<size_t>(tile.level)];
        if (layer == 0) {
            if (layers_used_ == kMostLayers || !map_.is_loaded(tile)) return nullptr;
            layer = static_cast<u16>(++layers_used_);
            open_layer({SquareId::of(tile.point()).origin(), tile.level});
        }
        return &memory_.cells_[(layer - size_t{1}) * kLayerSize +
                               static_cast<size_t>((tile.y & 63) * kSquareSize + (tile.x & 63))];
    }

    /// Marks the doors and the transports, which spares each tile a look into their tables.
    void open_layer(Tile origin) {
        const Activities& tables = activities_of(world_);
        std::fill_n(cell(origin), kLayerSize, 0);
        // The tile that is noted last says whether all are.
        if (step_note(map_.fixed(), origin.moved(kSquareSize - 1, kSquareSize - 1), 1)
                ->load(std::memory_order_relaxed) == 0)
            note_steps(map_.fixed(), origin);
        for (int x = 0; x < kSquareSize; ++x) {
            for (const PlacedLoc& loc : tables.locs_in_column(origin.moved(x, 0), kSquareSize)) {
                if (is_closed_door(world_, id_, loc)) *cell(loc.at) |= kHasDoor;
            }
            for (const Transport& transport : tables.transports_in_column(origin.moved(x, 0), kSquareSize))
                *cell(transport.from) |= kHasTransport;
        }
        for (const LocChange& change : world_.all<LocChange>()) {
            const bool is_here =
                change.at.in_world() && Tile(SquareId::of(change.at.point()).origin(), change.at.level) == origin;
            if (is_here) *cell(change.at) |= kHasDoor;
        }
    }

    bool visit(Tile tile, u8 way) {
        u8* there = cell(tile);
        if (there == nullptr || (*there & kWayMask) != 0 || tail_ - head_ == kQueueSize) return false;
        *there |= way;
        memory_.queue_[tail_++ % kQueueSize] = tile_value(tile);
        return true;
    }

    void take_due_hops() {
        std::vector<Hop>& pending = memory_.pending_;
        if (head_ == tail_) cost_ = std::max(cost_, pending.front().cost);
        while (!pending.empty() && pending.front().cost <= cost_) {
            std::pop_heap(pending.begin(), pending.end(), is_later);
            if (memory_.taken_.size() < kMostHops && visit(pending.back().to, kByHop))
                memory_.taken_.push_back(pending.back());
            pending.pop_back();
        }
    }

    void offer(int cost, Tile to, const Leg& leg) {
        if (memory_.pending_.size() == kMostHops) return;
        memory_.pending_.push_back({cost_ + cost, serial_++, to, leg});
        std::push_heap(memory_.pending_.begin(), memory_.pending_.end(), is_later);
    }

    void offer_passage(const Passage& passage, Tile from) {
        const u8* there = cell(passage.to());
        if (there == nullptr || (*there & kWayMask) != 0) return;
        if (ways_ == Ways::free && (spends(passage) || passage->item)) return;
        if (shuns_wilderness_ && (is_wild(from) || is_wild(passage.to()))) return;
        ThingRef thing;
        if (find_thing(world_, id_, *passage.transport, thing) != Refusal::none ||
            check_transport(game_, id_, passage, thing) != Refusal::none) {
            return;
        }
        offer(2 * std::max(passage.ticks(), 1) + (spends(passage) ? kSpendingCost : 0), passage.to(),
              {from, {}, passage.number});
    }

    void offer_transports(std::span<const Transport> transports, Tile from) {
        for (const Transport& transport : transports)
            for_each_passage(activities_of(world_), transport,
                             [&](const Passage& passage) { offer_passage(passage, from); });
    }

    /// For a tile whose neighbours are in its square. False if a door or a transport has to be looked at.
    bool spread_plainly(Tile tile, u8* here) {
        const u8 around = here[0] | here[-1] | here[1] | here[-kSquareSize] | here[kSquareSize];
        if ((around & kHasDoor) != 0 || (*here & kHasTransport) != 0 || tail_ - head_ + kSteps.size() > kQueueSize)
            return false;
        const Steps steps = open_steps(map_, tile, 1);
        i32* const queue = memory_.queue_.get();
        size_t tail = tail_;
        // Which neighbours are new cannot be predicted, so each is written, and only those count.
#pragma GCC unroll 8
        for (size_t i = 0; i < kSteps.size(); ++i) {
            u8& there = here[kSteps[i].y * kSquareSize + kSteps[i].x];
            const u32 is_new = steps >> i & static_cast<u32>((there & kWayMask) == 0);
            there |= static_cast<u8>(is_new * (i + 1));
            queue[tail % kQueueSize] = tile_value(tile.moved(kSteps[i].x, kSteps[i].y));
            tail += is_new;
        }
        tail_ = tail;
        return true;
    }

    void spread_from(Tile tile) {
        const auto is_inner = [](int place) { return static_cast<u32>((place & 63) - 1) < kSquareSize - 2; };
        if (is_inner(tile.x) && is_inner(tile.y) && spread_plainly(tile, cell(tile))) return;
        const u8 here = *cell(tile);
        for (size_t i = 0; i < kSteps.size(); ++i) {
            const Point step = kSteps[i];
            const Tile next = tile.moved(step.x, step.y);
            const u8* there = cell(next);
            if (there == nullptr || (*there & kWayMask) != 0) continue;
            if (can_step(map_, tile, step.x, step.y, 1)) {
                visit(next, static_cast<u8>(i + 1));
            } else if (i < 4 && ((here | *there) & kHasDoor) != 0 && door_across(world_, id_, tile, step)) {
                offer(kDoorCost, next, {tile, step});
            }
        }
        if ((here & kHasTransport) != 0) offer_transports(activities_of(world_).transports_in_column(tile), tile);
    }

    JourneyPlanner& memory_;
    Game& game_;
    const World& world_;
    LiveMap map_;
    PlayerId id_;
    Ways ways_;
    bool shuns_wilderness_ = false;
    size_t layers_used_ = 0;
    size_t head_ = 0;
    size_t tail_ = 0;
    i32 cost_ = 0;
    i32 serial_ = 0;
};

JourneyPlanner::JourneyPlanner()
    : layers_(std::make_unique_for_overwrite<u16[]>(kLayerCount)),
      cells_(std::make_unique_for_overwrite<u8[]>(kMostLayers * kLayerSize)),
      queue_(std::make_unique_for_overwrite<i32[]>(kQueueSize)) {
    pending_.reserve(kMostHops);
    taken_.reserve(kMostHops);
    legs_.reserve(kMostLegs);
}

bool JourneyPlanner::plan(Game& game, PlayerId id, Tile to, Ways ways) {
    legs_.clear();
    steps_ = 0;
    if (!game.world.map().is_loaded(to)) return false;
    Search search(*this, game, id, ways);
    const std::optional<Tile> end = search.run(to);
    return end && search.trace(*end);
}

}  // namespace rc
