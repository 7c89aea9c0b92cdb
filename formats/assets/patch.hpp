#pragma once

#include "formats/assets/kind.hpp"

namespace rc {

/// An instrument. Its id is the MIDI bank times 128, plus the program; drums are bank 1.
struct Patch {
    static constexpr Kind kKind = Kind::patch;
    /// [position, level] points in rising order of position.
    using Points = std::vector<std::array<i32, 2>>;

    struct Note {
        /// 0 if the key is silent. Otherwise, less 1: bit 0 Vorbis (else a sound effect), bit 1 loops, then the id.
        i32 source = 0;
        /// The key at which the sample plays at its own rate, in 256ths of a semitone.
        i32 root = 0;
        /// These four are stored only for keys with a source. Notes of one group cut each other off; -1 is none.
        i32 group = -1;
        /// From 0 (left) to 128.
        i32 pan = 64;
        i32 volume = 0;
        i32 envelope = 0;

        bool is_vorbis() const { return ((source - 1) & 1) != 0; }
        bool loops() const { return ((source - 1) & 2) != 0; }
        i32 sample() const { return (source - 1) >> 2; }

        RC_FIELDS(Note, source, root, group, pan, volume, envelope);
    };

    struct Shape {
        /// Volume over time, where 64 is full. Both start at time 0, and the release goes from level 64 to 0.
        Points attack;
        Points release;
        i32 decay = 0;
        /// How much faster each runs on higher keys.
        i32 attack_scaling = 0;
        i32 release_scaling = 0;
        i32 decay_scaling = 0;
        i32 vibrato_rate = 0;
        i32 vibrato_depth = 0;
        i32 vibrato_ramp = 0;

        RC_FIELDS(Shape, attack, release, decay, attack_scaling, release_scaling, decay_scaling, vibrato_rate,
                  vibrato_depth, vibrato_ramp);
    };

    i32 volume = 128;
    std::array<Note, 128> notes;
    /// In the order in which the notes first use them.
    std::vector<Shape> envelopes;
    /// Over the keys: a factor in 64ths, and a shift in steps of 2.
    Points volume_curve;
    Points pan_curve;

    RC_FIELDS(Patch, volume, notes, envelopes, volume_curve, pan_curve);
};

void transfer(Io& io, Patch& patch);
void summarise(JsonWriter& out, const Patch& patch);

}  // namespace rc
