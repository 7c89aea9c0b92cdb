#include "sim/recordings/audit.hpp"

#include "cmds/common/options.hpp"
#include "cmds/loading/loading.hpp"
#include "cmds/simulate/commands.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/compile/encounter/parts.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::simulate {
namespace {

struct AuditOptions {
    Path log;
    std::optional<Path> pack;
    std::string encounter;
    int differences = 10;
};

/// The built-in encounters whose arenas the player fights in.
std::vector<std::string> encounters_in(std::span<const LogEntry> log) {
    std::vector<std::string> names = built_in_encounters();
    std::erase_if(names, [&](const std::string& name) {
        const JsonDocument file(built_in_encounter(name).text);
        Encounter places{.arena = read_arena(file.root().at("arena"))};
        read_more_arenas(places, file.root());
        return stretches_in(log, places).empty();
    });
    return names;
}

void print_rows(std::string_view title, const std::map<std::string, Agreement>& rows) {
    Agreement sum;
    for (const auto& [name, row] : rows) sum = {sum.equal + row.equal, sum.all + row.all};
    const auto print = [](std::string_view name, Agreement row) {
        say("  {:<36}{:>6} of {:<6}{:>4}%", name, row.equal, row.all, 100 * i64{row.equal} / row.all);
    };
    if (sum.all == 0) return say("  {:<36}nothing to compare", title);
    print(title, sum);
    for (const auto& [name, row] : rows) {
        if (!name.empty()) print("  " + name, row);
    }
}

void print_audit(const std::string& name, const Audit& found, const AuditOptions& options) {
    say("{}: {}", name, count_of(static_cast<size_t>(found.stretches), "fight"));
    print_rows("NPCs' steps", found.steps);
    print_rows("Ticks with a hit on the player", {{"", found.attacks}});
    print_rows("Delays of the player's hits", found.delays);
    if (found.incomplete > 0)
        say("  In {} the log lacks an NPC's tiles, so hits on the player are not compared there",
            count_of(static_cast<size_t>(found.incomplete), "fight"));
    if (found.unknown_attacks > 0)
        say("  {} of the player's had a target without a tile, or a weapon that needs --pack",
            count_of(static_cast<size_t>(found.unknown_attacks), "attack"));
    const size_t shown = std::min(found.differences.size(), static_cast<size_t>(options.differences));
    for (const Difference& one : std::span(found.differences).first(shown))
        say("  line {}, tick {}, wave {}: {}", one.line, one.tick, one.wave, one.text);
    if (shown < found.differences.size())
        say("  and {} more; --differences shows them", found.differences.size() - shown);
}

int run_audit(const AuditOptions& options) {
    const std::vector<LogEntry> log = read_combat_log(options.log);
    if (std::ranges::none_of(log, [](const LogEntry& one) { return one.type == LogEntry::Type::position; }))
        fail("{}: it has no tiles, which early versions of Combat Logger did not record", options.log.string());
    const auto names = options.encounter.empty() ? encounters_in(log) : std::vector{options.encounter};
    if (names.empty()) fail("{}: the player fights in the arena of no built-in encounter", options.log.string());
    const auto base = pack_if_given(options.pack);
    for (const std::string& name : names)
        print_audit(name, audit(log, load_pack({.pack = base, .encounter = name}, note)), options);
    return kSuccess;
}

}  // namespace

void declare_audit(Command program) {
    Command command = program.subcommand("audit", "Compare an encounter with a recording of the live game");
    auto& options = command.keep<AuditOptions>();
    command.option("log", options.log, "A log of RuneLite's plugin Combat Logger").label("LOG").required();
    command.option("--pack", options.pack, "A pack that knows the player's weapons").label("PACK");
    command.option("--encounter", options.encounter, "A name or a file (default: by where the player stood)")
        .label("ENCOUNTER");
    command.number("--differences", options.differences, 0, INT32_MAX, "How many to list (default: 10)");
    command.examples({"rc-simulate audit combat_log.txt"});
    command.on_run([&] { return run_audit(options); });
}

}  // namespace rc::simulate
