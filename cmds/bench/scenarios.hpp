#pragma once

#include "formats/assets/cache_source.hpp"
#include "formats/pack/pack.hpp"
#include "sim/route/route.hpp"

namespace rc::bench {

/// One line of the table.
struct Scenario {
    std::string name;
    /// The scenario that it is compared with, if any.
    std::string baseline;
    /// What one run does that many of, such as "route".
    std::string unit;
    size_t count = 1;
    std::function<void()> run;
};

/// The "route" queries of a JSON Lines file, bare or as {"query": ...}.
std::vector<RouteRequest> read_routes(const std::shared_ptr<const Pack>& pack, const Path& path);
/// Seeded routes of up to 63 tiles between open tiles.
std::vector<RouteRequest> make_routes(const Pack& pack);

void add_route_scenarios(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                         std::vector<Scenario>& scenarios);
void add_tick_scenarios(const std::shared_ptr<const Pack>& pack, std::vector<Scenario>& scenarios);
void add_cache_scenarios(const std::shared_ptr<const CacheSource>& cache, std::vector<Scenario>& scenarios);

}  // namespace rc::bench
