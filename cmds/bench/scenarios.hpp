#pragma once

#include "formats/assets/cache_source.hpp"
#include "formats/pack/pack.hpp"
#include "libs/base/random.hpp"
#include "sim/route/route.hpp"

namespace rc::bench {

/// What a scenario has seen of its own work, such as the mean number of NPCs.
struct Figure {
    std::string name;
    double value = 0;

    RC_FIELDS(Figure, name, value);
};

struct Workload {
    /// How many of the scenario's unit one run does.
    size_t count = 1;
    std::function<void()> run;
    /// Asked after the timing.
    std::function<std::vector<Figure>()> figures;
    /// With more than one, the time is wall time.
    size_t threads = 1;
};

/// One line of the table.
struct Scenario {
    std::string name;
    /// The scenario that it is compared with, if any.
    std::string baseline;
    /// Such as "route".
    std::string unit;
    /// Called only if the scenario is chosen.
    std::function<Workload()> prepare;
};

/// Near `centre` if there is one, and else anywhere on the ground.
Tile open_tile(const Pack& pack, Random& random, std::optional<Tile> centre, int range);

/// The "route" queries of a JSON Lines file, bare or as {"query": ...}.
std::vector<RouteRequest> read_routes(const std::shared_ptr<const Pack>& pack, const Path& path);
/// Seeded routes of up to 63 tiles between open tiles, for movers of the sizes 1 to 5.
std::vector<RouteRequest> make_routes(const Pack& pack);

void add_route_scenarios(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                         std::vector<Scenario>& scenarios);
void add_tick_scenarios(const std::shared_ptr<const Pack>& pack, std::vector<Scenario>& scenarios);
void add_journey_scenarios(const std::shared_ptr<const Pack>& pack, std::vector<Scenario>& scenarios);
/// `options` are JSON, for the environment that most of them use.
void add_env_scenarios(const std::string& options, std::vector<Scenario>& scenarios);
void add_cache_scenarios(const std::shared_ptr<const CacheSource>& cache, std::vector<Scenario>& scenarios);

}  // namespace rc::bench
