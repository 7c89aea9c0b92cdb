#include "formats/assets/interfaces.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/client_script.hpp"
#include "formats/scene/icons.hpp"
#include "formats/scene/interface.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

size_t pixels_of(const Image& image, int rgb) {
    return static_cast<size_t>(std::ranges::count(image.pixels(), Rgba::of(rgb)));
}

TEST(RealIcons, EachHasTheClientsPixels) {
    NEEDS_SHARED_DATA();
    const Library library(real_cache());
    const Materials materials(library);
    size_t exact = 0;
    for (const JsonDocument& line : json_lines(shared("osrs-1/client/icons/icons.jsonl"))) {
        const JsonView icon = line.root();
        const Image theirs = decode_png(read_file(shared("osrs-1/client/icons") / icon.at("file").string()));
        const Image ours = draw_icon(materials, ItemId(icon.get("item", 0)), icon.get("count", 1)).value();
        size_t far = 0;
        for (size_t i = 0; i < ours.pixels().size(); ++i) {
            const Rgba a = ours.pixels()[i];
            const Rgba b = theirs.pixels()[i];
            far += std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)}) > 16
                       ? 1
                       : 0;
        }
        EXPECT_LE(far, 30u) << icon.text();
        exact += ours == theirs ? 1 : 0;
    }
    EXPECT_GE(exact, 150u);
}

TEST(Icons, TheCountChangesColourWithItsSize) {
    const Library library(demo_cache());
    const Materials materials(library);
    for (const auto& [count, rgb] :
         std::map<i32, int>{{99'999, 0xFFFF00}, {100'000, 0xFFFFFF}, {10'000'000, 0x00FF80}}) {
        EXPECT_GT(pixels_of(draw_icon(materials, ItemId(0), count).value(), rgb), 10u) << count;
        EXPECT_EQ(pixels_of(draw_icon(materials, ItemId(0), count, {.shows_count = false}).value(), rgb), 0u);
    }
    EXPECT_THAT(library.gaps().sorted(), IsEmpty());
}

TEST(Icons, APackWithRenderDataDrawsWhatItsCacheDoes) {
    const auto pack = demo_pack();
    const Library packed(*pack);
    const Library cached(demo_cache());
    EXPECT_TRUE(draw_icon(Materials(packed), ItemId(0), 25).value() ==
                draw_icon(Materials(cached), ItemId(0), 25).value());
}

TEST(ClientScript1, EveryOpcodeReadsTheState) {
    NEEDS_SHARED_DATA();
    const Library library(real_cache());
    GameState state;
    state.set_level(0, 60);
    state.skills[0].level = 65;
    state.varps[7] = 9375;
    state.set_varbit(real_cache(), VarbitId(299), 200);
    state.inventories[149 << 16] = {{ItemId(995), 40}, {}, {ItemId(995), 2}};
    state.run_energy = 37;
    state.weight = -4;
    state.position = {3222, 3218};
    const std::vector<std::pair<std::vector<i32>, i32>> cases = {
        {{1, 0, 0}, 65},
        {{2, 0, 0}, 60},
        {{3, 0, 0}, 273'742},
        {{4, 149, 0, 995, 0}, 42},
        {{5, 7, 0}, 9375},
        {{6, 0, 0}, 302'288},
        {{7, 7, 0}, 20},
        {{8, 0}, 22},
        {{9, 0}, 91},
        {{10, 149, 0, 995, 0}, 999'999'999},
        {{10, 149, 0, 1, 0}, 0},
        {{11, 0}, 37},
        {{12, 0}, -4},
        {{13, 7, 4, 0}, 1},
        {{13, 7, 5, 0}, 0},
        {{14, 299, 0}, 200},
        {{18, 15, 19, 0}, 4},
        {{20, 7, 20, 3, 17, 20, 5, 16, 20, 4, 16, 20, 0, 0}, 12}};
    for (const auto& one : cases) EXPECT_EQ(run_program(one.first, library, state), one.second) << json_text(one.first);
    EXPECT_ERROR(run_program(std::vector{20, 1}, library, state), "no end");
    EXPECT_ERROR(run_program(std::vector{21, 0}, library, state), "word 0: there is no opcode 21");
    EXPECT_ERROR(state.set_varbit(real_cache(), VarbitId(299), 256), "holds 0 to 255");
}

TEST(Interfaces, ValuesAndActiveStatesFollowTheState) {
    const Library library(demo_cache());
    const Materials materials(library);
    GameState state;
    const ComponentScripts energy(ComponentId(4), *library.find(ComponentId(4)), library, state);
    EXPECT_EQ(energy.fill_in("%1% %2 %6"), "100% -2 %6");
    EXPECT_EQ(pixels_of(draw_interface(materials, 0, {170, 104}, state), 0xFF4030), 0u);
    state.run_energy = 19;
    state.inventories[6] = {{ItemId(0), 5}};
    const Image tired = draw_interface(materials, 0, {170, 104}, state);
    EXPECT_GT(pixels_of(tired, 0xFF4030), 50u);
    EXPECT_GT(pixels_of(tired, 0xFFFF00), 5u);
    EXPECT_ERROR(draw_interface(materials, 9, {1, 1}, state), "interface 9: it is not in the cache");
}

TEST(RealInterfaces, AllAreDrawnAndNoProgramIsMalformed) {
    NEEDS_SHARED_DATA();
    const Library library(real_cache());
    const Materials materials(library);
    const std::vector<i32> ids = interface_ids(real_cache());
    const auto is_drawn = [&](i32 id) { return draw_interface(materials, id, {512, 334}, {}) != Image(512, 334); };
    EXPECT_GT(std::ranges::count_if(ids, is_drawn), std::ssize(ids) * 8 / 10);
    for (const Gap& gap : library.gaps().sorted()) EXPECT_NE(gap.type, GapType::undecodable) << gap.text();
}

}  // namespace
}  // namespace rc::test
