#include "formats/assets/vorbis.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

/// Its size is a sum of bytes, of which all but the last are 255.
void packet(Io& io, Blob& one) {
    size_t size = 0;
    for (size_t part = 255; part == 255; size += part) {
        if (!io.reading()) part = std::min<size_t>(one.bytes.size() - size, 255);
        uint8(io, part);
    }
    blob(io, one, size);
}

}  // namespace

void transfer(Io& io, VorbisSetup& setup) {
    fields(uint8, rest)(io, setup);
    if (text_of(setup.header.bytes).find("BCV") != 1) fail("offset 2: expected the start of a Vorbis codebook");
}

void transfer(Io& io, VorbisSample& sample) {
    i32 loop_end = sample.ping_pong ? ~sample.loop_end : sample.loop_end;
    each(int32, int32, int32, int32)(io, sample.rate, sample.sample_count, sample.loop_start, loop_end);
    if (io.reading()) {
        sample.ping_pong = loop_end < 0;
        sample.loop_end = sample.ping_pong ? ~loop_end : loop_end;
    }
    list(int32, packet)(io, sample.packets);
}

void summarise(JsonWriter& out, const VorbisSample& sample) {
    out.field("rate", sample.rate);
    out.field("sample_count", sample.sample_count);
    out.field("loop_start", sample.loop_start);
    out.field("loop_end", sample.loop_end);
    out.field("ping_pong", sample.ping_pong);
    out.field("packets", sample.packets.size());
}

template Codec make_codec<VorbisSetup>();
template Codec make_codec<VorbisSample>();

}  // namespace rc
