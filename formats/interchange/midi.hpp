#pragma once

#include "formats/assets/song.hpp"

namespace rc {

/// A standard MIDI file. The client's own is not: it leaves out the status byte of a meta event that follows another.
Bytes encode_midi(const Song& song);

}  // namespace rc
