#include "formats/audio/synthesiser.hpp"

#include <algorithm>
#include <cmath>

#include "formats/audio/filter.hpp"

namespace rc {
namespace {

/// An oscillator's period.
constexpr size_t kPeriod = 32768;
constexpr size_t kMostHarmonics = 5;

struct Tables {
    std::array<i16, kPeriod> sine{};
    std::array<i8, kPeriod> noise{};

    Tables() {
        u64 state = 0x5DEECE66D;  // The noise comes from Java's generator, with the seed 0.
        for (size_t i = 0; i < kPeriod; ++i) {
            state = state * 0x5DEECE66D + 11;
            noise[i] = (state >> 17 & 1) != 0 ? 1 : -1;
            sine[i] = static_cast<i16>(std::sin(static_cast<double>(i) / 5215.1903) * 16384);
        }
    }
};

/// A wave whose frequency moves between an envelope's two bounds.
class Oscillator {
public:
    Oscillator(const Envelope& pitch, double samples_per_ms, double detune = 1)
        : wave_(pitch.wave),
          lowest_(saturated(pitch.low * 32.768 / samples_per_ms)),
          range_(saturated(wrapped(i64{pitch.high} - pitch.low) * 32.768 * detune / samples_per_ms)) {}

    i32 next(i32 pitch, i32 amplitude) {
        static const Tables kTables;
        const i32 phase = std::exchange(phase_, wrapped(i64{phase_} + (product(range_, pitch) >> 16) + lowest_));
        const i32 within = phase & 0x7FFF;
        switch (wave_) {
            case 1: return product(within < 0x4000 ? 1 : -1, amplitude);
            case 2: return product(kTables.sine[static_cast<size_t>(within)], amplitude) >> 14;
            case 3: return wrapped(i64{product(within, amplitude) >> 14} - amplitude);
            case 4: return product(kTables.noise[static_cast<size_t>(phase / 2607 & 0x7FFF)], amplitude);
            default: return 0;
        }
    }

private:
    i32 wave_;
    i32 lowest_;
    i32 range_;
    i32 phase_ = 0;
};

/// A vibrato's or a tremolo's swing at each sample.
std::vector<i32> swing_of(const std::array<Envelope, 2>& pair, size_t count, double samples_per_ms) {
    std::vector<i32> swing = trace_envelope(pair[0].points, count);
    const std::vector<i32> depth = trace_envelope(pair[1].points, count);
    Oscillator oscillator(pair[0], samples_per_ms);
    for (size_t i = 0; i < count; ++i) swing[i] = oscillator.next(swing[i], depth[i]) >> 1;
    return swing;
}

std::vector<i32> harmonics_of(const Tone& tone, size_t count, double samples_per_ms) {
    std::vector<i32> pitch = trace_envelope(tone.pitch.points, count);
    std::vector<i32> volume = trace_envelope(tone.volume.points, count);
    if (tone.vibrato) {
        const std::vector<i32> swing = swing_of(*tone.vibrato, count, samples_per_ms);
        for (size_t i = 0; i < count; ++i) pitch[i] = wrapped(i64{pitch[i]} + swing[i]);
    }
    if (tone.tremolo) {
        const std::vector<i32> swing = swing_of(*tone.tremolo, count, samples_per_ms);
        for (size_t i = 0; i < count; ++i) volume[i] = product(volume[i], swing[i] + 32768) >> 15;
    }
    std::vector<i32> samples(count);
    for (const Tone::Harmonic& harmonic :
         std::span(tone.harmonics).first(std::min(tone.harmonics.size(), kMostHarmonics))) {
        constexpr double kTenthOfSemitone = 1.0057929410678534;
        Oscillator oscillator(tone.pitch, samples_per_ms, std::pow(kTenthOfSemitone, harmonic.pitch));
        const auto delay = static_cast<size_t>(harmonic.delay * samples_per_ms);
        const i32 share = harmonic.volume * 16384 / 100;
        for (size_t i = 0; i + delay < count; ++i)
            samples[i + delay] =
                wrapped(i64{samples[i + delay]} + oscillator.next(pitch[i], product(share, volume[i]) >> 15));
    }
    return samples;
}

void apply_gate(std::vector<i32>& samples, const std::array<Envelope, 2>& gate) {
    const std::array lengths = {trace_envelope(gate[0].points, samples.size()),
                                trace_envelope(gate[1].points, samples.size())};
    const i32 range = wrapped(i64{gate[0].high} - gate[0].low);
    bool is_open = false;
    i64 elapsed = 0;
    for (size_t i = 0; i < samples.size(); ++i) {
        elapsed += 256;
        if (elapsed >= wrapped(i64{product(range, lengths[is_open ? 1 : 0][i]) >> 8} + gate[0].low)) {
            elapsed = 0;
            is_open = !is_open;
        }
        if (!is_open) samples[i] = 0;
    }
}

size_t samples_in(i32 milliseconds) {
    return static_cast<size_t>(milliseconds) * kSoundRate / 1000;
}

std::vector<i32> play(const Tone& tone) {
    constexpr int kShortest = 10;
    if (tone.length < kShortest) return {};
    const size_t count = samples_in(tone.length);
    const double samples_per_ms = static_cast<double>(count) / tone.length;
    std::vector<i32> samples = harmonics_of(tone, count, samples_per_ms);
    if (tone.gate) apply_gate(samples, *tone.gate);
    const auto echo = static_cast<size_t>(tone.echo_delay * samples_per_ms);
    for (size_t i = echo; i < count && tone.echo_delay > 0; ++i)
        samples[i] = wrapped(i64{samples[i]} + product(samples[i - echo], tone.echo_volume) / 100);
    apply_filter(samples, tone.filter);
    return samples;
}

}  // namespace

std::vector<i8> synthesise(const Sound& sound) {
    std::vector<i8> mix(samples_in(sound.length()));
    for (const Tone& tone : sound.tones) {
        size_t at = samples_in(tone.start);
        for (const i32 sample : play(tone)) {
            i8& mixed = mix[at++];
            mixed = static_cast<i8>(std::clamp(mixed + std::clamp(sample >> 8, -128, 127), -128, 127));
        }
    }
    return mix;
}

}  // namespace rc
