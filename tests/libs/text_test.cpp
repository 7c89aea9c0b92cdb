#include <numeric>

#include "libs/text/cp1252.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

TEST(Text, Cp1252BecomesUtf8AndBackWithoutLoss) {
    EXPECT_EQ(from_cp1252(Bytes{0x84}), "\u201E");
    Bytes all(256);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(to_cp1252(from_cp1252(all)), all);
    EXPECT_EQ(to_cp1252("e\u0301"), Bytes{0xE9});
    EXPECT_ERROR(to_cp1252("\u03A9"), "U+03A9");
}

TEST(Text, AMarkAndLineEndsMakeNoDifferenceAndAnotherEncodingIsRefused) {
    EXPECT_EQ(decode_text(bytes_of("\uFEFFcafé\r\nb\rc\n")), "café\nb\nc\n");
    EXPECT_ERROR(decode_text(bytes_of("a\ncaf\xE9\n")), "line 2 is not UTF-8 text; save the file as UTF-8");
    for (int i = 0; i < 8; ++i)
        EXPECT_ERROR(decode_text(widened("cafe\n", i < 4 ? 2 : 4, i % 2 == 1, i % 4 < 2)), "line 1 is not UTF-8");
}

TEST(Text, NamesAreComparedWithoutCaseAndWithTheirAccentsJoined) {
    EXPECT_EQ(folded(" CAFE\u0301\u00A0\u017D\u2019s "), "café ž's");
    EXPECT_EQ(lower_case("É\xFFŽ"), "é\xFFž");
}

TEST(Text, TypographyBecomesPlain) {
    EXPECT_EQ(plain_typography("\u201CCook\u2019s\u201D\u00A0\u22121\u200B\t"), "\"Cook's\" -1 ");
}

TEST(Text, ControlCodesAndInvalidBytesCannotReachATerminal) {
    EXPECT_EQ(printable("a\x1B[2J\xFFé\n"), "a\\u001b[2J\\xffé\n");
    std::string right_to_left;
    append_character(right_to_left, 0x202E);
    EXPECT_EQ(printable(right_to_left), "\\u202e");
}

TEST(Text, NearMatchesAreSlipsAndParts) {
    const std::vector<std::string_view> names = {"Guard", "Guard dog", "Goblin", "Lobster"};
    EXPECT_THAT(near_matches("gaurd", names), ElementsAre("Guard"));
    EXPECT_THAT(near_matches("guar", names), ElementsAre("Guard", "Guard dog"));
    EXPECT_THAT(near_matches("dragon", names), IsEmpty());
    const std::string endless(1'000'000, 'a');
    EXPECT_THAT(near_matches(endless + 'b', std::vector<std::string_view>{endless}), IsEmpty());
}

TEST(Text, Base64FollowsRfc4648) {
    EXPECT_EQ(to_base64(bytes_of("fooba")), "Zm9vYmE=");
    EXPECT_EQ(text_of(from_base64("Zm9vYg==")), "foob");
    EXPECT_ERROR(from_base64("Zm*v"), "character 3");
}

}  // namespace
}  // namespace rc::test
