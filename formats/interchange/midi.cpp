#include "formats/interchange/midi.hpp"

#include "libs/base/byte_writer.hpp"

namespace rc {
namespace {

void write_quantity(ByteWriter& out, u32 value) {
    for (int shift = 28; shift > 0; shift -= 7) {
        if (value >> shift != 0) out.write_u8((value >> shift & 0x7F) | 0x80);
    }
    out.write_u8(value & 0x7F);
}

Bytes track_bytes(std::span<const MidiEvent> events) {
    ByteWriter out;
    u8 running = 0;
    for (const MidiEvent& event : events) {
        write_quantity(out, static_cast<u32>(event.delay));
        if (event.status < 0x80) {
            out.write_u8(0xFF);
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

}  // namespace

Bytes encode_midi(const Song& song) {
    ByteWriter out;
    out.write_bytes(bytes_of("MThd"));
    out.write_u32(6);
    out.write_u16(song.tracks.size() > 1 ? 1 : 0);
    out.write_u16(std::ssize(song.tracks));
    out.write_u16(song.division);
    for (const auto& track : song.tracks) {
        const Bytes bytes = track_bytes(track);
        out.write_bytes(bytes_of("MTrk"));
        out.write_u32(std::ssize(bytes));
        out.write_bytes(bytes);
    }
    return out.take();
}

}  // namespace rc
