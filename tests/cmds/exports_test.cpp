#include <sys/resource.h>

#include "tests/support/glb.hpp"

namespace rc::test {
namespace {

class Exports : public testing::Test {
protected:
    Finished exported(std::vector<std::string> arguments, const std::string& output) const {
        arguments.insert(arguments.end(), {"--cache", demo_cache_path(), "-o", folder_ / output});
        return run("rc-export", arguments);
    }

    Image map(std::vector<std::string> options) const {
        options.insert(options.begin(), "map");
        EXPECT_EQ(exported(options, "map.png").status, 0);
        return picture("map.png");
    }

    Path path(const std::string& name) const { return folder_ / name; }
    Image picture(const std::string& name) const { return decode_png(read_file(path(name))); }

private:
    TempFolder folder_;
};

TEST_F(Exports, AMapHasAnyScaleAndLayersCanBeLeftOut) {
    for (const auto& [scale, side] : std::map<std::string, int>{{"0.25", 32}, {"1", 128}, {"2.5", 320}})
        EXPECT_EQ(map({"--scale", scale}).width(), side);
    const Image whole = map({});
    const Image bare = map({"--no-walls"});
    // The inn's west wall, and the floor beside it.
    const int x = (106 - 64) * 4;
    const int y = (191 - 140) * 4;
    EXPECT_NE(whole.at(x, y), bare.at(x, y));
    EXPECT_EQ(whole.at(x + 2, y), bare.at(x + 2, y));
}

TEST_F(Exports, AMapShowsABridgeAndItsRailingsWhereCollisionHasThem) {
    const Image image = map({});
    const auto at = [&](int x, int y, int down) { return image.at((x - 64) * 4 + 2, (191 - y) * 4 + down); };
    EXPECT_GT(at(146, 135, 2).b, at(146, 135, 2).r);
    EXPECT_LT(at(146, 128, 2).b, at(146, 128, 2).r);
    EXPECT_GT(at(146, 127, 3).b, 200);
    EXPECT_EQ(demo_pack()->collision().flags({146, 128, 0}), 0u);
    EXPECT_EQ(demo_pack()->collision().flags({146, 127, 0}), kWallSouth);
}

TEST_F(Exports, RealMapIconsCanBeLeftOut) {
    NEEDS_SHARED_DATA();
    for (const std::string name : {"--no-icons", "--no-scenes", "--level=0"}) {
        ASSERT_EQ(run("rc-export", {"map", "--cache", real_cache().cache().path(), "--regions", "50,53", name, "-o",
                                    path("m" + name)})
                      .status,
                  0);
    }
    EXPECT_FALSE(picture("m--no-icons") == picture("m--level=0"));
    EXPECT_FALSE(picture("m--no-scenes") == picture("m--level=0"));
}

TEST_F(Exports, RealScenesOfManySquaresNeedLittleMoreMemoryThanThoseOfFew) {
    NEEDS_SHARED_DATA();
#ifdef RC_SANITIZED
    GTEST_SKIP() << "the sanitizer keeps freed memory";
#endif
    const auto peak_after = [&](const std::string& regions) {
        const Finished finished = run("rc-export", {"scene", "--cache", real_cache().cache().path(), "--regions",
                                                    regions, "--threads", "1", "-o", path(regions)});
        EXPECT_EQ(finished.status, 0);
        rusage usage{};
        getrusage(RUSAGE_CHILDREN, &usage);
        return usage.ru_maxrss;
    };
    const auto few = peak_after("49,52:50,53");
    EXPECT_LT(peak_after("46,49:52,55"), few * 2);
    EXPECT_GT(std::filesystem::file_size(path("46,49:52,55")), std::filesystem::file_size(path("49,52:50,53")) * 5);
}

TEST_F(Exports, AnAtlasHoldsTheSingleIconsWhereItsIndexSays) {
    ASSERT_EQ(exported({"icons"}, "icons").status, 0);
    ASSERT_EQ(exported({"icons", "--atlas"}, "icons").status, 0);
    const JsonDocument index = JsonDocument::load(path("icons/atlas.json"));
    const JsonView sword = index.root().at("icons").items().at(2);
    EXPECT_EQ(sword.at("name").string(), "Iron sword");
    Image cut(36, 32);
    cut.draw(picture("icons/atlas.png"), -sword.get("x", 0), -sword.get("y", 0));
    EXPECT_TRUE(cut == picture("icons/2_1.png"));
    EXPECT_FALSE(cut == Image(36, 32));
}

TEST_F(Exports, AnNpcComesWithItsOwnAnimations) {
    ASSERT_EQ(exported({"model", "--npc", "cow"}, "cow.glb").status, 0);
    EXPECT_EQ(Glb(path("cow.glb")).root().at("animations").items().at(1).at("name").string(), "walk (seq 1)");
    EXPECT_EQ(run("rc-export", {"model", "--npc", "cow", "--list-seqs", "--cache", demo_cache_path()}).out,
              "0\n1\n2\n3\n4\n5\n");
    EXPECT_EQ(exported({"model", "--npc", "cow", "--item", "0"}, "x.glb").status, 2);
}

TEST_F(Exports, SpritesTexturesAndSoundsAreFilesByIdAndABadVariableIsNamed) {
    for (const std::string kind : {"sprites", "textures", "sounds"}) ASSERT_EQ(exported({kind}, kind).status, 0);
    EXPECT_EQ(picture("sprites/1_0.png").at(0, 0), Rgba::of(0xC9BFA8));
    EXPECT_EQ(picture("textures/1.png").at(1, 0).a, 0);
    EXPECT_EQ(read_file(path("sounds/0.wav")).size(), 44u + 160 * 22050 / 1000);
    const Finished wrong = exported({"interface", "--id", "0", "--var", "atack=5"}, "panel.png");
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("attack"));
}

TEST_F(Exports, BothMapLayoutsGiveTheSameScene) {
    for (const std::string build : {"236", "237"}) {
        ASSERT_EQ(exported({"cache", "--to-build", build}, build).status, 0);
        ASSERT_EQ(run("rc-export", {"scene", "--cache", path(build), "-o", path(build + ".glb")}).status, 0);
    }
    EXPECT_TRUE(Cache::open(path("236")).find(kMapIndex)->named);
    EXPECT_FALSE(Cache::open(path("237")).find(kMapIndex)->named);
    EXPECT_TRUE(read_file(path("236.glb")) == read_file(path("237.glb")));
}

TEST_F(Exports, ARealCacheWithoutKeysLacksOnlyItsLocs) {
    NEEDS_SHARED_DATA();
    std::filesystem::create_directory(path("cache"));
    for (const Path& file : files_under(shared("osrs-1/cache"))) {
        if (is_store_file(file.filename())) std::filesystem::create_symlink(file, path("cache") / file.filename());
    }
    EXPECT_EQ(run("rc-export", {"icons", "--id", "Lobster", "--cache", path("cache"), "-o", path("icons")}).status, 0);
    const Finished finished =
        run("rc-export", {"regions", "--regions", "50,53", "--headless", "--cache", path("cache"), "-o", path("pack")});
    EXPECT_THAT(finished.err, testing::ContainsRegex("the locs of square 50,53: .* no key file was found"));
    EXPECT_TRUE(Pack::open(path("pack"))->square(SquareId::at(50, 53)).terrain);
}

TEST_F(Exports, AHeadlessPackHasNoModels) {
    ASSERT_EQ(exported({"regions", "--headless"}, "small.rcpack").status, 0);
    EXPECT_THAT(Pack(PackFile(path("small.rcpack"))).ids(Kind::model), IsEmpty());
    EXPECT_EQ(demo_pack()->ids(Kind::model), demo_cache().ids(Kind::model));
}

}  // namespace
}  // namespace rc::test
