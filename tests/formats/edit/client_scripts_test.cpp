#include <algorithm>

#include "formats/assets/script_data.hpp"
#include "formats/edit/patch/patched_source.hpp"
#include "formats/edit/record_links.hpp"
#include "formats/edit/record_names.hpp"
#include "formats/edit/scripts/listing.hpp"
#include "tests/support/data.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

Script assembled(std::string_view text) {
    return cs2::Assembler(demo_cache()).assemble(text);
}

/// The demo's cache with these as the scripts from 1 on.
std::unique_ptr<PatchedSource> with_scripts(std::initializer_list<std::string_view> listings) {
    auto source = std::make_unique<PatchedSource>(demo_cache());
    i32 id = 0;
    for (const std::string_view text : listings) source->put(Kind::script, ++id, encode(assembled(text), kTargetBuild));
    return source;
}

std::vector<std::string> uses_of(const Source& source, Kind kind, i32 id) {
    GapLog gaps;
    std::vector<std::string> lines;
    for (const RecordUse& use : find_uses(source, std::array{std::pair(kind, id)}, Jobs(), gaps))
        lines.push_back(
            fmt::format("{} {} {}", use.kind ? info_of(*use.kind).singular : "square", use.id, use.link.field));
    EXPECT_THAT(gaps.sorted(), IsEmpty());
    return lines;
}

TEST(Listings, LabelsCasesNamesAndCommentsAssemble) {
    const Script script = assembled(
        ".arguments 1\n.locals 1 // One int.\n"
        "Top:\tPUSH_INT_LOCAL 0\n  switch\n  case item.1 end\n  case –5 Top\n"
        "  push_constant_string “a // b”  // Curly quotes.\n  cc_settext 1\n  branch Top\nend: return\n");
    EXPECT_THAT(script.instructions, ElementsAre(Instruction{33, 0}, Instruction{60, 0}, Instruction{3, "a // b"},
                                                 Instruction{1112, 1}, Instruction{6, -5}, Instruction{21, 0}));
    EXPECT_THAT(script.switches, ElementsAre(ElementsAre(std::array{1, 3}, std::array{-5, -2})));
}

TEST(Listings, ASlipNamesItsLine) {
    EXPECT_ERROR(assembled("\npush_constant_itn 1"), "line 2: there is no command \"push_constant_itn\"; did you mean");
    EXPECT_ERROR(assembled("return\nbranch nowhere"), "line 2: there is no label \"nowhere\"");
    EXPECT_ERROR(assembled("a: return\na: return"), "line 2: the label a is there twice");
    EXPECT_ERROR(assembled("push_constant_int item.9999"), "line 1: there is no item 9999");
    EXPECT_ERROR(assembled("push_varbit item.1"), "line 1: item.1 is no varbit");
    EXPECT_ERROR(assembled("push_int_local 0"), "line 1: there is no local 0");
    EXPECT_ERROR(assembled("push_constant_int"), "line 1: push_constant_int takes one operand");
    EXPECT_ERROR(assembled("case 1 a"), "line 1: a case has to follow a switch");
    EXPECT_ERROR(assembled("push_constant_string \"日\""), "line 1: ");
    EXPECT_ERROR(cs2::Assembler(*source_of(small_world("", 1))).assemble("switch"), "line 1: ");
}

TEST(Listings, WhatNoCompilerWouldMakeComesBackToo) {
    const Script odd{"a\"b",
                     {1, 0, 0},
                     {},
                     {{6, 99}, {60, 1}, {60, 1}, {9999, 7}, {61, INT64_MIN}, {33, 0}, {3, "’\n"}},
                     {{}, {{1, -9}}}};
    PatchedSource source(demo_cache());
    source.put(Kind::script, 1, encode(odd, kTargetBuild));
    EXPECT_EQ(assembled(cs2::Lister(source).list(1, odd)), odd);
}

TEST(Listings, AConstantIsNamedByWhatItIsUsedAsAlsoInAnotherScript) {
    const auto source = with_scripts(
        {"push_constant_int 2\npush_constant_int 2\ngosub_with_params 2\npush_constant_int 1\nbranch_equals 0\nreturn",
         ".arguments 2\n.locals 2\npush_int_local 0\npush_int_local 1\ncc_setobject\npush_int_local "
         "0\nreturn\npush_constant_int -1\nreturn",
         "push_constant_int 2\npush_constant_int 3\npush_constant_int 4\npush_constant_string "
         "\"ii\"\ncc_setonop\nreturn"});
    const cs2::Lister lister(*source);
    EXPECT_THAT(lister.list(1, load<Script>(*source, 1)),
                HasSubstr("push_constant_int item.2\n    push_constant_int 2\n    gosub_with_params script.2\n    "
                          "push_constant_int item.1\n"));
    EXPECT_THAT(lister.list(3, load<Script>(*source, 3)),
                HasSubstr("script.2\n    push_constant_int item.3\n    push_constant_int 4\n"));
    EXPECT_THAT(uses_of(*source, Kind::item, 3), ElementsAre("script 3 instructions"));
    EXPECT_THAT(uses_of(*source, Kind::script, 2), ElementsAre("script 1 instructions", "script 3 instructions"));
}

TEST(Uses, TypedFieldsParamsEnumsAndTheMapAreSearched) {
    PatchedSource source(demo_cache());
    source.put(Kind::param, 1, encode(Param{.type = "m"}, kTargetBuild));
    source.put(Kind::param, 2, encode(Param{.type = "i"}, kTargetBuild));
    source.put(Kind::structure, 1, encode(Structure{{{1, ValueType::int32, 25}}}, kTargetBuild));
    source.put(Kind::structure, 2, encode(Structure{{{2, ValueType::int32, 25}}}, kTargetBuild));
    source.put(Kind::enumeration, 1,
               encode(Enumeration{.key_type = "i", .value_type = "m", .keys = {26}, .values = {25}}, kTargetBuild));
    EXPECT_THAT(uses_of(source, Kind::model, 25),
                ElementsAre("item 0 model", "enum 1 values", "struct 1 params.value"));
    EXPECT_THAT(uses_of(source, Kind::model, 26), ElementsAre("item 1 model", "item 17 model"));
    EXPECT_THAT(uses_of(source, Kind::underlay, 0), testing::Contains("square 257 terrain.underlays"));
    EXPECT_EQ(link_fields(Kind::component).at("slots.sprite"), Kind::sprite);
}

TEST(RealListings, EveryScriptComesBackWithItsBytes) {
    NEEDS_SHARED_DATA();
    for (const CacheSource* source : {&real_cache(), &modern_cache(237)}) {
        const cs2::Lister lister(*source);
        const cs2::Assembler assembler(*source);
        const std::vector<i32> ids = source->ids(Kind::script);
        for (const i32 id : ids) {
            const Bytes again =
                encode(assembler.assemble(lister.list(id, load<Script>(*source, id))), source->build_of(Kind::script));
            ASSERT_TRUE(std::ranges::equal(again, source->record(Kind::script, id)->bytes)) << id;
        }
        if (source == &real_cache()) continue;
        EXPECT_EQ(ids.size(), 9475u);
        EXPECT_THAT(lister.list(7347, load<Script>(*source, 7347)), HasSubstr("push_constant_int item.vial_empty\n"));
        EXPECT_EQ(song_names(*source).at(80), "Soundscape");
    }
    EXPECT_EQ(song_names(real_cache()).at(*real_cache().id_named(Kind::song, "sea shanty")), "Sea Shanty");
}

}  // namespace
}  // namespace rc::test
