#include "formats/assets/sound.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

constexpr size_t kMostTones = 10;
constexpr size_t kMostHarmonics = 10;
constexpr size_t kMostRoots = 4;
constexpr auto points = list(uint8, every(uint16));
constexpr auto envelope = fields(uint8, int32, int32, points);

/// An optional part starts with its wave, so a zero byte stands for its absence.
bool starts_part(Io& io, const Envelope* first) {
    const bool is_there = io.reading() ? io.in->peek() != 0 : first != nullptr;
    if (!io.reading() && is_there && first->wave == 0) fail("a tone's pitch and its modulators need a wave");
    if (!is_there) marker(io, 0);
    return is_there;
}

void modulator(Io& io, Tone::Pair& pair) {
    if (present(io, pair, starts_part(io, pair ? pair->data() : nullptr))) every(envelope)(io, *pair);
}

void harmonics(Io& io, std::vector<Tone::Harmonic>& all) {
    const auto has_next = [&](Io& inner) { return all.size() < kMostHarmonics && inner.in->peek() != 0; };
    repeat(has_next, fields(smart, signed_smart, smart))(io, all);
    if (all.size() > kMostHarmonics || std::ranges::count(all, 0, &Tone::Harmonic::volume) != 0) {
        fail("a tone has up to {} harmonics, each with a volume", kMostHarmonics);
    }
    if (all.size() < kMostHarmonics) marker(io, 0);
}

void filter(Io& io, Filter& one) {
    size_t counts = one.zeros.size() << 4 | one.poles.size();
    uint8(io, counts);
    if (counts == 0) return;
    size_to(io, static_cast<i64>(counts >> 4), one.zeros);
    size_to(io, static_cast<i64>(counts & 15), one.poles);
    if (std::max(one.zeros.size(), one.poles.size()) > kMostRoots) fail("a filter has up to four zeros and four poles");
    each(every(uint16), uint8)(io, one.attenuation, one.moving);
    for (auto* roots : {&one.zeros, &one.poles}) {
        for (Filter::Root& root : *roots) every(uint16)(io, root.from);
    }
    for (auto* roots : {&one.zeros, &one.poles}) {
        int bit = roots == &one.zeros ? 0 : 4;
        for (Filter::Root& root : *roots) {
            (one.moving >> bit++ & 1) != 0 ? every(uint16)(io, root.to) : constant(root.from)(io, root.to);
        }
    }
    if (one.moving != 0 || one.attenuation[0] != one.attenuation[1]) points(io, one.sweep);
}

}  // namespace

void transfer(Io& io, Sound& sound) {
    if (sound.tones.size() > kMostTones) fail("a sound has up to {} tones", kMostTones);
    for (size_t slot = 0; slot < kMostTones; ++slot) {
        if (!starts_part(io, slot < sound.tones.size() ? &sound.tones[slot].pitch : nullptr)) continue;
        Tone& tone = io.reading() ? sound.tones.emplace_back() : sound.tones[slot];
        fields(envelope, envelope, modulator, modulator, modulator, harmonics, smart, smart, uint16, uint16, filter)(
            io, tone);
    }
    each(uint16, uint16)(io, sound.loop_start, sound.loop_end);
}

i32 Sound::length() const {
    i32 end = 0;
    for (const Tone& tone : tones) end = std::max(end, tone.start + tone.length);
    return end;
}

void summarise(JsonWriter& out, const Sound& sound) {
    out.field("tones", sound.tones.size());
    out.field("milliseconds", sound.length());
    out.field("loop_start", sound.loop_start);
    out.field("loop_end", sound.loop_end);
}

template Codec make_codec<Sound>();

}  // namespace rc
