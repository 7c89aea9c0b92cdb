#include "formats/assets/midi_file.hpp"

#include <algorithm>

namespace rc {
namespace {

constexpr u8 kFirstSystemStatus = 0xF0;
constexpr u8 kMetaStatus = 0xFF;

Bytes track_bytes(const Song& song, size_t track) {
    ByteWriter out;
    Io io{.out = &out};
    u8 running = 0;
    auto aside = std::ranges::find(song.asides, static_cast<i32>(track), &Song::Aside::track);
    for (size_t i = 0; i < song.tracks[track].size(); ++i) {
        const MidiEvent& event = song.tracks[track][i];
        i32 passed = 0;
        for (; aside != song.asides.end() && std::cmp_equal(aside->track, track) && std::cmp_equal(aside->before, i);
             ++aside) {
            if (aside->delay < passed || aside->delay > event.delay) fail("asides: one is out of order");
            i32 delay = aside->delay - std::exchange(passed, aside->delay);
            wire::midi_number(io, delay);
            out.write_bytes(aside->message.bytes);
            running = 0;
        }
        i32 delay = event.delay - passed;
        wire::midi_number(io, delay);
        if (event.status < 0x80) {
            out.write_u8(kMetaStatus);
            out.write_u8(event.status);
            out.write_u8(static_cast<i64>(event.data_size()));
        } else if (event.status != running) {
            out.write_u8(event.status);
        }
        running = event.status;
        out.write_bytes(ByteSpan(event.data).first(event.data_size()));
    }
    return out.take();
}

ByteReader take_chunk(ByteReader& in, std::string_view type) {
    if (text_of(in.read_bytes(4)) != type) in.reject("expected the MIDI chunk {}", type);
    return in.take(in.read_u32());
}

/// A meta event or a message for one make of synthesiser. Gives false unless a song has an event for it.
bool read_system_event(ByteReader& in, MidiEvent& event) {
    const bool is_meta = in.read_u8() == kMetaStatus;
    event.status = is_meta ? in.read_u8() : 0;
    Io io{.in = &in};
    i32 size = 0;
    wire::midi_number(io, size);
    const ByteSpan data = in.read_bytes(static_cast<size_t>(size));
    const bool is_known = event.status == MidiEvent::kTempo || event.status == MidiEvent::kEndOfTrack;
    if (!is_known || data.size() != event.data_size()) return false;
    std::ranges::copy(data, event.data.begin());
    return true;
}

void read_track(ByteReader in, Song& song) {
    std::vector<MidiEvent>& track = song.tracks.emplace_back();
    Io io{.in = &in};
    u8 running = 0;
    i32 delay = 0;
    while (track.empty() || track.back().status != MidiEvent::kEndOfTrack) {
        MidiEvent event;
        wire::midi_number(io, event.delay);
        if (__builtin_add_overflow(delay, event.delay, &delay)) in.reject("a pause is too long");
        if (in.peek() < kFirstSystemStatus) {
            if (in.peek() >= 0x80) running = in.read_u8();
            if (running == 0) in.reject("an event has no status");
            event.status = running;
            for (size_t i = 0; i < event.data_size(); ++i) event.data[i] = in.read_u8();
            if ((event.data[0] | event.data[1]) > 0x7F) in.reject("a MIDI value is over 127");
        } else if (ByteReader start = in; !read_system_event(in, event)) {
            song.asides.push_back({static_cast<i32>(song.tracks.size() - 1), static_cast<i32>(track.size()), delay,
                                   Blob{copy_of(start.read_bytes(in.offset() - start.offset()))}});
            continue;
        }
        event.delay = std::exchange(delay, 0);
        track.push_back(event);
    }
    in.expect_done();
}

}  // namespace

Bytes encode_midi(const Song& song) {
    ByteWriter out;
    out.write_bytes(bytes_of("MThd"));
    out.write_u32(6);
    out.write_u16(song.tracks.size() > 1 ? 1 : 0);
    out.write_u16(std::ssize(song.tracks));
    out.write_u16(song.division);
    for (size_t track = 0; track < song.tracks.size(); ++track) {
        const Bytes bytes = track_bytes(song, track);
        out.write_bytes(bytes_of("MTrk"));
        out.write_u32(std::ssize(bytes));
        out.write_bytes(bytes);
    }
    return out.take();
}

Song decode_midi(ByteReader& in) {
    ByteReader header = take_chunk(in, "MThd");
    if (header.read_u16() > 1) header.reject("the MIDI file is a row of songs, and not one");
    const size_t tracks = header.read_u16();
    Song song{.division = header.read_u16()};
    while (song.tracks.size() < tracks) read_track(take_chunk(in, "MTrk"), song);
    return song;
}

}  // namespace rc
