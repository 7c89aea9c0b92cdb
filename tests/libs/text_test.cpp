#include <numeric>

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
    EXPECT_ERROR(to_cp1252("\u03A9"), "U+03A9");
}

TEST(Text, EveryEncodingThatEditorsSaveGivesTheSameText) {
    const std::string latin1 = "caf\xE9\r\nb\rc\n";
    std::vector<Bytes> files = {copy_of(bytes_of(latin1)), copy_of(bytes_of("\xEF\xBB\xBF"
                                                                            "café\nb\nc\n"))};
    for (int i = 0; i < 8; ++i) files.push_back(widened(latin1, i < 4 ? 2 : 4, i % 2 == 1, i % 4 < 2));
    for (const Bytes& file : files) EXPECT_EQ(decode_text(file), "café\nb\nc\n");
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
