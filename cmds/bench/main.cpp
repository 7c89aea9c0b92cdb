#include <algorithm>

#include <fmt/ranges.h>

#include "cmds/bench/results.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/embedded/embedded.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"

namespace rc {
ByteSpan usual_env_options();
}  // namespace rc

namespace rc::bench {
namespace {

struct Options {
    std::optional<Path> pack;
    std::optional<Path> routes;
    std::optional<Path> env;
    std::optional<Path> compare;
    CacheOptions cache;
    std::string filter;
    int repeats = 3;
    bool json = false;
};

std::string table_line(const Result& result) {
    std::vector<std::string> remarks;
    if (result.baseline)
        remarks.push_back(fmt::format("{:.2f} times as fast as {}", *result.times_as_fast, *result.baseline));
    if (result.times_as_fast_as_saved)
        remarks.push_back(fmt::format("{:.2f} times as fast as saved", *result.times_as_fast_as_saved));
    for (const Figure& figure : result.figures) remarks.push_back(fmt::format("{} {:.5g}", figure.name, figure.value));
    return fmt::format("{:<34}{:>12.3f} µs a {:<8}{}", result.name, result.microseconds, result.unit,
                       fmt::join(remarks, ", "));
}

int run(const Options& options) {
    const auto pack = pack_or_demo(options.pack);
    std::vector<Scenario> scenarios;
    add_route_scenarios(pack, options.routes ? read_routes(pack, *options.routes) : make_routes(*pack), scenarios);
    add_tick_scenarios(pack, scenarios);
    add_journey_scenarios(pack, scenarios);
    const std::string env = options.env ? read_text_file(*options.env) : std::string(text_of(usual_env_options()));
    within(options.env.value_or("").string(), [&] { add_env_scenarios(env, scenarios); });
    if (options.cache.cache) add_cache_scenarios(options.cache.open(), scenarios);
    std::erase_if(scenarios,
                  [&](const Scenario& scenario) { return scenario.name.find(options.filter) == std::string::npos; });
    if (scenarios.empty()) throw UsageError(fmt::format("no scenario's name holds \"{}\"", options.filter));
    const std::vector<Result> saved = options.compare ? read_results(*options.compare) : std::vector<Result>();
    std::vector<Result> results = measure(scenarios, options.repeats);
    compare(results, saved);
    if (options.json) {
        write_output(json_text(results) + '\n');
        return kSuccess;
    }
    for (const Result& result : results) say("{}", table_line(result));
    return kSuccess;
}

void declare(Command program) {
    auto& options = program.keep<Options>();
    program.option("--pack", options.pack, "The world to run in (default: the built-in demo town)").label("PACK");
    program
        .option("--routes", options.routes,
                "Time the route queries in this JSON Lines file (default: 1,000 seeded ones)")
        .label("FILE");
    program
        .option("--env", options.env, "The options of the environment to time (default: those of docs/performance.md)")
        .label("FILE");
    program.option("--compare", options.compare, "Compare with a run that --json printed").label("FILE");
    options.cache.declare(program);
    program.option("--filter", options.filter, "Only the scenarios with this in their name").label("TEXT");
    program.number("--repeats", options.repeats, 1, 100, "Report the best of this many measurements (default: 3)");
    program.flag("--json", options.json, "Print JSON");
    program.examples({"rc-bench", "rc-bench --pack varrock.rcpack --routes routes.jsonl --filter routes",
                      "rc-bench --cache disk.zip --filter cache",
                      "rc-bench --json > before.json; rc-bench --compare before.json"});
    program.on_run([&] { return run(options); });
}

}  // namespace
}  // namespace rc::bench

int main(int argc, char** argv) {
    return rc::run_program("rc-bench", "Times realistic scenarios beside their baselines.", argc, argv,
                           rc::bench::declare);
}
