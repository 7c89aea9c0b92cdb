#pragma once

// A sound effect is a recipe for the game's synthesiser. Times are in milliseconds.

#include "formats/assets/kind.hpp"

namespace rc {

/// [time, level] points, both in 65,536ths.
using EnvelopePoints = std::vector<std::array<i32, 2>>;

/// A value that moves between `low` and `high` over a tone's length.
struct Envelope {
    /// For an oscillator: 1 square, 2 sine, 3 saw, 4 noise.
    i32 wave = 0;
    i32 low = 0;
    i32 high = 0;
    EnvelopePoints points{{0, 0}, {65535, 65535}};

    RC_FIELDS(Envelope, wave, low, high, points);
};

struct Filter {
    /// A zero or a pole: its [frequency, damping] at either end of the sweep.
    struct Root {
        std::array<i32, 2> from{};
        std::array<i32, 2> to{};

        RC_FIELDS(Root, from, to);
    };

    /// Up to four of each.
    std::vector<Root> zeros;
    std::vector<Root> poles;
    std::array<i32, 2> attenuation{};
    /// Which roots have their own `to`: bits 0 to 3 for zeros, 4 to 7 for poles.
    i32 moving = 0;
    EnvelopePoints sweep{{0, 0}, {65535, 65535}};

    RC_FIELDS(Filter, zeros, poles, attenuation, moving, sweep);
};

struct Tone {
    struct Harmonic {
        /// In percent.
        i32 volume = 100;
        /// In tenths of a semitone.
        i32 pitch = 0;
        i32 delay = 0;

        RC_FIELDS(Harmonic, volume, pitch, delay);
    };
    using Pair = std::optional<std::array<Envelope, 2>>;

    Envelope pitch;
    Envelope volume;
    /// The rate and the depth of each.
    Pair vibrato;
    Pair tremolo;
    /// How long it is off, and then on.
    Pair gate;
    std::vector<Harmonic> harmonics;
    i32 echo_delay = 0;
    i32 echo_volume = 100;
    i32 length = 500;
    i32 start = 0;
    Filter filter;

    RC_FIELDS(Tone, pitch, volume, vibrato, tremolo, gate, harmonics, echo_delay, echo_volume, length, start, filter);
};

struct Sound {
    static constexpr Kind kKind = Kind::sound;

    /// Up to ten.
    std::vector<Tone> tones;
    i32 loop_start = 0;
    i32 loop_end = 0;

    /// Until its last tone ends.
    i32 length() const;

    RC_FIELDS(Sound, tones, loop_start, loop_end);
};

void transfer(Io& io, Sound& sound);
void summarise(JsonWriter& out, const Sound& sound);

}  // namespace rc
