#include "formats/assets/seq.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

/// All files, then all groups.
void frame_ids(Io& io, std::vector<FrameId>& frames) {
    for (const int shift : {0, 16}) {
        for (FrameId& frame : frames) {
            u32 half = static_cast<u32>(frame.value) >> shift & 0xFFFF;
            uint16(io, half);
            if (io.reading())
                frame = FrameId(static_cast<i32>(shift == 0 ? half : half << 16 | static_cast<u32>(frame.value)));
        }
    }
}

void timed_frames(Io& io, std::vector<FrameId>& frames, std::vector<i32>& lengths) {
    length(uint16)(io, frames, lengths);
    every(uint16)(io, lengths);
    frame_ids(io, frames);
}

/// In revision 317, each frame is followed by the one for interfaces, if any, and by its length.
void frame_rows(Io& io, std::vector<FrameId>& frames, std::vector<FrameId>& of_interfaces, std::vector<i32>& lengths) {
    std::vector<FrameId> second = of_interfaces.empty() ? std::vector<FrameId>(frames.size()) : of_interfaces;
    list(uint8, each(uint16, id16, uint16))(io, frames, second, lengths);
    if (std::ranges::count(second, FrameId()) == std::ssize(second)) second.clear();
    if (io.reading()) of_interfaces = second;
}

void untimed_frames(Io& io, std::vector<FrameId>& frames) {
    length(uint8)(io, frames);
    frame_ids(io, frames);
}

/// All but the frame.
void sound_values(Io& io, SeqSound& sound) {
    if (io.build >= 220) {
        uint16(io, sound.sound);
        if (io.build >= 226) uint8(io, sound.weight);
        return each(uint8, uint8, uint8)(io, sound.loops, sound.range, sound.retain);
    }
    i64 packed = i64{sound.sound.value} << 8 | sound.loops << 4 | sound.range;
    uint24(io, packed);
    if (!io.reading()) return;
    sound.sound = SoundId(static_cast<i32>(packed >> 8));
    sound.loops = static_cast<i32>(packed >> 4 & 7);
    sound.range = static_cast<i32>(packed & 15);
}

void sparse_sounds(Io& io, std::vector<SeqSound>& sounds) {
    list(uint16, [](Io& inner, SeqSound& sound) {
        uint16(inner, sound.frame);
        sound_values(inner, sound);
    })(io, sounds);
}

/// An entry for every frame up to the last one with a sound. Only the low byte of their number is stored.
void dense_sounds(Io& io, std::vector<SeqSound>& sounds) {
    std::vector<SeqSound> all;
    if (io.reading()) {
        all.resize(io.in->checked_count(io.in->read_u8() + io.count_overflow));
    } else {
        for (const SeqSound& sound : sounds) {
            if (sound.frame < std::ssize(all) || sound.frame > 510) fail("frames must rise, and stay below 511");
            all.resize(static_cast<size_t>(sound.frame));
            all.push_back(sound);
        }
        io.count_overflow = all.size() & 256;
        io.out->write_u8(std::ssize(all) & 255);
    }
    every(sound_values)(io, all);
    if (!io.reading()) return;
    sounds.clear();
    for (size_t frame = 0; frame < all.size(); ++frame) {
        if (all[frame] != SeqSound()) sounds.emplace_back(all[frame]).frame = static_cast<i32>(frame);
    }
}

}  // namespace

void from_json(JsonView view, SeqSound& sound) {
    if (!view.is_list()) return view.read_fields(sound, {});
    const auto [frame, id, loops, range] = view.as<std::array<i32, 4>>();
    sound = {.frame = frame, .sound = SoundId(id), .loops = loops, .range = range};
}

void describe(OpcodeTable& table, Seq& record) {
    table.add(1, kOnly317, frame_rows, RC_FIELD(frames), RC_FIELD(interface_frames), RC_FIELD(frame_lengths));
    table.add(1, kOldSchool, timed_frames, RC_FIELD(frames), RC_FIELD(frame_lengths));
    table.add(2, uint16, RC_FIELD(loop_offset));
    table.add(3, list(uint8, uint8), RC_FIELD(interleave));
    table.add(4, yes, RC_FIELD(stretches));
    table.add(5, uint8, RC_FIELD(priority));
    table.add(6, uint16, RC_FIELD(left_hand));
    table.add(7, uint16, RC_FIELD(right_hand));
    table.add(8, uint8, RC_FIELD(max_loops));
    table.add(9, uint8, RC_FIELD(pre_move));
    table.add(10, uint8, RC_FIELD(post_move));
    table.add(11, uint8, RC_FIELD(restart_mode));
    table.add(12, kOnly317, int32, RC_FIELD(value_12));
    table.add(12, kOldSchool, untimed_frames, RC_FIELD(interface_frames));
    table.add(13, Builds{1, 225}, dense_sounds, RC_FIELD(sounds));
    table.add(13, since(226), int32, RC_FIELD(curves));
    table.add(14, Builds{202, 225}, int32, RC_FIELD(curves));
    table.add(14, since(226), sparse_sounds, RC_FIELD(sounds));
    table.add(15, Builds{202, 225}, sparse_sounds, RC_FIELD(curve_sounds));
    table.add(15, since(226), every(uint16), RC_FIELD(curve_range));
    table.add(16, Builds{202, 225}, every(uint16), RC_FIELD(curve_range));
    table.add(16, since(232), int8, RC_FIELD(vertical_offset));
    table.add(17, since(202), list(uint8, uint8), RC_FIELD(curve_interleave));
    table.add(18, Builds{230, 230}, text, RC_FIELD(debug_name));
    table.add(19, since(234), yes, RC_FIELD(sound_across_worlds));
}

void transfer(Io& io, Seq& seq) {
    if (!io.reading() || io.build >= 226) return transfer_opcodes(io, seq);
    // In a few real seqs of over 255 frames the count of sounds has overflowed. Only reading to the end shows that.
    const ByteReader start = *io.in;
    for (const size_t overflow : {0, 256, 0}) {
        const bool is_last_try = io.count_overflow != 0;
        io.count_overflow = overflow;
        *io.in = start;
        seq = Seq();
        try {
            transfer_opcodes(io, seq);
            return io.in->expect_done();
        } catch (const Error&) {
            if (is_last_try) throw;
        }
    }
}

void summarise(JsonWriter& out, const Seq& stored) {
    Seq seq = stored;
    const i32 move = seq.interleave.empty() && seq.curve_interleave.empty() ? 0 : 2;
    if (seq.pre_move == -1) seq.pre_move = move;
    if (seq.post_move == -1) seq.post_move = move;
    opcode_table<Seq>().write_json(out, &seq, "sounds");
    out.key("sounds").list([&] {
        for (const SeqSound& sound : seq.sounds) {
            if (sound.sound.value == 0 || sound.loops == 0) continue;
            out.value(std::array{sound.frame, sound.sound.value, sound.loops, sound.range});
        }
    });
}

void adapt(Seq& seq, Build target, std::vector<std::string_view>& /*dropped*/) {
    if (target >= 226 && seq.curves && !seq.curve_sounds.empty()) seq.sounds = std::exchange(seq.curve_sounds, {});
}

template Codec make_codec<Seq>();

}  // namespace rc
