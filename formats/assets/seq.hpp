#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

struct SeqSound {
    i32 frame = 0;
    SoundId sound{0};
    /// Among several sounds of one frame, one is drawn by weight.
    i32 weight = 100;
    i32 loops = 0;
    i32 range = 0;
    i32 retain = 0;

    RC_FIELDS(SeqSound, frame, sound, weight, loops, range, retain);
};

/// It also takes the [frame, sound, loops, range] of a summary.
void from_json(JsonView view, SeqSound& sound);

/// An animation: a list of frames, or a stretch of skeletal curves. Lengths are in client frames of 20 ms.
struct Seq {
    static constexpr Kind kKind = Kind::seq;

    std::vector<FrameId> frames;
    /// With 0, a frame lasts for its own `length`.
    std::vector<i32> frame_lengths;
    std::vector<FrameId> interface_frames;
    /// How many frames to go back at the end, or -1 to stop.
    i32 loop_offset = -1;
    /// The transforms that a walk may drive while this plays.
    std::vector<i32> interleave;
    bool stretches = false;
    i32 priority = 5;
    /// What a player holds meanwhile: -1 no change, 0 nothing, else an item plus 512.
    i32 left_hand = -1;
    i32 right_hand = -1;
    i32 max_loops = 99;
    /// -1 if not stored: then 2 with an interleave list, else 0.
    i32 pre_move = -1;
    i32 post_move = -1;
    i32 restart_mode = 2;
    std::vector<SeqSound> sounds;
    CurvesId curves;
    /// The first and the last frame of the curves.
    std::array<i32, 2> curve_range{};
    std::vector<i32> curve_interleave;
    /// From build 226 on these are in `sounds`.
    std::vector<SeqSound> curve_sounds;
    i32 vertical_offset = 0;
    bool sound_across_worlds = false;
    std::optional<std::string> debug_name;
    /// Revision 317 stores it, and its client skips it.
    i32 value_12 = 0;

    bool operator==(const Seq&) const = default;
};

void describe(OpcodeTable& table, Seq& record);
void transfer(Io& io, Seq& seq);
void summarise(JsonWriter& out, const Seq& stored);
void adapt(Seq& seq, Build target, std::vector<std::string_view>& dropped);

}  // namespace rc
