#pragma once

#include "formats/assets/song.hpp"

namespace rc {

/// A standard MIDI file, which is also how revision 317 stores a song.
Bytes encode_midi(const Song& song);
Song decode_midi(ByteReader& in);

}  // namespace rc
