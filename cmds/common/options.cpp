#include "cmds/common/options.hpp"

#include <set>

#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc {

void declare_threads(Command& command, int& threads) {
    command.number("--threads", threads, 1, 1024, "How many threads to use (default: one for each core)");
}

void declare_regions(Command& command, Regions& regions) {
    const auto add = [&regions](const std::string& text) { regions.add(text); };
    command.parsed("--regions", add, "Squares: 48,51:52,55 or 50,53 or 12853, repeated if need be (default: all)", true)
        .label("R");
}

void declare_output(Command& command, Path& output, const std::string& label) {
    command.option("-o,--output", output, "Where to write").label(label).required();
}

void note(const std::string& text) {
    tell("note: {}", text);
}

void report_gaps(std::span<const Gap> gaps) {
    constexpr size_t kMostShown = 5;
    std::map<GapType, size_t> counts;
    for (const Gap& gap : gaps) {
        if (++counts[gap.type] <= kMostShown) tell("gap: {}", gap.text());
    }
    for (const auto& [type, count] : counts) {
        if (count > kMostShown)
            tell("gap: and {} of the type {}", count_of(count - kMostShown, "more gap"), name_of(type));
    }
}

std::vector<i32> resolve_all(const Source& source, Kind kind, std::span<const std::string> ids_or_names) {
    Names names(source, note);
    std::set<i32> ids;
    for (const std::string& text : ids_or_names) ids.insert(names.resolve(kind, text));
    return {ids.begin(), ids.end()};
}

}  // namespace rc
