#include "formats/audio/envelope.hpp"

namespace rc {

std::vector<i32> trace_envelope(const EnvelopePoints& points, size_t count) {
    constexpr i64 kUnit = 1 << 15;
    std::vector<i32> levels(count);
    size_t at = 0;
    i64 slope = 0;
    // Each stretch takes at least one sample, and the last point holds to the end.
    for (size_t point = 0; at < count && !points.empty(); point = std::min(point + 1, points.size() - 1)) {
        const auto [time, target] = points[std::min(point + 1, points.size() - 1)];
        const size_t end = static_cast<size_t>(time) * count >> 16;
        i64 level = points[point][1] * kUnit;
        if (end > at) slope = (target * kUnit - level) / static_cast<i64>(end - at);
        do {
            levels[at++] = static_cast<i32>(level / kUnit);
            level += slope;
        } while (at < end);
    }
    return levels;
}

}  // namespace rc
