#pragma once

#include <array>
#include <map>

#include "libs/base/bytes.hpp"

namespace rc::view {

/// OpenAL: a device, its voices, and one stream of stereo. Without a device every member does nothing. There is one at
/// a time, on one thread.
class Speakers {
public:
    enum class Output : u8 { device, offline, none };
    static constexpr int kRate = 44100;

    /// 0 is no voice.
    using Voice = u32;

    struct Levels {
        float gain = 1;
        /// From -1 (left) to 1.
        float pan = 0;
    };

    explicit Speakers(Output output);
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    bool is_open() const { return context_ != nullptr; }

    bool has_sample(i32 id) const { return samples_.contains(id); }
    /// A looping voice repeats from `loop[0]` to `loop[1]`, or all of it if that is empty.
    void add_sample(i32 id, std::span<const i16> mono, int rate, std::array<int, 2> loop);
    /// No voice if all are busy.
    Voice start(i32 sample, bool loops, Levels levels);
    bool is_playing(Voice voice) const;
    void set_levels(Voice voice, Levels levels);
    void stop(Voice voice);
    /// It applies to voices, and not to the stream.
    void set_reverb(bool is_on);

    /// How many pieces the stream has yet to play.
    size_t stream_backlog();
    void feed_stream(std::span<const i16> stereo);
    void clear_stream();
    void set_stream_gain(float gain) const;

    /// For offline output: the next samples, left and right in turn.
    std::vector<i16> render(size_t frames);

private:
    void reap();
    // These, `set_reverb` and `render` need extensions of OpenAL Soft, so a browser has its own.
    bool open(Output output);
    void add_effects();
    void send_to_effects(u32 source) const;
    void remove_effects();

    /// OpenAL's names for these two types differ between its versions.
    void* device_ = nullptr;
    void* context_ = nullptr;
    u32 stream_ = 0;
    u32 reverb_ = 0;
    u32 reverb_slot_ = 0;
    bool is_reverb_on_ = false;
    std::map<i32, u32> samples_;
    std::map<Voice, u32> sources_;
    Voice last_voice_ = 0;
};

}  // namespace rc::view
