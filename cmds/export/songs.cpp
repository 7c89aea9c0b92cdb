#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "formats/assets/midi_file.hpp"
#include "formats/audio/song_renderer.hpp"
#include "formats/interchange/wav.hpp"

namespace rc::exports {
namespace {

struct SongsArguments {
    BatchOptions batch;
    bool wav = false;
    std::optional<Path> soundfont;
};

std::optional<Song> read_song(const Library& library, Kind kind, i32 id) {
    try {
        return load<Song>(library.source(), id, kind);
    } catch (const Error& error) {
        library.gaps().add({GapType::undecodable, fmt::format("{}.mid", id), error.what()});
        return std::nullopt;
    }
}

int run_songs(const SongsArguments& options, Kind kind) {
    const Path soundfont = options.soundfont ? *options.soundfont : options.wav ? default_soundfont() : Path();
    const auto source = options.batch.cache.open();
    const Library library(*source);
    return options.batch.write_each(library, kind, [&](i32 id, const OutputFolder& folder) {
        const auto song = read_song(library, kind, id);
        if (!song) return false;
        folder.write(fmt::format("{}.mid", id), encode_midi(*song));
        const std::string name = fmt::format("{}.wav", id);
        if (!soundfont.empty())
            within(name, [&] { folder.write(name, encode_wav(render_song(*song, soundfont), kSongRate)); });
        return true;
    });
}

void declare(Command program, Kind kind) {
    const std::string name(info_of(kind).name);
    Command command = program.subcommand(name, fmt::format("Write each {} as <id>.mid", info_of(kind).singular));
    auto& options = command.keep<SongsArguments>();
    options.batch.declare(command);
    command.flag("--wav", options.wav, "Also render <id>.wav with FluidSynth");
    command.option("--soundfont", options.soundfont, "The same, with these instruments (default: the system's)")
        .label("FILE");
    command.examples(
        {fmt::format("rc-export {0} -o {0}", name), fmt::format("rc-export {0} --id 0 --wav -o {0}", name)});
    command.on_run([&options, kind] { return run_songs(options, kind); });
}

}  // namespace

void declare_songs(Command program) {
    declare(program, Kind::song);
    declare(program, Kind::jingle);
}

}  // namespace rc::exports
