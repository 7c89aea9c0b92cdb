#include "cmds/simulate/commands.hpp"

int main(int argc, char** argv) {
    using namespace rc::simulate;
    return rc::run_program("rc-simulate", "Runs the tick simulator on a pack.", argc, argv, [](rc::Command program) {
        program.examples(
            {"rc-simulate run fixtures/demo/tour.actions", "rc-simulate query --pack varrock.rcpack < queries.jsonl"});
        for (const auto declare :
             {declare_run, declare_play, declare_encounters, declare_audit, declare_query, declare_diff})
            declare(program);
    });
}
