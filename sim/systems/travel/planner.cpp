// A search has four parts. The graph of lands rules out most journeys that cannot be made. Floods from both ends then
// spread until they meet, or until one dies out. That from the goal goes on to the start, which gives each tile of a
// quickest way its distance to the goal. Last, a search tile by tile among those alone picks the way that a plain
// breadth-first search from the start would.

#include "sim/systems/travel/planner.hpp"

#include "sim/route/step.hpp"
#include "sim/route/wide_flood.hpp"
#include "sim/systems/travel/land_search.hpp"

namespace rc {
namespace {

constexpr size_t kMostVisits = size_t{1} << 18;
constexpr size_t kMostLegs = 4096;
/// Even, so that a running player ends a leg with a whole tick, and fewer than the route finder's 25 turns.
constexpr int kLegSteps = 24;
/// The first of kSteps are the straight ones.
constexpr size_t kStraightSteps = 4;

using Way = WideFlood::Way;

/// One of the two floods, with the hops that it has come to.
class JourneyEnd final : public WideFlood::Guide {
public:
    JourneyEnd(Way way, const World& world, Tile start, HopRules& rules, const LandSearch& lands, WideFlood& flood,
               HopQueue& hops)
        : way_(way),
          world_(world),
          tables_(activities_of(world)),
          junctions_(junctions_of(world.content())),
          start_(start),
          rules_(rules),
          lands_(lands),
          flood_(flood),
          hops_(hops) {}

    void begin(const LiveMap& map, WideFlood& other) {
        flood_.begin(map, *this, other);
        hops_.clear();
    }

    bool has_died_out() const { return flood_.is_full() || (flood_.wave_size() == 0 && hops_.empty()); }

    /// Adds a wave, and gives whether it meets the other flood. After they have met, both arguments hold it back.
    bool advance(const WideFlood* within = nullptr, std::optional<i32> bound = {}) {
        now_ = flood_.wave();
        flood_.spread(bound);
        take_hops(within);
        return flood_.meets_other();
    }

    void mark(Tile origin, std::span<u64, WideFlood::kStripRows> rows) override {
        const auto set = [&](Tile tile) {
            const auto x = static_cast<u32>(tile.x - origin.x);
            const auto y = static_cast<u32>(tile.y - origin.y);
            if (x < kSquareSize && y < rows.size() && tile.level == origin.level) rows[y] |= u64{1} << x;
        };
        for (const Junctions::Entry& entry : junctions_.in_rows(origin, WideFlood::kStripRows)) {
            if (way_ == Way::backward || entry.role == Junctions::Role::doorway ||
                entry.role == Junctions::Role::departure)
                set(entry.at);
        }
        set(start_);
        for (const LocChange& change : world_.all<LocChange>()) {
            if (std::abs(change.at.y - origin.y) > WideFlood::kStripRows || !change.added) continue;
            set(change.at);
            for (size_t i = 0; i < kStraightSteps; ++i) set(change.at.moved(kSteps[i].x, kSteps[i].y));
        }
    }

    void reach(Tile tile, u32 exits) override {
        for (size_t i = 0; i < kStraightSteps; ++i) {
            const Point way = kSteps[i];
            const Tile next = tile.moved(way.x, way.y);
            if ((exits >> i & 1) != 0 || !may_be_doorway(next)) continue;
            offer(way_ == Way::forward ? Hop::through_door(tile, way) : Hop::through_door(next, {-way.x, -way.y}));
        }
        way_ == Way::forward ? offer_departures(tile) : offer_arrivals(tile);
    }

private:
    Tile far_end_of(const Hop& hop) const { return way_ == Way::forward ? hop.to : hop.leg.at; }

    void take_hops(const WideFlood* within) {
        while (const auto entry = hops_.pop_due(flood_.wave())) {
            const Tile end = far_end_of(entry->hop);
            if (flood_.has_seen(end)) continue;
            // Some hops start where nobody can get, such as in the open air above the ground, which is vast.
            const bool is_of_use =
                within != nullptr ? within->has_seen(end) : way_ == Way::forward || lands_.may_reach(end);
            if (is_of_use && rules_.allows(entry->hop)) flood_.add(end);
        }
    }

    /// Both sides of a door are marked, but the flood may not have made the block of the other yet.
    bool may_be_doorway(Tile tile) const {
        const WideFlood::Spot spot = flood_.find(tile);
        return spot.block != 0 ? flood_.is_marked(spot) : world_.map().is_loaded(tile);
    }

    void offer(const Hop& hop) {
        if (!flood_.has_seen(far_end_of(hop))) hops_.push(now_, hop);
    }

    void offer_departures(Tile tile) {
        const auto offer_all = [&](const Transport& transport) {
            if (transport.network && !rules_.may_board(transport)) return;
            for_each_passage(tables_, transport, [&](const Passage& passage) { offer(Hop::by(passage, tile)); });
        };
        if (tile == start_) std::ranges::for_each(tables_.transports_from_anywhere(), offer_all);
        for (const Junctions::Entry& entry : junctions_.at(tile)) {
            if (entry.role == Junctions::Role::departure) offer_all(tables_.transports[static_cast<size_t>(entry.row)]);
        }
    }

    void offer_arrivals(Tile tile) {
        const auto offer_one = [&](PassageNumber number) {
            if (const Passage passage = passage_numbered(tables_, number.packed()))
                offer(Hop::by(passage, passage->from == kNoTile ? start_ : passage->from));
        };
        for (const Junctions::Entry& entry : junctions_.at(tile)) {
            if (entry.role == Junctions::Role::arrival) offer_one({entry.row});
            if (entry.role != Junctions::Role::stop) continue;
            const TagId network = tables_.stops[static_cast<size_t>(entry.row)].network;
            for (const auto& [its_network, row] : junctions_.on_networks) {
                if (its_network == network && rules_.may_board(tables_.transports[static_cast<size_t>(row)]))
                    offer_one({row, entry.row});
            }
        }
    }

    Way way_;
    const World& world_;
    const Activities& tables_;
    const Junctions& junctions_;
    Tile start_;
    HopRules& rules_;
    const LandSearch& lands_;
    WideFlood& flood_;
    HopQueue& hops_;
    /// The wave that is spreading.
    i32 now_ = 0;
};

/// A tile of a quickest way.
struct Visit {
    Tile at;
    WideFlood::Spot spot;
    u32 earlier = 0;
    /// How one gets there from the earlier one.
    Leg leg;
};

}  // namespace

struct JourneyPlanner::Memory {
    LandSearch lands;
    WideFlood from_start{Way::forward};
    WideFlood from_goal{Way::backward};
    HopQueue hops_from_start;
    HopQueue hops_from_goal;
    std::vector<Visit> visits;
    std::vector<u16> carriers;
};

class JourneyPlanner::Search {
public:
    Search(Memory& memory, Game& game, PlayerId id, Tile goal, Ways ways)
        : memory_(memory),
          world_(game.world),
          map_(game.world.map()),
          start_(game.world.player(id).at),
          goal_(goal),
          rules_(game, id, ways, goal, memory.carriers),
          from_goal_(memory.from_goal),
          hops_(memory.hops_from_start),
          visits_(memory.visits) {}

    /// Gives whether there is a way. Its cost is then the last wave of the flood from the goal.
    bool flood() {
        WideFlood& from_start = memory_.from_start;
        JourneyEnd forward(Way::forward, world_, start_, rules_, memory_.lands, from_start, memory_.hops_from_start);
        JourneyEnd backward(Way::backward, world_, start_, rules_, memory_.lands, from_goal_, memory_.hops_from_goal);
        SmallList<Tile, 1 + kStraightSteps> goals;
        goals.push_back(goal_);
        for (size_t i = 0; i < kStraightSteps && map_.has_any(goal_.x, goal_.y, goal_.level, kSolid); ++i)
            goals.push_back(goal_.moved(kSteps[i].x, kSteps[i].y));
        if (std::ranges::count(goals, start_) == 0 && !memory_.lands.may_lead(world_, rules_, start_, goals))
            return false;

        memory_.lands.mark_reach(world_, start_);
        forward.begin(map_, from_goal_);
        backward.begin(map_, from_start);
        from_start.add(start_);
        for (const Tile goal : goals) from_goal_.add(goal);
        for (bool have_met = from_goal_.meets_other(); !have_met;) {
            if (forward.has_died_out() || backward.has_died_out()) return false;
            have_met = (from_start.wave_size() < from_goal_.wave_size() ? forward : backward).advance();
        }
        const i32 bound = from_start.wave() + from_goal_.wave();
        while (!from_goal_.has_seen(start_)) {
            if (backward.has_died_out()) return false;
            backward.advance(&from_start, bound);
        }
        return true;
    }

    /// Gives the visit on which the journey ends.
    std::optional<u32> pick_way() {
        hops_.clear();
        visits_.assign(1, {start_, from_goal_.find(start_)});
        cost_ = from_goal_.wave();
        offer_transports(activities_of(world_).transports_from_anywhere(), 0, 0);
        for (i32 spent = 0, first = 0; spent <= cost_; ++spent) {
            while (const auto entry = hops_.pop_due(spent)) {
                const Hop& hop = entry->hop;
                const Visit visit{hop.to, from_goal_.find(hop.to), entry->origin, hop.leg};
                if (from_goal_.is_in_wave(visit.spot, cost_ - spent) && rules_.allows(hop)) add(visit, spent);
            }
            const auto end = static_cast<i32>(visits_.size());
            if (spent == cost_ && first < end) return first;
            for (; first < end; ++first) spread_from(static_cast<u32>(first), spent);
        }
        return std::nullopt;
    }

private:
    /// Once memory runs short it keeps one for each cost, since any one leads to the goal as quickly.
    void add(const Visit& visit, i32 spent) {
        if (visits_.size() + WideFlood::kMostWaves >= kMostVisits && spent == spent_when_added_) return;
        from_goal_.take_from_wave(visit.spot);
        visits_.push_back(visit);
        spent_when_added_ = spent;
    }

    void offer_transports(std::span<const Transport> transports, u32 origin, i32 spent) {
        for (const Transport& transport : transports) {
            for_each_passage(activities_of(world_), transport, [&](const Passage& passage) {
                hops_.push(spent, Hop::by(passage, visits_[origin].at), origin);
            });
        }
    }

    void spread_from(u32 origin, i32 spent) {
        const Tile tile = visits_[origin].at;
        const WideFlood::Spot from = visits_[origin].spot;
        std::array<WideFlood::Spot, 8> ends;
        for (u32 left = from_goal_.steps_into_wave(tile, from, cost_ - spent - 1, ends); left != 0; left &= left - 1) {
            const auto step = static_cast<size_t>(std::countr_zero(left));
            const Tile next = tile.moved(kSteps[step].x, kSteps[step].y);
            add({next, ends[step], origin, {next}}, spent + 1);
        }
        if (!from_goal_.is_marked(from)) return;
        for (const Point step : std::span(kSteps).first(kStraightSteps)) {
            if (!can_step(map_, tile, step.x, step.y, 1)) hops_.push(spent, Hop::through_door(tile, step), origin);
        }
        offer_transports(activities_of(world_).transports_in_column(tile), origin, spent);
    }

    Memory& memory_;
    const World& world_;
    LiveMap map_;
    Tile start_;
    Tile goal_;
    HopRules rules_;
    WideFlood& from_goal_;
    HopQueue& hops_;
    std::vector<Visit>& visits_;
    i32 cost_ = 0;
    i32 spent_when_added_ = 0;
};

JourneyPlanner::JourneyPlanner() : memory_(std::make_unique<Memory>()) {
    memory_->visits.reserve(kMostVisits);
    memory_->carriers.reserve(Capacities::kMostMovers);
    legs_.reserve(kMostLegs);
}

JourneyPlanner::JourneyPlanner(JourneyPlanner&& other) noexcept = default;
JourneyPlanner& JourneyPlanner::operator=(JourneyPlanner&& other) noexcept = default;
JourneyPlanner::~JourneyPlanner() = default;

bool JourneyPlanner::plan(Game& game, PlayerId id, Tile to, Ways ways) {
    legs_.clear();
    steps_ = 0;
    if (!game.world.map().is_loaded(to)) return false;
    Search search(*memory_, game, id, to, ways);
    const std::optional<u32> last = search.flood() ? search.pick_way() : std::nullopt;
    if (!last) return false;

    // Turns the chain of visits around, so that each names the next one.
    std::vector<Visit>& visits = memory_->visits;
    u32 next = 0;
    for (u32 at = *last; at != 0;) at = std::exchange(visits[at].earlier, std::exchange(next, at));
    for (int walked = 0; next != 0; next = visits[next].earlier) {
        const Leg& leg = visits[next].leg;
        steps_ += leg.transport < 0 ? 1 : 0;
        if (leg.is_walk() && ++walked < kLegSteps && next != *last) continue;
        if (legs_.size() + 2 > kMostLegs) return false;
        legs_.push_back(leg);
        walked = leg.has_door() ? 1 : 0;
    }
    if (legs_.empty() || !legs_.back().is_walk()) legs_.push_back({visits[*last].at});
    return true;
}

}  // namespace rc
