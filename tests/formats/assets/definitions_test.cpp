#include <set>

#include "formats/assets/item.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/seq.hpp"
#include "libs/base/random.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

std::string json_of(const KindInfo& kind, ByteSpan bytes, Build build) {
    ByteReader in(bytes);
    Io io{.in = &in, .build = build};
    JsonWriter out;
    out.object([&] { kind.codec.write_json(io, out, true); });
    return out.take();
}

/// A valid record of one opcode with random values, or nothing if this try gave none.
Bytes generate(const KindInfo& kind, int opcode, Build build, Random& random) {
    Bytes bytes = {static_cast<u8>(opcode)};
    // Small numbers make short lists and strings, 255 ends columns, and the long tail of zeros ends everything.
    for (int i = random.below(40); i >= 0; --i) {
        const int sort = random.below(10);
        bytes.push_back(static_cast<u8>(sort < 6 ? random.below(3) : sort == 6 ? 255 : random.below(127)));
        if (build.era() != Era::old_school && sort == 0) bytes.back() = '\n';
    }
    bytes.resize(bytes.size() + 64);
    // The record ends at the first terminator that the decoder meets.
    ByteReader in(bytes);
    Io io{.in = &in, .build = build};
    const std::string error = error_of([&] { kind.codec.check(io); });
    if (error.find("left over") == std::string::npos || error.starts_with("opcode")) return {};
    bytes.resize(static_cast<size_t>(*parse_integer(split(split(error, ':')[0], ' ')[1])));
    return bytes;
}

/// Gives how many generated records differ from the defaults.
int round_trip_generated(const KindInfo& kind, int opcode, Build build) {
    Random random{static_cast<u64>(opcode * 1000 + build)};
    const std::string defaults = json_of(kind, Bytes{0}, build);
    int telling = 0;
    for (int tries = 0; tries < 400 && telling < 4; ++tries) {
        const Bytes bytes = generate(kind, opcode, build, random);
        if (bytes.empty()) continue;
        const std::string values = json_of(kind, bytes, build);
        std::string again;
        const std::string error = error_of(
            [&] { again = json_of(kind, kind.codec.encode_json(JsonDocument(values).root(), build, 0), build); });
        EXPECT_EQ(again, values) << to_hex(bytes) << ": " << error;
        for (size_t size = 0; size < bytes.size(); ++size)
            EXPECT_THROW(json_of(kind, ByteSpan(bytes).first(size), build), Error);
        telling += values != defaults ? 1 : 0;
    }
    return telling;
}

TEST(Definitions, GeneratedRecordsOfEveryOpcodeAndBuildSurviveJsonAndEncoding) {
    u64 entry = 0;
    for (const KindInfo& kind : all_kinds()) {
        if (kind.codec.table == nullptr) continue;
        // The encoder treats all builds between two of these alike.
        std::set<Build> edges = {kRevision317, 1, kNewestBuild};
        for (const auto& [opcode, builds] : kind.codec.table().opcodes()) {
            for (const int edge : {builds.first - 1, +builds.first, +builds.last, builds.last + 1})
                edges.insert(std::clamp<int>(edge, 1, kNewestBuild));
        }
        for (const auto& [opcode, builds] : kind.codec.table().opcodes()) {
            for (const Build build : edges) {
                if (!is_among_cases(entry++)) continue;
                SCOPED_TRACE(fmt::format("{}, opcode {}, build {}", kind.name, opcode, build));
                EXPECT_TRUE(!builds.contains(build) || round_trip_generated(kind, opcode, build) > 0);
            }
        }
    }
}

TEST(Definitions, KindsAreListedInTheOrderOfTheirNumbers) {
    for (size_t i = 0; i < all_kinds().size(); ++i) EXPECT_EQ(all_kinds()[i].kind, static_cast<Kind>(i));
}

TEST(Definitions, AnUnknownOpcodeOrALeftOverByteNamesItsPlace) {
    EXPECT_ERROR(decode<Loc>(Bytes{14, 2, 200, 0}, 1), "opcode 200: offset 2: the opcode is unknown");
    EXPECT_ERROR(decode<Loc>(Bytes{14, 2, 65, 1}, 1), "opcode 65: offset 3: the data ends early");
    EXPECT_ERROR(decode<Loc>(Bytes{0, 7}, 1), "offset 1: 1 bytes are left over");
}

TEST(Definitions, AnAccentApartFromItsLetterIsStoredWithIt) {
    const auto item_with = [](const std::string& text) {
        Item item{.name = text};
        item.inventory_options[0] = text;
        item.params.push_back({1, ValueType::text, text});
        return item;
    };
    EXPECT_EQ(encode(item_with("Cafe\u0301"), 237), encode(item_with("Caf\u00E9"), 237));
}

TEST(Definitions, TheBuildChoosesTheOpcodes) {
    Loc loc{.models = {ModelId(5)}, .shapes = {22}, .sound = SoundId(3), .sound_range = 4};
    EXPECT_EQ(to_hex(encode(loc, 219)),
              "0101000516"
              "4e000304"
              "00");
    EXPECT_EQ(to_hex(encode(loc, 237)),
              "06010000000516"
              "4e00030400"
              "00");
    loc.sound_retain = 1;
    EXPECT_ERROR(encode(loc, 219), "sound_retain: build 219 has no way to store this value");
    EXPECT_ERROR(encode(Loc{.size_x = 300}, 237), "size_x: 300 is outside");
}

TEST(Definitions, OpcodesThatChangedTheirMeaningFollowTheBuild) {
    EXPECT_TRUE(decode<Npc>(Bytes{111, 0}, 219).follower);
    EXPECT_TRUE(decode<Npc>(Bytes{111, 0}, 233).always_below);
    EXPECT_EQ(decode<Npc>(Bytes{102, 0, 2, 0}, 209).head_icon, 2);
    EXPECT_THAT(decode<Npc>(Bytes{102, 4, 1, 184, 3, 0}, 210).head_icons, ElementsAre(HeadIcon{2, SpriteId(440), 2}));
    EXPECT_EQ(decode<Seq>(Bytes{14, 0, 1, 0, 2, 0}, 225).curves, CurvesId(0x10002));
    EXPECT_EQ(decode<Seq>(Bytes{13, 0, 1, 0, 2, 0}, 226).curves, CurvesId(0x10002));
    EXPECT_THAT(decode<Seq>(Bytes{14, 0, 1, 0, 9, 0, 7, 50, 1, 4, 2, 0}, 226).sounds,
                ElementsAre(SeqSound{9, SoundId(7), 50, 1, 4, 2}));
}

TEST(Definitions, AnOverflowedCountOfSoundsIsAccepted) {
    const Seq seq{
        .sounds = {{.frame = 2, .sound = SoundId(9), .loops = 1}, {.frame = 259, .sound = SoundId(8), .loops = 1}}};
    for (const Build build : {1, 220}) {
        const Bytes bytes = encode(seq, build);
        EXPECT_EQ(bytes[1], 260 - 256);
        EXPECT_EQ(decode<Seq>(bytes, build), seq);
    }
}

TEST(Definitions, NamesAreCp1252) {
    EXPECT_EQ(decode<Item>(Bytes{2, 0x84, 'a', 0, 0}, 1).name, "\u201Ea");
}

}  // namespace
}  // namespace rc::test
