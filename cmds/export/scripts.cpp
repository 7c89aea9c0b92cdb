#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "formats/edit/scripts/listing.hpp"

namespace rc::exports {

void declare_scripts(Command program) {
    Command command =
        program.subcommand("scripts", "Write each client script as a listing, <id>.cs2, that a patch can hold");
    auto& options = command.keep<BatchOptions>();
    options.declare(command);
    command.examples({"rc-export scripts -o scripts", "rc-export scripts --id 73 -o my-patch/scripts"});
    command.on_run([&] {
        const auto source = options.cache.open();
        const Library library(*source);
        const cs2::Lister lister(*source);
        return options.write_each(library, Kind::script, [&](i32 id, const OutputFolder& folder) {
            const auto script = library.take(Id<Script>(id));
            if (script) folder.write(fmt::format("{}.cs2", id), bytes_of(lister.list(id, *script)));
            return script != nullptr;
        });
    });
}

}  // namespace rc::exports
