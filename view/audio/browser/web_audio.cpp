// In place of openal_soft.cpp and song_stream.cpp. A browser's OpenAL has no effects, and it has no FluidSynth.

#include <AL/alc.h>

#include "view/audio/song_stream.hpp"
#include "view/audio/speakers.hpp"

namespace rc::view {

bool Speakers::open(Output output) {
    device_ = output == Output::device ? alcOpenDevice(nullptr) : nullptr;
    if (device_ != nullptr) context_ = alcCreateContext(static_cast<ALCdevice*>(device_), nullptr);
    return is_open();
}

void Speakers::add_effects() {}
void Speakers::send_to_effects(u32 /*source*/) const {}
void Speakers::remove_effects() {}
void Speakers::set_reverb(bool is_on) {
    is_reverb_on_ = is_on;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition keeps them.
SongStream::SongStream(Song /*song*/, std::optional<Path> /*soundfont*/)
    : is_done_(true), error_("Songs do not play in a browser.") {}
SongStream::~SongStream() = default;
std::vector<i16> SongStream::take() {
    return {};
}
bool SongStream::has_ended() const {
    return is_done_;
}
std::string SongStream::error() const {
    return error_;
}

}  // namespace rc::view
