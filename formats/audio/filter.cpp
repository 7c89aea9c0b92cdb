#include "formats/audio/filter.hpp"

namespace rc {
namespace {

// The game works in single precision, and the order of its operations shows in the samples.

/// Samples between two updates of the taps.
constexpr size_t kStretch = 128;

float between(i32 from, i32 to, float share) {
    return static_cast<float>(to - from) * share + static_cast<float>(from);
}

float power(double base, float exponent) {
    return static_cast<float>(std::pow(base, static_cast<double>(exponent)));
}

/// The polynomial with these pairs of conjugate roots, times `gain`, in 65,536ths. The constant term comes first.
std::vector<i32> taps_of(std::span<const Filter::Root> roots, float sweep, float gain) {
    std::vector<float> terms = {1};
    for (const Filter::Root& root : roots) {
        const float decibels = between(root.from[1], root.to[1], sweep) * (100.0F / 65536);
        const float radius = 1 - power(10, -decibels / 20);
        const float hertz = power(2, between(root.from[0], root.to[0], sweep) / 8192) * 32.703197F;
        const float linear =
            radius * -2 * static_cast<float>(std::cos(static_cast<double>(hertz * 3.1415927F / 11025)));
        const float square = radius * radius;
        terms.resize(terms.size() + 2);
        for (size_t i = terms.size() - 1; i > 0; --i)
            terms[i] += terms[i - 1] * linear + (i > 1 ? terms[i - 2] * square : 0);
    }
    std::vector<i32> taps;
    taps.reserve(terms.size());
    for (const float term : terms) taps.push_back(saturated(term * gain * 65536));
    return taps;
}

}  // namespace

void apply_filter(std::vector<i32>& samples, const Filter& filter) {
    const size_t count = samples.size();
    const size_t lead = filter.zeros.size() * 2;
    const size_t order = lead + filter.poles.size() * 2;
    if (order == 0 || count < order) return;
    const std::vector<i32> sweep = trace_envelope(filter.sweep, count + 1);
    std::vector<i32> input = samples;
    input.resize(count + lead);
    std::vector<i32> forward;
    std::vector<i32> back;
    for (size_t at = 0; at < count; ++at) {
        if (at == 0 || (at % kStretch == 0 && at < count - lead)) {
            const float share = static_cast<float>(sweep[at]) / 65536;
            const float decibels = between(filter.attenuation[0], filter.attenuation[1], share) * (100.0F / 32768);
            forward = taps_of(filter.zeros, share, power(0.1, decibels / 20));
            back = taps_of(filter.poles, share, 1);
        }
        i64 sum = 0;
        for (size_t i = 0; i < forward.size(); ++i) sum += i64{input[at + lead - i]} * forward[i] >> 16;
        for (size_t i = 1; i < back.size() && i <= at; ++i) sum -= i64{samples[at - i]} * back[i] >> 16;
        samples[at] = wrapped(sum);
    }
}

}  // namespace rc
