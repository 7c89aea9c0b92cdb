#include <cstring>

#include "formats/audit/validate_pack.hpp"
#include "formats/compile/compile_pack.hpp"
#include "formats/rules/activities.hpp"
#include "libs/codec/checksum.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

constexpr std::string_view kRoom = R"({"box": [70, 70, 75, 75], "underlay": "@grass", "walls": "@wall"})";

Bytes small_pack_bytes(int threads = 1) {
    const TempFolder folder;
    PackOptions options;
    options.regions.add("1,1");
    compile_pack(*source_of(small_world(kRoom)), options, Jobs(threads), folder / "p");
    return read_file(folder / "p");
}

/// The failed checks, or the error of opening.
std::string problems_of(const Bytes& bytes) {
    FileReport report;
    const std::string error = error_of([&] { validate_pack(Pack(PackFile("pack", bytes)), Jobs(1), report); });
    std::string problems = error == "no error" ? "" : error;
    for (const Check& check : report.checks) {
        if (check.outcome == Outcome::failed) problems += fmt::format("{}: {}\n", check.name, check.detail);
    }
    return problems;
}

/// A pack with right checksums, in which `change` has had its way with one section. An emptied chunk is left out.
Bytes repacked(Section changed, const std::function<void(Bytes&)>& change) {
    const Bytes original = small_pack_bytes();
    const PackFile file("pack", original);
    const TempFolder folder;
    PackWriter writer(folder / "p");
    for (const SectionEntry& section : file.sections()) {
        for (const ChunkEntry& chunk : file.chunks(section.section)) {
            Bytes bytes = file.read(section.section, chunk);
            if (section.section == changed) change(bytes);
            if (!bytes.empty()) writer.add({section.section, chunk.id, bytes, chunk.storage});
        }
    }
    writer.commit();
    return read_file(folder / "p");
}

TEST(Pack, EqualInputsGiveEqualBytesOnAnyThreadCount) {
    EXPECT_EQ(small_pack_bytes(1), small_pack_bytes(5));
}

TEST(Pack, EveryChangedByteAndEveryTruncationIsFound) {
    const Bytes good = small_pack_bytes();
    ASSERT_EQ(problems_of(good), "");
    for (size_t at = 0; at < good.size(); ++at) {
        if (!is_among_cases(at)) continue;
        Bytes bad = good;
        bad[at] ^= 1 << at % 8;
        ASSERT_NE(problems_of(bad), "") << "at " << at;
        bad.resize(at);
        ASSERT_NE(problems_of(bad), "") << "cut at " << at;
    }
}

TEST(Pack, ANewerVersionIsToldFromDamage) {
    Bytes bytes = small_pack_bytes();
    bytes[8] = 2;
    EXPECT_THAT(problems_of(bytes), HasSubstr("the pack is damaged: the header"));
    const u64 checksum = hash64(ByteSpan(bytes).first(40));
    std::memcpy(&bytes[40], &checksum, sizeof checksum);
    EXPECT_THAT(problems_of(bytes), HasSubstr("format version 2, but this rc-tools reads up to version 1; upgrade"));
}

TEST(Pack, DamageIsFoundWhenThatPartIsFirstUsed) {
    Bytes bytes = small_pack_bytes();
    bytes[PackFile("pack", bytes).chunks(Section::terrain).front().offset] ^= 1;
    const Pack pack(PackFile("pack", bytes));
    EXPECT_EQ(pack.collision().flags({70, 72, 0}), kWallWest | for_projectiles(kWallWest));
    EXPECT_ERROR(pack.square(SquareId::at(1, 1)), "pack: the pack is damaged: chunk 257 of terrain");
}

TEST(Validation, AWallWithOneSideFailsEvenWithRightChecksums) {
    const auto drop_east_walls = [](Bytes& entries) {
        std::memset(&entries[4 + 4 * std::countr_zero(u32{kWallEast})], 0, 4);
    };
    const std::string problems = problems_of(repacked(Section::collision_squares, drop_east_walls));
    EXPECT_THAT(problems,
                HasSubstr("walls: square 1,1: tile 70,70,0 has wall_west, but tile 69,70,0 lacks its other side"));
    EXPECT_THAT(
        problems,
        HasSubstr("squares: square 1,1: tile 69,70,0 has the flags 0x1000, but its terrain and locs give 0x1008"));
}

TEST(Validation, LandsThatDoNotFollowFromTheCollisionFailAndMissingOnesAreWorkedOut) {
    EXPECT_THAT(problems_of(repacked(Section::lands, [](Bytes& lands) { lands[lands.size() - 4] ^= 1; })),
                HasSubstr("lands: they do not follow from the collision"));
    EXPECT_THAT(problems_of(repacked(Section::lands, [](Bytes& lands) { lands.resize(lands.size() - 4); })),
                HasSubstr("chunk 0 of lands: it does not fit the squares"));
    EXPECT_EQ(problems_of(repacked(Section::lands, [](Bytes& lands) { lands.clear(); })), "");
}

TEST(Validation, AListThatDoesNotDecodeIsAFailedCheckAndEndsNothing) {
    for (const Section section : {Section::npc_spawns, Section::gaps}) {
        const Bytes bytes = repacked(section, [](Bytes& list) { list = {1}; });
        FileReport report;
        validate_pack(Pack(PackFile("pack", bytes)), Jobs(1), report);
        EXPECT_FALSE(Report{{report}}.passed());
    }
}

TEST(Pack, CodeThatLeadsOutsideItsTablesIsRefused) {
    const auto link_with = [](Opcode opcode, i32 operand, i32 address = 0) {
        Content content;
        content.code = {Operation(), Operation{opcode, 0, operand}, Operation(), Operation()};
        content.routines.push_back({.name = "own", .address = address});
        content.link();
    };
    for (const i32 operand : {-1, 255, 100'000}) {
        EXPECT_ERROR(link_with(Opcode::primitive, operand), "an instruction is unknown");
        EXPECT_ERROR(link_with(Opcode::routine, operand), "that the code lacks");
        EXPECT_ERROR(link_with(Opcode::schedule, operand), "that the code lacks");
        EXPECT_ERROR(link_with(Opcode::push, 0, operand), "the routine own starts outside the code");
    }
    EXPECT_ERROR(link_with(Opcode::schedule, 2), "that the code lacks");
    EXPECT_ERROR(link_with(Opcode::schedule, 1), "no error");
}

TEST(Pack, LocsAndItemsThatAreOutOfRangeAreRefused) {
    Content content;
    const Tile tile(70, 70, 0);
    for (const PlacedLoc loc : {PlacedLoc{tile, LocId(1), Shape::wall, 4}, PlacedLoc{tile, LocId(1), Shape{23}},
                                PlacedLoc{Tile(70, 70, 4), LocId(1)}}) {
        Activities tables;
        tables.locs.push_back(loc);
        EXPECT_ERROR(tables.check(content), "is out of range");
    }
    Activities tables;
    tables.resources.emplace_back().loc.ids.emplace_back(7);
    EXPECT_ERROR(tables.check(content), "it has an unknown loc");

    content.items.push_back({.id = ItemId(1), .type = WeaponTypeId(9)});
    EXPECT_ERROR(content.link(), "item 1 has an unknown weapon type");
    content.items.front().type = {};
    content.item_spawns.push_back({ItemId(1), 1, Tile(70, 70, 4)});
    EXPECT_ERROR(content.link(), "the item spawn at");
}

TEST(Validation, BrokenReferencesFailEvenWithRightChecksums) {
    const auto drop = [](Bytes& bytes) { bytes.clear(); };
    EXPECT_THAT(problems_of(repacked(section_of(Kind::underlay), drop)),
                HasSubstr("underlay 0 is needed, but is neither in the pack nor among its gaps"));
    EXPECT_THAT(problems_of(repacked(Section::terrain, drop)), HasSubstr("it has collision, but no terrain"));
    EXPECT_THAT(problems_of(repacked(Section::collision_squares, [](Bytes& entries) { entries[7] = 1; })),
                HasSubstr("a plane that is not there"));
}

}  // namespace
}  // namespace rc::test
