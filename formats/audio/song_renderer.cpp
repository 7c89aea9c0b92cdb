#include "formats/audio/song_renderer.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fluidsynth.h>

#include "libs/base/error.hpp"

namespace rc {
namespace {

constexpr double kRingOutSeconds = 2;
constexpr double kMostSeconds = 3600;

void send(fluid_synth_t* synth, const MidiEvent& event) {
    const int channel = event.status & 0xF;
    const auto& data = event.data;
    switch (event.status >> 4) {
        case 0x8: fluid_synth_noteoff(synth, channel, data[0]); break;
        case 0x9: fluid_synth_noteon(synth, channel, data[0], data[1]); break;
        case 0xA: fluid_synth_key_pressure(synth, channel, data[0], data[1]); break;
        case 0xB: fluid_synth_cc(synth, channel, data[0], data[1]); break;
        case 0xC: fluid_synth_program_change(synth, channel, data[0]); break;
        case 0xD: fluid_synth_channel_pressure(synth, channel, data[0]); break;
        case 0xE: fluid_synth_pitch_bend(synth, channel, data[1] << 7 | data[0]); break;
        default: break;
    }
}

/// The events of all tracks, each with its time in MIDI ticks.
std::multimap<i64, MidiEvent> timeline_of(const Song& song) {
    std::multimap<i64, MidiEvent> timeline;
    for (const auto& track : song.tracks) {
        i64 tick = 0;
        for (const MidiEvent& event : track) timeline.emplace(tick += event.delay, event);
    }
    return timeline;
}

}  // namespace

Path default_soundfont() {
    for (const char* path : {"/usr/share/sounds/sf2/default-GM.sf2", "/usr/share/sounds/sf3/default-GM.sf3",
                             "/usr/share/soundfonts/default.sf2"}) {
        if (std::filesystem::exists(path)) return path;
    }
    fail("no SoundFont is installed; give one with --soundfont, or install the package timgm6mb-soundfont");
}

std::vector<i16> render_song(const Song& song, const Path& soundfont) {
    std::vector<i16> samples;
    stream_song(song, soundfont, [&](std::span<const i16> piece) {
        samples.insert(samples.end(), piece.begin(), piece.end());
        return true;
    });
    return samples;
}

void stream_song(const Song& song, const Path& soundfont, FunctionRef<bool(std::span<const i16>)> take) {
    if (fluid_is_soundfont(soundfont.c_str()) == 0) fail("{}: it is missing, or is no SoundFont", soundfont.string());
    static std::mutex setting_up;  // FluidSynth's first start is not thread safe.
    std::unique_lock lock(setting_up);
    for (const int level : {FLUID_WARN, FLUID_ERR}) fluid_set_log_function(level, nullptr, nullptr);
    const std::unique_ptr<fluid_settings_t, decltype(&delete_fluid_settings)> settings(new_fluid_settings(),
                                                                                       delete_fluid_settings);
    fluid_settings_setnum(settings.get(), "synth.sample-rate", kSongRate);
    fluid_settings_setnum(settings.get(), "synth.gain", 0.4);
    fluid_settings_setint(settings.get(), "synth.lock-memory", 0);
    const std::unique_ptr<fluid_synth_t, decltype(&delete_fluid_synth)> synth(new_fluid_synth(settings.get()),
                                                                              delete_fluid_synth);
    if (!synth || fluid_synth_sfload(synth.get(), soundfont.c_str(), 1) == FLUID_FAILED)
        fail("{}: FluidSynth cannot load it", soundfont.string());
    lock.unlock();

    std::vector<i16> samples;
    double seconds = 0;
    int played = 0;
    const auto play_for = [&](double more) {
        if ((seconds += more) > kMostSeconds) fail("it lasts over an hour");
        for (const int end = static_cast<int>(seconds * kSongRate); played < end;) {
            const int count = std::min(end - played, kSongRate / 4);
            samples.resize(static_cast<size_t>(count) * 2);
            fluid_synth_write_s16(synth.get(), count, samples.data(), 0, 2, samples.data(), 1, 2);
            played += count;
            if (!take(samples)) return false;
        }
        return true;
    };
    double seconds_per_beat = 0.5;
    i64 now = 0;
    for (const auto& [tick, event] : timeline_of(song)) {
        if (!play_for(static_cast<double>(tick - std::exchange(now, tick)) * seconds_per_beat /
                      std::max(song.division, 1)))
            return;
        if (event.status == MidiEvent::kTempo)
            seconds_per_beat = (event.data[0] << 16 | event.data[1] << 8 | event.data[2]) / 1e6;
        send(synth.get(), event);
    }
    fluid_synth_all_notes_off(synth.get(), -1);
    play_for(kRingOutSeconds);
}

}  // namespace rc
