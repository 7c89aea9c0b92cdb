#include "cmds/export/batch.hpp"

#include <atomic>

#include "cmds/common/options.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::exports {

void BatchOptions::declare(Command& command) {
    cache.declare(command);
    command.option("--id", ids, "Only this id or name, repeated if need be").label("ID");
    declare_output(command, output, "DIR");
}

std::vector<i32> BatchOptions::chosen(const Source& source, Kind kind) const {
    std::vector<i32> all = ids.empty() ? source.ids(kind) : resolve_all(source, kind, ids);
    if (all.empty()) fail("the {} has no {}", source.noun(), info_of(kind).name);
    return all;
}

void BatchOptions::expect_enough(const Library& library, Kind kind, size_t made, size_t wanted) const {
    report_gaps(library.gaps().sorted());
    if (made == 0 || (!ids.empty() && made < wanted))
        fail("nothing was written, since {} cannot be exported", count_of(wanted - made, info_of(kind).singular));
}

int BatchOptions::write_each(const Library& library, Kind kind,
                             FunctionRef<bool(i32, const OutputFolder&)> write) const {
    return write_each(library, kind, chosen(library.source(), kind), write);
}

int BatchOptions::write_each(const Library& library, Kind kind, const std::vector<i32>& all,
                             FunctionRef<bool(i32, const OutputFolder&)> write) const {
    OutputFolder folder(output);
    std::atomic<size_t> written = 0;
    cache.jobs().for_each(fmt::format("Writing {}", info_of(kind).name), all.size(), [&](size_t i) {
        if (write(all[i], folder)) ++written;
    });
    expect_enough(library, kind, written, all.size());
    folder.commit();
    tell("Wrote {} of {} {} to {}", written.load(), all.size(), info_of(kind).name, output.string());
    return kSuccess;
}

void declare_brightness(Command& command, double& brightness) {
    command.real("--brightness", brightness, 0.1, 2, "The game has 0.6 (bright) to 0.9 (dark) (default: 0.8)");
}

}  // namespace rc::exports
