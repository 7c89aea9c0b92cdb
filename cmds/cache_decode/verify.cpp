#include "cmds/cache_decode/commands.hpp"
#include "cmds/common/cache_options.hpp"
#include "formats/audit/verify_cache.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

void print_findings(std::string_view label, std::span<const CacheFinding> findings, size_t most) {
    for (const CacheFinding& finding : findings.first(std::min(most, findings.size())))
        say("{}: {}", label, finding.text());
    if (findings.size() > most) say("{}: and {} more; --json lists them all", label, findings.size() - most);
}

void print_text(const CacheReport& report) {
    print_findings("opaque", report.opaque, 5);
    print_findings("locked", report.locked, 5);
    print_findings("misstated", report.misstated, 5);
    print_findings("damaged", report.damaged, 20);
    print_findings("gap", report.gaps, 20);
    say("{}: {} absent, {}{} damaged. {} decoded, {}, {}.", count_of(report.groups, "group"), report.absent,
        report.locked.empty() ? "" : fmt::format("{} locked, ", report.locked.size()), report.damaged.size(),
        count_of(report.records, "record"), count_of(report.gaps.size(), "gap"),
        count_of(report.opaque.size(), "opaque group"));
}

}  // namespace

void declare_verify(Command program) {
    Command command = program.subcommand("verify", "Check every group, and decode every record to its last byte");
    auto& cache = command.keep<CacheOptions>();
    auto& json = command.keep<bool>();
    cache.declare(command);
    command.flag("--json", json, "Print JSON");
    command.examples(
        {"rc-cache-decode verify --cache ~/jagexcache/oldschool/LIVE", "rc-cache-decode verify --json | jq .gaps"});
    command.on_run([&] {
        const CacheReport report = verify_cache(*cache.open(), cache.jobs());
        if (json) {
            JsonWriter out(2);
            out.value(report);
            out.end_line();
            write_output(out.text());
        } else {
            print_text(report);
        }
        return report.passed() ? kSuccess : kFailure;
    });
}

}  // namespace rc::cache_decode
