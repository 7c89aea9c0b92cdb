#include "formats/assets/library.hpp"
#include "formats/assets/midi_file.hpp"
#include "formats/audio/song_renderer.hpp"
#include "formats/audio/synthesiser.hpp"
#include "formats/interchange/wav.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

/// Middle C for one beat, at 60 beats a minute, after a beat's rest.
Song one_note() {
    return {480,
            {{{0, MidiEvent::kTempo, {0x0F, 0x42, 0x40}},
              {480, 0x90, {60, 100}},
              {480, 0x90, {60, 0}},
              {0, MidiEvent::kEndOfTrack}}}};
}

TEST(RealAudio, EverySoundEqualsTheClients) {
    NEEDS_SHARED_DATA();
    const auto sounds = json_lines(shared("osrs-1/client/sounds.jsonl"));
    ASSERT_EQ(sounds.size(), 3827u);
    for (const JsonDocument& line : sounds) {
        const auto samples = synthesise(load<Sound>(real_cache(), line.root().get("sound", 0)));
        EXPECT_EQ(crc32_of(memory_of(samples)), line.root().at("crc32").integer()) << line.root().text();
    }
}

TEST(RealAudio, EverySongIsTheStandardFormOfTheClients) {
    NEEDS_SHARED_DATA();
    const auto songs = json_lines(shared("osrs-1/client/songs.jsonl"));
    ASSERT_EQ(songs.size(), 796u);
    for (const JsonDocument& line : songs) {
        const Kind kind = line.root().at("kind").string() == "song" ? Kind::song : Kind::jingle;
        EXPECT_EQ(crc32_of(encode_midi(load<Song>(real_cache(), line.root().get("id", 0), kind))),
                  line.root().at("standard_crc32").integer());
    }
}

TEST(Audio, ASquareWaveHasItsFrequency) {
    const Tone tone{
        .pitch = {1, 441, 441}, .volume = {.points = {{0, 65535}, {65535, 65535}}}, .harmonics = {{}}, .length = 1000};
    const auto samples = synthesise({{tone}});
    ASSERT_EQ(samples.size(), 22050u);
    int rises = 0;
    for (size_t i = 1; i < samples.size(); ++i) rises += samples[i - 1] < 0 && samples[i] > 0 ? 1 : 0;
    EXPECT_NEAR(rises, 441, 1);
}

TEST(Audio, FilesHaveTheirStandardBytes) {
    EXPECT_EQ(to_hex(encode_midi(one_note())),
              "4d546864000000060000000101e04d54726b0000001400ff51030f42408360903c6483603c0000ff2f00");
    EXPECT_EQ(to_hex(encode_wav(std::vector<i8>{-128, 0, 127}, 22050)),
              "524946462800000057415645666d74201000000001000100225600002256000001000800646174610300000000"
              "80ff00");
}

TEST(Audio, ARenderedNoteSoundsAtItsTime) {
    if (error_of([] { default_soundfont(); }) != "no error") GTEST_SKIP() << "there is no SoundFont";
    const auto samples = render_song(one_note(), default_soundfont());
    ASSERT_EQ(samples.size(), size_t{4} * 2 * kSongRate);
    const auto loudest = [&](size_t second) {
        return std::ranges::max(std::span(samples).subspan(second * 2 * kSongRate, size_t{2} * kSongRate));
    };
    EXPECT_LT(loudest(0), 5);
    EXPECT_GT(loudest(1), 200);
    EXPECT_ERROR(render_song(one_note(), in_source("LICENSE")), "is no SoundFont");
}

}  // namespace
}  // namespace rc::test
