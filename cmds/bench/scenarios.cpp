#include "cmds/bench/scenarios.hpp"

#include <benchmark/benchmark.h>

#include "formats/audit/verify_cache.hpp"
#include "formats/scene/top_down_map.hpp"
#include "libs/text/strings.hpp"
#include "sim/query/query.hpp"
#include "sim/tick/tick.hpp"

namespace rc::bench {
namespace {

std::function<Workload()> simply(std::function<void()> run, size_t count = 1) {
    return [workload = Workload{count, std::move(run)}] { return workload; };
}

template <class Finder>
std::function<Workload()> routing(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                                  std::shared_ptr<Finder> finder) {
    const auto run = [=, &map = pack->collision(), keep = pack] {
        for (const RouteRequest& request : routes) benchmark::DoNotOptimize(finder->find(map, request));
    };
    return simply(run, routes.size());
}

/// Level 0 at 4 pixels a tile, a row of squares at a time, with the empty space between them and no PNG encoding.
void draw_world(const Source& source) {
    const Library library(source);
    const TopDownMap map(library, {}, {});
    const int west = map.squares().front().origin().x;
    const int width = map.squares().back().origin().x + kSquareSize - west;
    const auto rows = std::ranges::minmax(map.squares(), {}, [](SquareId id) { return id.y(); });
    for (int y = rows.max.y(); y >= rows.min.y(); --y)
        map.draw({.window = MapView().box({west, y * kSquareSize}, width, kSquareSize)});
}

}  // namespace

Tile open_tile(const Pack& pack, Random& random, std::optional<Tile> centre, int range) {
    constexpr int kMostTries = 10000;
    for (int tries = 0; tries < kMostTries && !pack.squares().empty(); ++tries) {
        const SquareId square =
            pack.squares()[static_cast<size_t>(random.below(static_cast<int>(pack.squares().size())))];
        const int dx = random.between(-range, range);
        const Tile tile = centre.value_or(Tile(square.origin(), 0).moved(kSquareSize / 2, kSquareSize / 2))
                              .moved(dx, random.between(-range, range));
        if (!pack.collision().has_any(tile.x, tile.y, tile.level, kSolid)) return tile;
    }
    fail("{}: has too little open ground for a benchmark", pack.file().name());
}

std::vector<RouteRequest> read_routes(const std::shared_ptr<const Pack>& pack, const Path& path) {
    QueryEngine engine(pack);
    std::vector<RouteRequest> routes;
    const std::string text = read_text_file(path);
    size_t number = 0;
    for (const std::string_view line : split(text, '\n')) {
        within(fmt::format("{}: line {}", path.string(), ++number), [&] {
            if (trim(line).empty()) return;
            const JsonDocument document(line);
            const JsonView query = document.root().find("query").value_or(document.root());
            if (query.at("op").string() != "route") return;
            routes.push_back(engine.request_of(query));
            if (!pack->collision().is_loaded(routes.back().from))
                fail("the route starts outside {}", pack->file().name());
        });
    }
    if (routes.empty()) fail("{}: has no route queries", path.string());
    return routes;
}

std::vector<RouteRequest> make_routes(const Pack& pack) {
    Random random{1};
    std::vector<RouteRequest> routes(1000);
    for (int number = 0; RouteRequest & request : routes) {
        request.size = 1 + number++ % 5;
        request.from = open_tile(pack, random, std::nullopt, kSquareSize / 2 - 1);
        request.goal = Goal::tile(open_tile(pack, random, request.from, random.between(1, 63)).point());
    }
    return routes;
}

void add_route_scenarios(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                         std::vector<Scenario>& scenarios) {
    scenarios.push_back({"routes/queue_search", "", "route", routing(pack, routes, std::make_shared<QueueSearch>())});
    for (const VectorUnit unit : available_vector_units()) {
        scenarios.push_back({fmt::format("routes/{}", name_of(unit)), "routes/queue_search", "route",
                             routing(pack, routes, std::make_shared<RouteFinder>(unit))});
    }
}

void add_cache_scenarios(const std::shared_ptr<const CacheSource>& cache, std::vector<Scenario>& scenarios) {
    const auto unpack_all = [cache] {
        Group group;
        for (const auto& [index, table] : cache->cache().indexes()) {
            for (const GroupEntry& entry : table.groups) cache->cache().read(index, entry, group);
        }
    };
    scenarios.push_back({"cache/unpack_only", "", "cache", simply(unpack_all)});
    scenarios.push_back(
        {"cache/verify", "cache/unpack_only", "cache", simply([cache] { verify_cache(*cache, Jobs(1)); })});
    if (!cache->squares().empty())
        scenarios.push_back({"map/draw_world", "", "map", simply([cache] { draw_world(*cache); })});
}

}  // namespace rc::bench
