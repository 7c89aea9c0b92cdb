// The members of Speakers that need extensions of OpenAL Soft.

#define AL_ALEXT_PROTOTYPES
#include <utility>

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>
#include <fcntl.h>
#include <unistd.h>

#include "view/audio/speakers.hpp"

namespace rc::view {
namespace {

/// Sound libraries write a page of complaints when there is no device, which is no error here.
ALCdevice* open_device_quietly() {
    const int saved = dup(STDERR_FILENO);
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (saved >= 0 && nowhere >= 0) dup2(nowhere, STDERR_FILENO);
    ALCdevice* device = alcOpenDevice(nullptr);
    if (saved >= 0) dup2(saved, STDERR_FILENO);
    for (const int descriptor : {saved, nowhere}) {
        if (descriptor >= 0) close(descriptor);
    }
    return device;
}

}  // namespace

bool Speakers::open(Output output) {
    ALCdevice* device = output == Output::offline ? alcLoopbackOpenDeviceSOFT(nullptr) : open_device_quietly();
    if (device == nullptr) return false;
    const std::array<ALCint, 7> format = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT, ALC_FREQUENCY, kRate, 0};
    ALCcontext* context = alcCreateContext(device, output == Output::offline ? format.data() : nullptr);
    if (context == nullptr) {
        alcCloseDevice(device);
        return false;
    }
    device_ = device;
    context_ = context;
    return true;
}

void Speakers::add_effects() {
    alSourcei(stream_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    // A stone cave: long, and a little dull.
    alGenEffects(1, &reverb_);
    alEffecti(reverb_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alEffectf(reverb_, AL_REVERB_DECAY_TIME, 2.6F);
    alEffectf(reverb_, AL_REVERB_GAINHF, 0.6F);
    alEffectf(reverb_, AL_REVERB_REFLECTIONS_GAIN, 0.5F);
    alGenAuxiliaryEffectSlots(1, &reverb_slot_);
}

void Speakers::send_to_effects(u32 source) const {
    alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(reverb_slot_), 0, AL_FILTER_NULL);
}

void Speakers::remove_effects() {
    alDeleteAuxiliaryEffectSlots(1, &reverb_slot_);
    alDeleteEffects(1, &reverb_);
}

void Speakers::set_reverb(bool is_on) {
    if (!is_open() || std::exchange(is_reverb_on_, is_on) == is_on) return;
    alAuxiliaryEffectSloti(reverb_slot_, AL_EFFECTSLOT_EFFECT, is_on ? static_cast<ALint>(reverb_) : AL_EFFECT_NULL);
}

std::vector<i16> Speakers::render(size_t frames) {
    std::vector<i16> stereo(frames * 2);
    if (is_open()) alcRenderSamplesSOFT(static_cast<ALCdevice*>(device_), stereo.data(), static_cast<ALCsizei>(frames));
    return stereo;
}

}  // namespace rc::view
