// Journeys in a pack's whole world, with all its NPCs.

#include <ctime>

#include <benchmark/benchmark.h>

#include "cmds/bench/scenarios.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/tick/tick.hpp"

namespace rc::bench {
namespace {

constexpr PlayerId kTraveller(0);
constexpr Tile kLumbridge(3222, 3218, 0);
constexpr Tile kVarrockSquare(3213, 3424, 0);
constexpr size_t kTrips = 1000;

struct Trip {
    Tile from;
    Tile to;
};

Action journey_to(Tile to) {
    return {ActionType::travel, Goal::tile(to.point()), {}, static_cast<i8>(to.level)};
}

/// A player who has all levels and can pay any fare.
struct Traveller {
    World world;
    TickScratch scratch;

    Traveller(const std::shared_ptr<const Pack>& pack, Tile start)
        : world(pack, {{Subsystems::of(Preset::full_game)}, {.npcs = static_cast<i32>(pack->npc_spawns().size())}}) {
        Player& player = world.player(world.add_player(start));
        player.levels.fill(99);
        player.base_levels.fill(99);
        for (const NpcSpawn& spawn : pack->npc_spawns()) world.add_npc(spawn);
        const auto coins = std::ranges::find(world.content().items, "Coins", &ItemStats::name);
        if (coins != world.content().items.end()) add_item(world, kTraveller, {coins->id, 1'000'000});
    }

    bool plan(Trip trip) {
        world.move_player(kTraveller, trip.from);
        Game game = game_of(world, scratch);
        return scratch.journeys.plan(game, kTraveller, trip.to, Ways::all);
    }

    double set_out(Trip trip) {
        world.move_player(kTraveller, trip.from);
        world.submit(kTraveller, journey_to(trip.to));
        return timed_tick();
    }

    /// A journey, a run, an attack, or a click on an NPC or a loc nearby.
    Action random_action(Random& random, Tile far_away) const {
        constexpr int kNear = 15;
        const Tile at = world.player(kTraveller).at;
        const int dx = random.between(-kNear, kNear);
        std::vector<Action> near;
        switch (random.below(4)) {
            case 0: return journey_to(far_away);
            case 1:
                for_each_loc(world, at, kNear, [&](const PlacedLoc& loc) { near.push_back(left_click_on({loc})); });
                break;
            case 2:
                for (size_t slot = 0; slot < world.npc_end(); ++slot) {
                    const NpcState& npc = world.npcs()[slot];
                    if (npc.at.level != at.level || distance_between(npc.area(), {at.point()}) > kNear) continue;
                    near.push_back(Action::attack(Actor::of(world.handle_of(slot))));
                    near.push_back(left_click_on({.npc = world.handle_of(slot)}));
                }
                break;
            default: break;
        }
        if (near.empty()) return Action::run(Goal::tile(at.moved(dx, random.between(-kNear, kNear)).point()));
        return near[static_cast<size_t>(random.below(static_cast<int>(near.size())))];
    }

    /// Milliseconds of CPU time.
    double timed_tick() {
        const std::clock_t before = std::clock();
        tick(world, scratch);
        return 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    }
};

/// From where an NPC lives to where another does, or every other time to any open tile.
std::vector<Trip> random_trips(const Pack& pack) {
    Random random{1};
    const std::vector<NpcSpawn> spawns = pack.npc_spawns();
    const auto anywhere = [&] { return open_tile(pack, random, std::nullopt, kSquareSize / 2 - 1); };
    const auto inhabited = [&] {
        return spawns.empty() ? anywhere()
                              : spawns[static_cast<size_t>(random.below(static_cast<int>(spawns.size())))].at;
    };
    std::vector<Trip> trips;
    while (trips.size() < kTrips) trips.push_back({inhabited(), trips.size() % 2 == 0 ? inhabited() : anywhere()});
    return trips;
}

Workload planning(const std::shared_ptr<const Pack>& pack, const std::vector<Trip>& trips) {
    const auto traveller = std::make_shared<Traveller>(pack, trips.front().from);
    const auto run = [=] {
        for (const Trip& trip : trips) benchmark::DoNotOptimize(traveller->plan(trip));
    };
    const auto figures = [=] {
        double found = 0;
        double worst = 0;
        for (const Trip& trip : trips) {
            found += traveller->plan(trip) ? 1 : 0;
            worst = std::max(worst, traveller->set_out(trip));
        }
        return std::vector<Figure>{{"found", found}, {"worst_tick_ms", worst}};
    };
    return {trips.size(), run, figures};
}

/// A random action in every tenth tick.
Workload playing(const std::shared_ptr<const Pack>& pack) {
    constexpr size_t kTicks = 5000;
    const auto trips = random_trips(*pack);
    const auto traveller = std::make_shared<Traveller>(pack, trips.front().from);
    const auto worst = std::make_shared<double>();
    const auto run = [=, start = traveller->world] {
        traveller->world = start;
        Random random{1};
        *worst = 0;
        for (size_t i = 0; i < kTicks; ++i) {
            const Trip& trip = trips[i / 10];
            if (i % 250 == 0) traveller->world.move_player(kTraveller, trip.from);
            if (i % 10 == 0) traveller->world.submit(kTraveller, traveller->random_action(random, trip.to));
            *worst = std::max(*worst, traveller->timed_tick());
        }
    };
    return {kTicks, run, [worst] { return std::vector<Figure>{{"worst_tick_ms", *worst}}; }};
}

}  // namespace

void add_journey_scenarios(const std::shared_ptr<const Pack>& pack, std::vector<Scenario>& scenarios) {
    if (pack->collision().is_loaded(kLumbridge) && pack->collision().is_loaded(kVarrockSquare)) {
        scenarios.push_back({"journeys/lumbridge_to_varrock", "", "journey", [pack] {
                                 return planning(pack, {{kLumbridge, kVarrockSquare}});
                             }});
    }
    scenarios.push_back({"journeys/random", "", "journey", [pack] { return planning(pack, random_trips(*pack)); }});
    scenarios.push_back({"journeys/random_play", "", "tick", [pack] { return playing(pack); }});
}

}  // namespace rc::bench
