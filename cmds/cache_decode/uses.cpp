#include <algorithm>

#include "cmds/cache_decode/commands.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "formats/edit/record_links.hpp"
#include "formats/edit/record_names.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

struct UsesArguments {
    CacheOptions cache;
    std::string kind;
    std::string id;
};

void print_use(const Source& source, const RecordUse& use) {
    JsonWriter out;
    out.object([&] {
        out.field("kind", use.kind ? info_of(*use.kind).name : "squares");
        out.field("id", use.id);
        out.field("field", use.link.field);
        const std::string name = use.kind ? record_name(source, *use.kind, use.id) : "";
        if (!name.empty()) out.field("name", name);
        if (use.at) out.field("at", use.at);
    });
    out.end_line();
    write_output(out.text());
}

int run_uses(const UsesArguments& options) {
    const KindInfo* kind = kind_called(options.kind);
    if (kind == nullptr) throw UsageError(fmt::format("nothing refers to {}", subject_named(options.kind)));
    const auto source = options.cache.open();
    // A record that is missing can still be referred to, and that is worth finding.
    const i64 number = parse_integer(options.id).value_or(-1);
    const i32 id = number >= 0 && number <= INT32_MAX ? static_cast<i32>(number)
                                                      : Names(*source, note).resolve(kind->kind, options.id);
    if (!source->lists(kind->kind, id)) note(fmt::format("there is no {} {} in the cache", kind->singular, id));
    GapLog gaps;
    const auto uses = find_uses(*source, std::array{std::pair(kind->kind, id)}, options.cache.jobs(), gaps);
    for (const RecordUse& use : uses) print_use(*source, use);
    flush_output();
    report_gaps(gaps.sorted());
    tell("{} of {}", count_of(uses.size(), "use"), record_title(*source, kind->kind, id));
    const auto hides_more = [](const Gap& gap) { return gap.type != GapType::missing_key; };
    return std::ranges::any_of(gaps.sorted(), hides_more) ? kFailure : kSuccess;
}

}  // namespace

void declare_uses(Command program) {
    Command command = program.subcommand("uses", "List each record, script and placement that refers to a record");
    auto& options = command.keep<UsesArguments>();
    command.option("kind", options.kind, "As `dump` takes it, such as models, seqs or varbits")
        .label("KIND")
        .required();
    command.option("id", options.id, "The record's id or name").label("ID").required();
    options.cache.declare(command);
    command.examples({"rc-cache-decode uses models 2853", "rc-cache-decode uses items 'Abyssal whip'"});
    command.on_run([&] { return run_uses(options); });
}

}  // namespace rc::cache_decode
