#include "cmds/simulate/commands.hpp"
#include "libs/cli/console.hpp"
#include "sim/replay/trace.hpp"

namespace rc::simulate {

void declare_diff(Command program) {
    Command command =
        program.subcommand("diff", "Find the first tick and field in which two traces differ (status 1 if they do)");
    auto& traces = command.keep<std::array<Path, 2>>();
    command.option("a", traces[0], "A trace").label("FILE").required();
    command.option("b", traces[1], "Another").label("FILE").required();
    command.examples({"rc-simulate diff before.jsonl after.jsonl"});
    command.on_run([&] {
        const auto difference = first_difference(traces[0], traces[1]);
        if (!difference) {
            say("The traces are equal.");
            return kSuccess;
        }
        say("tick {}: {} differs", difference->tick, difference->field);
        say("  {}: {}\n  {}: {}", traces[0].string(), difference->first, traces[1].string(), difference->second);
        return kFailure;
    });
}

}  // namespace rc::simulate
