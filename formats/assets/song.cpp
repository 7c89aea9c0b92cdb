// The order is: a code for each event, each event's delay, the columns, the number of tracks, the division. A code has
// the event's type in its low half, and in its high half the bits in which its channel differs from the last one.
// Most values are stored as the difference from the last of their kind.

#include "formats/assets/song.hpp"

#include <algorithm>

#include "formats/assets/midi_file.hpp"
#include "formats/assets/record.hpp"

namespace rc {
namespace {

enum EventKind : u8 {
    kNoteOn,
    kNoteOff,
    kControl,
    kBend,
    kPressure,
    kKeyPressure,
    kProgram,
    kEndCode,
    kTempoCode = 23
};
/// The high half of each type's status byte.
constexpr std::array<u8, 7> kStatuses = {0x90, 0x80, 0xB0, 0xE0, 0xD0, 0xA0, 0xC0};

/// In stored order.
enum Column : u8 {
    kControllers,
    kSwitches,
    kKeyPressures,
    kPressures,
    kBendsHigh,
    kModulations,
    kVolumes,
    kPans,
    kKeys,
    kOnVelocities,
    kOtherControls,
    kOffVelocities,
    kFineModulations,
    kFineVolumes,
    kFinePans,
    kPrograms,
    kBendsLow,
    kNrpnsHigh,
    kNrpnsLow,
    kRpnsHigh,
    kRpnsLow,
    kTempos,
    kColumnCount,
};

constexpr auto kControllerColumns = [] {
    std::array<Column, 128> columns{};
    columns.fill(kOtherControls);
    for (const size_t controller : {64, 65, 120, 121, 123}) columns[controller] = kSwitches;
    columns[0] = columns[32] = kPrograms;
    columns[1] = kModulations;
    columns[33] = kFineModulations;
    columns[7] = kVolumes;
    columns[39] = kFineVolumes;
    columns[10] = kPans;
    columns[42] = kFinePans;
    columns[99] = kNrpnsHigh;
    columns[98] = kNrpnsLow;
    columns[101] = kRpnsHigh;
    columns[100] = kRpnsLow;
    return columns;
}();

/// Moves events' data to or from the columns. `Columns` is a ColumnReader or a ColumnWriter.
template <class Columns>
class EventCoder {
public:
    explicit EventCoder(Columns& columns) : columns_(columns) {}

    void transfer(u8 type, std::array<u8, 3>& data) {
        switch (type) {
            case kNoteOn: return key_and(kOnVelocities, data);
            case kNoteOff: return key_and(kOffVelocities, data);
            case kKeyPressure: return key_and(kKeyPressures, data);
            case kControl:
                columns_.step(kControllers, last_[kControllers], data[0]);
                return columns_.step(kControllerColumns[data[0]], controls_[data[0]], data[1]);
            case kBend: return columns_.bend(bend_, data);
            case kPressure: return columns_.step(kPressures, last_[kPressures], data[0]);
            case kProgram: return columns_.plain(kPrograms, data[0]);
            case kTempoCode:
                for (u8& byte : data) columns_.plain(kTempos, byte);
                return;
            default: return;
        }
    }

private:
    void key_and(Column column, std::array<u8, 3>& data) {
        columns_.step(kKeys, last_[kKeys], data[0]);
        columns_.step(column, last_[column], data[1]);
    }

    Columns& columns_;
    std::array<u8, kColumnCount> last_{};
    std::array<u8, 128> controls_{};
    int bend_ = 0;
};

struct ColumnReader {
    std::vector<ByteReader> columns;

    void plain(Column column, u8& value) { value = columns[column].read_u8(); }
    void step(Column column, u8& last, u8& value) { value = last = (last + columns[column].read_u8()) & 0x7F; }
    void bend(int& last, std::array<u8, 3>& data) {
        last = (last + columns[kBendsLow].read_i8() + columns[kBendsHigh].read_i8() * 128) & 0x3FFF;
        data = {static_cast<u8>(last & 0x7F), static_cast<u8>(last >> 7)};
    }
};

struct ColumnWriter {
    std::array<ByteWriter, kColumnCount> columns;

    void plain(Column column, u8 value) { columns[column].write_u8(value); }
    void step(Column column, u8& last, u8 value) {
        if (value > 0x7F) fail("{} is too large for a MIDI value", value);
        plain(column, (value - std::exchange(last, value)) & 0x7F);
    }
    void bend(int& last, const std::array<u8, 3>& data) {
        const int change = (data[0] | data[1] << 7) - std::exchange(last, data[0] | data[1] << 7);
        plain(kBendsLow, change & 0x7F);
        plain(kBendsHigh, change >> 7 & 0x7F);
    }
};

u8 type_of(u8 code) {
    return code == kTempoCode ? code : code & 15;
}

/// The columns' sizes follow from the codes and from the controller numbers, which are the first column.
ColumnReader split_columns(ByteReader& in, ByteSpan codes) {
    std::array<size_t, 256> of_code{};
    for (const u8 code : codes) ++of_code[code];
    std::array<size_t, kTempoCode + 1> of_type{};
    for (size_t code = 0; code < of_code.size(); ++code) {
        const u8 type = type_of(static_cast<u8>(code));
        if (of_code[code] != 0 && type > kProgram && code != kEndCode && code != kTempoCode)
            fail("the event code {} is unknown", code);
        of_type[type] += of_code[code];
    }
    std::array<size_t, kColumnCount> sizes{};
    sizes[kControllers] = of_type[kControl];
    sizes[kKeys] = of_type[kNoteOn] + of_type[kNoteOff] + of_type[kKeyPressure];
    sizes[kOnVelocities] = of_type[kNoteOn];
    sizes[kOffVelocities] = of_type[kNoteOff];
    sizes[kKeyPressures] = of_type[kKeyPressure];
    sizes[kPressures] = of_type[kPressure];
    sizes[kBendsHigh] = sizes[kBendsLow] = of_type[kBend];
    sizes[kPrograms] = of_type[kProgram];
    sizes[kTempos] = of_type[kTempoCode] * 3;
    size_t controller = 0;
    for (const u8 change : ByteReader(in).read_bytes(sizes[kControllers])) {
        controller = (controller + change) & 0x7F;
        ++sizes[kControllerColumns[controller]];
    }
    ColumnReader reader;
    for (const size_t size : sizes) reader.columns.push_back(in.take(size));
    return reader;
}

void read_song(Io& io, Song& song) {
    ByteReader& in = *io.in;
    ByteReader footer = in.take_last(3);
    song.tracks.resize(footer.read_u8());
    song.division = footer.read_u16();
    ByteReader code_start = in;
    for (auto& track : song.tracks) {
        const ByteSpan rest = ByteReader(in).read_rest();
        const auto before_end = static_cast<size_t>(std::ranges::find(rest, kEndCode) - rest.begin());
        track.resize(in.read_bytes(before_end + 1).size());
    }
    const ByteSpan codes = code_start.read_bytes(in.offset() - code_start.offset());
    for (auto& track : song.tracks) {
        for (MidiEvent& event : track)
            in.peek() < 0x80 ? wire::uint8(io, event.delay) : wire::midi_number(io, event.delay);
    }
    ColumnReader columns = split_columns(in, codes);
    EventCoder coder(columns);
    const u8* code = codes.data();
    int channel = 0;
    for (auto& track : song.tracks) {
        for (MidiEvent& event : track) {
            const u8 type = type_of(*code);
            if (type <= kProgram) event.status = static_cast<u8>(kStatuses[type] | (channel ^= *code >> 4));
            if (type == kTempoCode) event.status = MidiEvent::kTempo;
            coder.transfer(type, event.data);
            ++code;
        }
    }
}

u8 code_of(const MidiEvent& event, int& channel) {
    if (event.status == MidiEvent::kEndOfTrack) return kEndCode;
    if (event.status == MidiEvent::kTempo) return kTempoCode;
    const auto found = std::ranges::find(kStatuses, event.status & 0xF0);
    if (found == kStatuses.end()) fail("the status {} cannot be stored", event.status);
    return static_cast<u8>((found - kStatuses.begin()) |
                           (std::exchange(channel, event.status & 15) ^ (event.status & 15)) << 4);
}

void write_song(Io& io, const Song& song) {
    ByteWriter delays;
    Io delay_io{.out = &delays};
    ColumnWriter columns;
    EventCoder coder(columns);
    int channel = 0;
    for (const auto& track : song.tracks) {
        const auto end = std::ranges::find(track, MidiEvent::kEndOfTrack, &MidiEvent::status);
        if (end == track.end() || end + 1 != track.end())
            fail("a track must end with status {}", MidiEvent::kEndOfTrack);
        for (MidiEvent event : track) {
            const u8 code = code_of(event, channel);
            io.out->write_u8(code);
            wire::midi_number(delay_io, event.delay);
            coder.transfer(type_of(code), event.data);
        }
    }
    io.out->write_bytes(delays.bytes());
    for (const ByteWriter& column : columns.columns) io.out->write_bytes(column.bytes());
    io.out->write_u8(std::ssize(song.tracks));
    io.out->write_u16(song.division);
}

}  // namespace

size_t MidiEvent::data_size() const {
    if (status < 0x80) return status == kTempo ? 3 : 0;
    return status >> 4 == 0xC || status >> 4 == 0xD ? 1 : 2;
}

void to_json(JsonWriter& out, const MidiEvent& event) {
    out.list([&] {
        out.value(event.delay);
        out.value(event.status);
        for (size_t i = 0; i < event.data_size(); ++i) out.value(event.data[i]);
    });
}

void from_json(JsonView view, MidiEvent& event) {
    event = {view[0].as<i32>(), view[1].as<u8>()};
    if (view.size() != 2 + event.data_size())
        view.reject("status {} has {} data bytes", event.status, event.data_size());
    for (size_t i = 0; i < event.data_size(); ++i) view[2 + i].read(event.data[i]);
}

void transfer(Io& io, Song& song) {
    if (io.build.era() == Era::old_school) return io.reading() ? read_song(io, song) : write_song(io, song);
    if (!io.reading()) return io.out->write_bytes(encode_midi(song));
    song = decode_midi(*io.in);
}

void summarise(JsonWriter& out, const Song& song) {
    i64 notes = 0;
    i64 longest = 0;
    for (const auto& track : song.tracks) {
        i64 ticks = 0;
        for (const MidiEvent& event : track) ticks += event.delay;
        longest = std::max(longest, ticks);
        notes += std::ranges::count_if(track, &MidiEvent::is_note_on);
    }
    out.field("track_count", song.tracks.size());
    out.field("division", song.division);
    out.field("note_on_count", notes);
    out.field("ticks", longest);
}

template Codec make_codec<Song>();

}  // namespace rc
