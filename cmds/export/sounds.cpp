#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "formats/audio/synthesiser.hpp"
#include "formats/interchange/wav.hpp"

namespace rc::exports {

void declare_sounds(Command program) {
    Command command = program.subcommand("sounds", "Synthesise each sound effect as <id>.wav");
    auto& options = command.keep<BatchOptions>();
    options.declare(command);
    command.examples({"rc-export sounds -o sounds", "rc-export sounds --id 62 -o sounds"});
    command.on_run([&] {
        const auto source = options.cache.open();
        const Library library(*source);
        return options.write_each(library, Kind::sound, [&](i32 id, const OutputFolder& folder) {
            const auto sound = library.take(SoundId(id));
            if (sound) folder.write(fmt::format("{}.wav", id), encode_wav(synthesise(*sound), kSoundRate));
            return sound != nullptr;
        });
    });
}

}  // namespace rc::exports
