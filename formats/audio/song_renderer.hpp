#pragma once

#include "formats/assets/song.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/files/input.hpp"

namespace rc {

inline constexpr int kSongRate = 44100;

/// The system's General MIDI SoundFont. Fails if there is none.
Path default_soundfont();

/// Plays a song once with FluidSynth, and lets it ring out. Left and right samples take turns.
std::vector<i16> render_song(const Song& song, const Path& soundfont);

/// The same in pieces of at most a quarter of a second. It stops early when `take` gives false.
void stream_song(const Song& song, const Path& soundfont, FunctionRef<bool(std::span<const i16>)> take);

}  // namespace rc
