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

void expect_format(const Path& output, std::string_view label) {
    constexpr std::string_view kKnown =
        " .png .jpg .jpeg .gif .bmp .webp .svg .tga .tif .tiff .pdf .glb .gltf .obj .fbx .stl .ply .dae .blend .usd "
        ".usdz "
        ".wav .ogg .mp3 .flac .mid .mp4 .webm .json .jsonl .csv .tsv .xml .yaml .yml .html .zip .tar .gz .tgz .bz2 .xz "
        ".zst .7z .rar .rcpack .rcsnap .rcenv .actions ";
    const std::string ending = lower_case(output.extension().string());
    if (ending.empty() || kKnown.find(" " + ending + " ") == std::string_view::npos || is_folder(output)) return;
    for (const std::string_view form : split(label, '|')) {
        if (form.starts_with("FILE.") && lower_case(output.string()).ends_with(form.substr(4))) return;
    }
    throw UsageError(fmt::format("{}: this writes no {} file; expected {}", output.string(), ending,
                                 join(split(label, '|'), " or ")));
}

Option declare_output(Command& command, const std::string& names, std::optional<Path>& output, const std::string& label,
                      const std::string& help) {
    const auto take = [&output, label](const std::string& text) { expect_format(output.emplace(text), label); };
    return command.parsed(names, take, help).label(label);
}

void declare_output(Command& command, Path& output, const std::string& label) {
    const auto take = [&output, label](const std::string& text) { expect_format(output = text, label); };
    command.parsed("-o,--output", take, "Where to write").label(label).required();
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
    for (const std::string& text : ids_or_names) {
        const bool is_pattern = text.find('*') != std::string::npos;
        for (const i32 id : is_pattern ? names.matching(kind, text) : std::vector{names.resolve(kind, text)})
            ids.insert(id);
    }
    return {ids.begin(), ids.end()};
}

}  // namespace rc
