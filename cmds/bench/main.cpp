#include <algorithm>

#include <benchmark/benchmark.h>

#include "cmds/bench/scenarios.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/embedded/embedded.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"

namespace rc::bench {
namespace {

struct Options {
    std::optional<Path> pack;
    std::optional<Path> routes;
    CacheOptions cache;
    std::string filter;
    int repeats = 3;
    bool json = false;
};

struct Result {
    std::string name;
    std::string unit;
    size_t count = 0;
    /// Of CPU time for one unit, in the best of the repeats.
    double microseconds = 0;
    std::optional<std::string> baseline;
    std::optional<double> times_as_fast;

    RC_FIELDS(Result, name, unit, count, microseconds, baseline, times_as_fast);
};

class BestTimes final : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const double time = run.cpu_accumulated_time * 1e6 / static_cast<double>(run.iterations);
            double& best = microseconds_.try_emplace(run.run_name.function_name, time).first->second;
            best = std::min(best, time);
        }
    }

    double of(const std::string& name) const { return microseconds_.at(name); }

private:
    std::map<std::string, double> microseconds_;
};

std::vector<Result> measure(const std::vector<Scenario>& scenarios, int repeats) {
    for (const Scenario& scenario : scenarios) {
        const auto body = [&scenario](benchmark::State& state) {
            while (state.KeepRunning()) scenario.run();
        };
        // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps what is registered.
        benchmark::RegisterBenchmark(scenario.name.c_str(), body)->Repetitions(repeats)->MinTime(0.2);
    }
    BestTimes times;
    benchmark::RunSpecifiedBenchmarks(&times);
    std::vector<Result> results;
    for (const Scenario& scenario : scenarios) {
        Result& result = results.emplace_back(Result{scenario.name, scenario.unit, scenario.count,
                                                     times.of(scenario.name) / static_cast<double>(scenario.count)});
        if (std::ranges::count(scenarios, scenario.baseline, &Scenario::name) == 0) continue;
        result.baseline = scenario.baseline;
        result.times_as_fast = times.of(scenario.baseline) / times.of(scenario.name);
    }
    return results;
}

int run(const Options& options) {
    const auto pack = pack_or_demo(options.pack);
    std::vector<Scenario> scenarios;
    add_route_scenarios(pack, options.routes ? read_routes(pack, *options.routes) : make_routes(*pack), scenarios);
    add_tick_scenarios(pack, scenarios);
    if (options.cache.cache) add_cache_scenarios(options.cache.open(), scenarios);
    std::erase_if(scenarios,
                  [&](const Scenario& scenario) { return scenario.name.find(options.filter) == std::string::npos; });
    if (scenarios.empty()) throw UsageError(fmt::format("no scenario's name holds \"{}\"", options.filter));
    const std::vector<Result> results = measure(scenarios, options.repeats);
    if (options.json) {
        write_output(json_text(results) + '\n');
        return kSuccess;
    }
    for (const Result& result : results) {
        say("{:<26}{:>12.2f} µs a {:<7}{}", result.name, result.microseconds, result.unit,
            result.baseline ? fmt::format("{:.2f} times as fast as {}", *result.times_as_fast, *result.baseline) : "");
    }
    return kSuccess;
}

void declare(Command program) {
    auto& options = program.keep<Options>();
    program.option("--pack", options.pack, "The world to run in (default: the built-in demo town)").label("PACK");
    program
        .option("--routes", options.routes,
                "Time the route queries in this JSON Lines file (default: 1,000 seeded ones)")
        .label("FILE");
    options.cache.declare(program);
    program.option("--filter", options.filter, "Only the scenarios with this in their name").label("TEXT");
    program.number("--repeats", options.repeats, 1, 100, "Report the best of this many measurements (default: 3)");
    program.flag("--json", options.json, "Print JSON");
    program.examples({"rc-bench", "rc-bench --pack varrock.rcpack --routes routes.jsonl --filter routes",
                      "rc-bench --cache disk.zip --filter cache"});
    program.on_run([&] { return run(options); });
}

}  // namespace
}  // namespace rc::bench

int main(int argc, char** argv) {
    return rc::run_program("rc-bench", "Times realistic scenarios beside their baselines, on one core.", argc, argv,
                           rc::bench::declare);
}
