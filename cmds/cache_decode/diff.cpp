#include "cmds/cache_decode/commands.hpp"
#include "cmds/cache_decode/diff_printer.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "formats/edit/diff_caches.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

struct DiffArguments {
    std::array<Path, 2> caches;
    std::array<std::optional<Path>, 2> keys;
    std::array<std::optional<Build>, 2> builds;
    std::vector<std::string> kinds;
    bool json = false;
    int threads = 0;
};

void compare_groups(const CacheSource& before, const CacheSource& after, const DiffPrinter& printer) {
    const std::vector<GroupChange> changes = diff_groups(before, after);
    printer.print_groups(changes);
    flush_output();
    const auto stale = std::ranges::count_if(changes, [](const GroupChange& change) {
        return change.has_other_bytes && change.versions[0] == change.versions[1];
    });
    if (stale > 0)
        note(fmt::format("the bytes changed, but not the version, in {}",
                         count_of(static_cast<size_t>(stale), "group")));
}

int run_diff(const DiffArguments& options) {
    std::vector<std::string_view> subjects;
    for (const std::string& kind : options.kinds) subjects.push_back(subject_named(kind));
    if (subjects.empty()) {
        subjects = dump_subjects();
        std::erase_if(subjects,
                      [](std::string_view name) { return name == "build" || name == "indexes" || name == "groups"; });
    }
    const auto before = open_cache(options.caches[0], options.keys[0], options.builds[0]);
    const auto after = open_cache(options.caches[1], options.keys[1], options.builds[1]);
    GapLog gaps;
    std::array<size_t, 3> counts{};
    const DiffPrinter printer(*before, *after, options.json);
    for (const std::string_view subject : subjects) {
        std::vector<RecordChange> squares;
        diff_caches(*before, *after, subject, Jobs(options.threads), gaps, [&](const RecordChange& change) {
            ++counts[static_cast<size_t>(change.type)];
            subject == "squares" ? squares.push_back(change) : printer.print(change);
        });
        printer.print_squares(squares);
    }
    if (options.kinds.empty()) compare_groups(*before, *after, printer);
    flush_output();
    report_gaps(gaps.sorted());
    tell("{} added, {} removed, {} changed", counts[0], counts[1], counts[2]);
    return gaps.sorted().empty() ? kSuccess : kFailure;
}

}  // namespace

void declare_diff(Command program) {
    Command command = program.subcommand("diff", "Show what changed between two caches, field by field");
    auto& options = command.keep<DiffArguments>();
    for (const size_t side : {0, 1}) {
        const std::string name = side == 0 ? "old" : "new";
        command.option(name, options.caches[side], fmt::format("The {} cache", name)).label("PATH").required();
        command.option(fmt::format("--{}-keys", name), options.keys[side], "Its keys (default: in or beside it)")
            .label("PATH");
        declare_build(command, fmt::format("--{}-build", name), options.builds[side], Builds().last,
                      "Its build (default: detected)");
    }
    command
        .option("--kind", options.kinds,
                "Only this kind, repeated if need be (default: all records, squares, versions and keys)")
        .label("KIND");
    command.flag("--json", options.json, "Print JSON Lines");
    declare_threads(command, options.threads);
    command.examples({"rc-cache-decode diff b236.zip b237.zip --kind items --kind npcs"});
    command.on_run([&] { return run_diff(options); });
}

}  // namespace rc::cache_decode
