#include "libs/base/function_ref.hpp"
#include "libs/base/random.hpp"
#include "libs/base/row_index.hpp"
#include "libs/base/tagged.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

TEST(Bytes, EveryNumberFormatReadsBackAtItsEdges) {
    ByteWriter out;
    for (const int value : {0, 127, 128, 32767}) out.write_smart(value);
    for (const int value : {-16384, -65, -64, 63, 64, 16383}) out.write_signed_smart(value);
    for (const int value : {32767, 32768, INT32_MAX}) out.write_big_smart(value);
    out.write_varint(UINT64_MAX);
    ByteReader in(out.bytes());
    for (const int value : {0, 127, 128, 32767}) EXPECT_EQ(in.read_smart(), value);
    for (const int value : {-16384, -65, -64, 63, 64, 16383}) EXPECT_EQ(in.read_signed_smart(), value);
    for (const int value : {32767, 32768, INT32_MAX}) EXPECT_EQ(in.read_big_smart(), value);
    EXPECT_EQ(in.read_varint(), UINT64_MAX);
    EXPECT_TRUE(in.done());
}

TEST(Bytes, AValueThatDoesNotFitIsRefused) {
    ByteWriter out;
    EXPECT_ERROR(out.write_u8(256), "0 to 255");
    EXPECT_ERROR(out.write_u16(-1), "0 to 65535");
    EXPECT_ERROR(out.write_signed(1, 128), "-128 to 127");
    EXPECT_EQ(out.size(), 0u);
}

TEST(Bytes, ErrorsGiveTheOffsetFromTheStartEvenInAPart) {
    const Bytes bytes = {1, 2, 3, 4, 5};
    ByteReader in(bytes);
    EXPECT_ERROR(in.take_last(3).read_i32(), "offset 2: the data ends early: 4 bytes are needed, 3 are left");
    EXPECT_ERROR(in.checked_count(1000000), "1000000 entries are declared");
    EXPECT_ERROR(in.read_terminated(), "has no end");
    EXPECT_ERROR(in.expect_done(), "2 bytes are left over");
}

struct Older {
    i32 number = 7;
    std::vector<std::string> words;

    RC_FIELDS(Older, number, words);
};

struct Newer {
    i32 number = 7;
    std::vector<std::string> words;
    i16 added = -1;

    RC_FIELDS(Newer, number, words, added);
};

TEST(Tagged, AnAddedFieldChangesNoByteUntilItIsUsed) {
    const Bytes stored = to_tagged(Older{-3, {"a"}});
    EXPECT_THAT(stored, ElementsAre(1, 5, 2, 1, 1, 'a', 0));
    EXPECT_EQ(to_tagged(Newer{-3, {"a"}}), stored);
    EXPECT_EQ(from_tagged<Newer>(stored), (Newer{-3, {"a"}, -1}));
    EXPECT_ERROR(from_tagged<Older>(to_tagged(Newer{.added = 2})), "field 3 is unknown");
}

TEST(Tagged, EveryTruncationIsAnError) {
    const Bytes stored = to_tagged(Newer{300, {"one", "two"}, 9});
    for (size_t size = 0; size < stored.size(); ++size)
        EXPECT_ERROR(from_tagged<Newer>(ByteSpan(stored).first(size)), "offset");
}

TEST(Random, SeedZeroGivesSplitMix64sPublishedNumbers) {
    Random random;
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFu);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4u);
}

TEST(Tagged, ListsThatWouldTakeTooMuchMemoryAreRefused) {
    using Large = std::array<i64, 1 << 17>;
    ByteWriter out;
    out.write_varint(2000);
    out.write_bytes(Bytes(2000));
    EXPECT_ERROR(from_tagged<std::vector<Large>>(out.bytes()), "its lists would take more than 1024 MiB");
}

int doubled(int value) {
    return 2 * value;
}

TEST(FunctionRef, CallsALambdaAFunctionOrAPointerToOne) {
    const auto with_five = [](FunctionRef<int(int)> function) { return function(5); };
    const int added = 3;
    EXPECT_EQ(with_five([&](int value) { return value + added; }), 8);
    EXPECT_EQ(with_five(doubled), 10);
    EXPECT_EQ(with_five(&doubled), 10);
}

TEST(RowIndex, FindsWhatALookAtEveryRowFinds) {
    Random random{1};
    for (const int spread : {0, 3, 1000, INT32_MAX / 4}) {
        std::vector<i32> table(static_cast<size_t>(random.between(1, 300)));
        for (i32& key : table) key = random.between(-spread, spread);
        std::ranges::sort(table);
        const RowIndex index(table, std::identity());
        for (int i = 0; i < 500; ++i) {
            const i64 first =
                i % 2 == 0 ? table[random.next() % table.size()] : random.between(-spread - 2, spread + 2);
            const i64 last = first + (i % 3 == 0 ? 0 : random.between(0, spread / 8));
            std::vector<i32> expected = table;
            std::erase_if(expected, [&](i32 key) { return key < first || key > last; });
            EXPECT_TRUE(std::ranges::equal(index.between(table, std::identity(), first, last), expected));
        }
    }
}

TEST(RowIndex, ACopyDoesNotMindThatItsTableHasChanged) {
    std::vector<i32> table{10, 20, 30};
    const RowIndex index(table, std::identity());
    table = {1, 2, 3, 4, 5, 20};
    EXPECT_EQ(RowIndex(index).between(table, std::identity(), 3, 20).size(), 4);
}

TEST(RowIndex, StaysWithinATableThatIsEmptyOrOutOfOrder) {
    for (const std::vector<i32>& table : {std::vector<i32>(), {5, INT32_MAX, INT32_MIN, 6}, {9, 100, 2}})
        EXPECT_LE(RowIndex(table, std::identity()).between(table, std::identity(), 7, 7).size(), table.size());
}

}  // namespace
}  // namespace rc::test
