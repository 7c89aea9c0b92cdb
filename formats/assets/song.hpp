#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/wire.hpp"

namespace rc {

/// In JSON it is [delay, status, data...].
struct MidiEvent {
    /// The two meta events that songs have, under their own MIDI numbers.
    static constexpr u8 kEndOfTrack = 0x2F;
    static constexpr u8 kTempo = 0x51;

    /// In MIDI ticks since the event before.
    i32 delay = 0;
    /// A channel message's status byte, or one of the two above.
    u8 status = kEndOfTrack;
    std::array<u8, 3> data{};

    size_t data_size() const;
    bool is_note_on() const { return status >> 4 == 0x9 && data[1] > 0; }
    bool operator==(const MidiEvent&) const = default;
};
void to_json(JsonWriter& out, const MidiEvent& event);
void from_json(JsonView view, MidiEvent& event);

/// A song or a jingle: MIDI, stored with each kind of value in a column of its own.
struct Song {
    static constexpr Kind kKind = Kind::song;

    /// An event that changes nothing that is heard, such as a track's name. Only revision 317 keeps them.
    struct Aside {
        i32 track = 0;
        /// The position in the track of the event that follows it, and its ticks since the event before that.
        i32 before = 0;
        i32 delay = 0;
        Blob message;

        RC_FIELDS(Aside, track, before, delay, message);
    };

    /// MIDI ticks in a quarter note.
    i32 division = 480;
    /// Each ends with kEndOfTrack.
    std::vector<std::vector<MidiEvent>> tracks;

    /// In the order in which they are played, track by track.
    std::vector<Aside> asides;

    RC_FIELDS(Song, division, tracks, asides);
};

void transfer(Io& io, Song& song);
void summarise(JsonWriter& out, const Song& song);

}  // namespace rc
