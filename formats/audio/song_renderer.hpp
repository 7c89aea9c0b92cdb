#pragma once

#include "formats/assets/song.hpp"
#include "libs/files/input.hpp"

namespace rc {

inline constexpr int kSongRate = 44100;

/// The system's General MIDI SoundFont. Fails if there is none.
Path default_soundfont();

/// Plays a song once with FluidSynth, and lets it ring out. Left and right samples take turns.
std::vector<i16> render_song(const Song& song, const Path& soundfont);

}  // namespace rc
