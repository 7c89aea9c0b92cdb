#include "view/audio/speakers.hpp"

#include <array>
#include <cmath>
#include <utility>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace rc::view {
namespace {

constexpr size_t kMostVoices = 48;

}  // namespace

Speakers::Speakers(Output output) {
    if (output == Output::none || !open(output)) return;
    alcMakeContextCurrent(static_cast<ALCcontext*>(context_));
    alDistanceModel(AL_NONE);
    alGenSources(1, &stream_);
    add_effects();
}

Speakers::~Speakers() {
    if (!is_open()) return;
    clear_stream();
    alDeleteSources(1, &stream_);
    for (const auto& [voice, source] : sources_) alDeleteSources(1, &source);
    for (const auto& [id, buffer] : samples_) alDeleteBuffers(1, &buffer);
    remove_effects();
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(static_cast<ALCcontext*>(context_));
    alcCloseDevice(static_cast<ALCdevice*>(device_));
}

void Speakers::add_sample(i32 id, std::span<const i16> mono, int rate, std::array<int, 2> loop) {
    if (!is_open() || has_sample(id)) return;
    ALuint& buffer = samples_[id];
    if (mono.empty()) return;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO16, mono.data(), static_cast<ALsizei>(mono.size_bytes()), rate);
    if (loop[0] >= 0 && loop[0] < loop[1] && loop[1] <= std::ssize(mono))
        alBufferiv(buffer, AL_LOOP_POINTS_SOFT, loop.data());
}

void Speakers::reap() {
    for (auto entry = sources_.begin(); entry != sources_.end();) {
        const Voice voice = entry++->first;
        if (!is_playing(voice)) stop(voice);
    }
}

Speakers::Voice Speakers::start(i32 sample, bool loops, Levels levels) {
    reap();
    const auto buffer = samples_.find(sample);
    if (buffer == samples_.end() || buffer->second == 0 || sources_.size() >= kMostVoices) return 0;
    ALuint& source = sources_[++last_voice_];
    alGenSources(1, &source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer->second));
    alSourcei(source, AL_LOOPING, loops ? AL_TRUE : AL_FALSE);
    send_to_effects(source);
    set_levels(last_voice_, levels);
    alSourcePlay(source);
    return last_voice_;
}

bool Speakers::is_playing(Voice voice) const {
    ALint state = AL_STOPPED;
    if (const auto found = sources_.find(voice); found != sources_.end())
        alGetSourcei(found->second, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

void Speakers::set_levels(Voice voice, Levels levels) {
    const auto found = sources_.find(voice);
    if (found == sources_.end()) return;
    // On an arc in front of the listener. OpenAL's stereo is all on one side at 30 degrees.
    const float angle = levels.pan * 0.45F;
    alSource3f(found->second, AL_POSITION, std::sin(angle), 0, -std::cos(angle));
    alSourcef(found->second, AL_GAIN, levels.gain);
}

void Speakers::stop(Voice voice) {
    if (const auto entry = sources_.extract(voice)) alDeleteSources(1, &entry.mapped());
}

// NOLINTNEXTLINE(readability-make-member-function-const): it frees the pieces that have been played.
size_t Speakers::stream_backlog() {
    if (!is_open()) return 0;
    ALint count = 0;
    for (alGetSourcei(stream_, AL_BUFFERS_PROCESSED, &count); count > 0; --count) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(stream_, 1, &buffer);
        alDeleteBuffers(1, &buffer);
    }
    alGetSourcei(stream_, AL_BUFFERS_QUEUED, &count);
    return static_cast<size_t>(count);
}

void Speakers::feed_stream(std::span<const i16> stereo) {
    if (!is_open()) return;
    stream_backlog();  // A stream that ran dry would start again with its old pieces.
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_STEREO16, stereo.data(), static_cast<ALsizei>(stereo.size_bytes()), kRate);
    alSourceQueueBuffers(stream_, 1, &buffer);
    ALint state = 0;
    alGetSourcei(stream_, AL_SOURCE_STATE, &state);
    if (state != AL_PLAYING) alSourcePlay(stream_);
}

void Speakers::clear_stream() {
    if (!is_open()) return;
    alSourceStop(stream_);
    stream_backlog();
}

void Speakers::set_stream_gain(float gain) const {
    if (is_open()) alSourcef(stream_, AL_GAIN, gain);
}

}  // namespace rc::view
