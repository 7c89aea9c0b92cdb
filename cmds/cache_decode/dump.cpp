#include "formats/edit/dump.hpp"

#include <algorithm>

#include "cmds/cache_decode/commands.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "formats/edit/row_filter.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/cli/console.hpp"
#include "libs/files/output.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

struct DumpArguments {
    CacheOptions cache;
    std::string kind;
    std::vector<std::string> ids;
    bool full = false;
    RowFilter filter;
    std::optional<Path> output;
};

std::vector<i32> ids_of(const CacheSource& source, std::string_view subject, std::span<const std::string> texts) {
    if (const KindInfo* kind = find_kind(subject)) return resolve_all(source, kind->kind, texts);
    std::vector<i32> ids;
    for (const std::string& text : texts) {
        if (subject == "squares") {
            Regions regions;
            regions.add(text);
            for (const SquareId square : regions.select(source.squares())) ids.push_back(square.value);
        } else {
            ids.push_back(static_cast<i32>(Command::number_between(text, 0, kTableIndex)));
            if (source.cache().find(ids.back()) == nullptr) fail("there is no index {} in the cache", ids.back());
        }
    }
    return ids;
}

void dump(const CacheSource& source, std::string_view subject, const DumpArguments& options, GapLog& gaps,
          FunctionRef<void(std::string_view)> write) {
    const Dumper dumper(source, subject, {options.full, ids_of(source, subject, options.ids)}, gaps);
    const auto text_of_piece = [&](size_t index) {
        std::string text;
        for (const DumpLine& line : dumper.piece(index)) {
            if (options.filter.is_empty()) {
                text.append(line.json).push_back('\n');
            } else if (const auto kept = options.filter.apply(line.json)) {
                text.append(*kept).push_back('\n');
            }
        }
        return text;
    };
    options.cache.jobs().stream(fmt::format("Dumping {}", subject), dumper.pieces(), text_of_piece, write);
    options.filter.expect_known_fields();
}

void dump_to_folder(const CacheSource& source, std::span<const std::string_view> subjects, const DumpArguments& options,
                    GapLog& gaps) {
    OutputFolder folder(*options.output);
    for (const std::string_view subject : subjects) {
        OutputFile file(folder.staged(fmt::format("{}.jsonl", subject)));
        dump(source, subject, options, gaps, [&](std::string_view text) { file.write(text); });
        if (file.size() > 0) file.commit();
    }
    // What an earlier dump had, and this one has not, would end up in a cache that is built from the folder.
    folder.commit([&](const Path& name) {
        return !name.has_parent_path() && name.extension() == ".jsonl" &&
               std::ranges::count(subjects, name.stem().string()) > 0;
    });
}

int run_dump(const DumpArguments& options) {
    const bool is_all = lower_case(options.kind) == "all";
    if (is_all && (!options.output || !options.ids.empty() || !options.filter.is_empty()))
        throw UsageError("`dump all` needs -o DIR, and takes no --id, --where or --fields");
    const auto subjects = is_all ? dump_subjects() : std::vector{subject_named(options.kind)};
    const auto source = options.cache.open();
    GapLog gaps;
    if (options.output) {
        dump_to_folder(*source, subjects, options, gaps);
    } else {
        dump(*source, subjects.front(), options, gaps, write_output);
    }
    report_gaps(gaps.sorted());
    return gaps.sorted().empty() ? kSuccess : kFailure;
}

}  // namespace

std::string_view subject_named(const std::string& name) {
    const auto subjects = dump_subjects();
    std::string word = lower_case(name);
    std::ranges::replace(word, '-', '_');
    const auto found = std::ranges::find(subjects, word == "kits" ? "idks" : word);
    if (found == subjects.end()) throw UsageError(fmt::format("\"{}\" is not a kind{}", name, suggest(word, subjects)));
    return *found;
}

void declare_dump(Command program) {
    Command command = program.subcommand("dump", "Print the records of one kind as JSON Lines");
    auto& options = command.keep<DumpArguments>();
    command.option("kind", options.kind, fmt::format("all, or one of: {}", join(dump_subjects(), ", ")))
        .label("KIND")
        .required();
    options.cache.declare(command);
    command.option("--id", options.ids, "Only this id or name, in which * is any text; repeated if need be")
        .label("ID");
    command
        .parsed(
            "--where", [&](const std::string& text) { options.filter.add_condition(text); },
            "Only records for which this holds, with = != < <= > or >=; repeated if need be", true)
        .label("FIELD=VALUE");
    command
        .parsed(
            "--fields", [&](const std::string& text) { options.filter.add_fields(text); },
            "Only these fields, beside the id", true)
        .label("FIELD,...");
    command.flag("--full", options.full, "All values as they are stored, which `rc-export cache --from` reads");
    declare_output(command, "-o,--output", options.output, "DIR", "Write DIR/KIND.jsonl instead");
    command.examples({"rc-cache-decode dump npcs --id Guard", "rc-cache-decode dump squares --id 50,53",
                      "rc-cache-decode dump items --where 'name=Rune *' --where 'value>10000' --fields name,value",
                      "rc-cache-decode dump all --full -o dump"});
    command.on_run([&] { return run_dump(options); });
}

}  // namespace rc::cache_decode
