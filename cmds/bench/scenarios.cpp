#include "cmds/bench/scenarios.hpp"

#include <benchmark/benchmark.h>

#include "formats/audit/verify_cache.hpp"
#include "formats/scene/top_down_map.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/query.hpp"
#include "sim/tick/tick.hpp"

namespace rc::bench {
namespace {

/// Near `centre` if there is one, and else anywhere on the ground.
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

template <class Finder>
std::function<void()> routing(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                              std::shared_ptr<Finder> finder) {
    return [=, &map = pack->collision(), keep = pack] {
        for (const RouteRequest& request : routes) benchmark::DoNotOptimize(finder->find(map, request));
    };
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
    for (RouteRequest& request : routes) {
        request.from = open_tile(pack, random, std::nullopt, kSquareSize / 2 - 1);
        request.goal = Goal::tile(open_tile(pack, random, request.from, random.between(1, 63)).point());
    }
    return routes;
}

void add_route_scenarios(const std::shared_ptr<const Pack>& pack, const std::vector<RouteRequest>& routes,
                         std::vector<Scenario>& scenarios) {
    scenarios.push_back(
        {"routes/queue_search", "", "route", routes.size(), routing(pack, routes, std::make_shared<QueueSearch>())});
    for (const VectorUnit unit : available_vector_units()) {
        scenarios.push_back({fmt::format("routes/{}", name_of(unit)), "routes/queue_search", "route", routes.size(),
                             routing(pack, routes, std::make_shared<RouteFinder>(unit))});
    }
}

void add_tick_scenarios(const std::shared_ptr<const Pack>& pack, std::vector<Scenario>& scenarios) {
    // About as many, and as close together, as in a town.
    constexpr int kNpcs = 235;
    constexpr int kRange = 63;
    Random random{1};
    const Tile centre =
        pack->manifest().start.level >= 0 ? pack->manifest().start : open_tile(*pack, random, std::nullopt, 1);
    const auto world = std::make_shared<World>(pack, WorldConfig{.capacities = {.npcs = kNpcs}});
    world->add_player(centre);
    for (int i = 0; i < kNpcs; ++i) world->add_npc({NpcId(0), open_tile(*pack, random, centre, kRange)});
    scenarios.push_back({"tick/235_wandering_npcs", "", "tick", 1,
                         [world, scratch = std::make_shared<TickScratch>()] { tick(*world, *scratch); }});
    scenarios.push_back(
        {"snapshot/235_npcs", "", "copy", 1, [world, copy = std::make_shared<World>(*world)] { *copy = *world; }});
}

void add_cache_scenarios(const std::shared_ptr<const CacheSource>& cache, std::vector<Scenario>& scenarios) {
    const auto unpack_all = [cache] {
        Group group;
        for (const auto& [index, table] : cache->cache().indexes()) {
            for (const GroupEntry& entry : table.groups) cache->cache().read(index, entry, group);
        }
    };
    scenarios.push_back({"cache/unpack_only", "", "cache", 1, unpack_all});
    scenarios.push_back({"cache/verify", "cache/unpack_only", "cache", 1, [cache] { verify_cache(*cache, Jobs(1)); }});
    if (!cache->squares().empty())
        scenarios.push_back({"map/draw_world", "", "map", 1, [cache] { draw_world(*cache); }});
}

}  // namespace rc::bench
