#include "tests/view/viewing.hpp"
#include "view/render/atlas.hpp"
#include "view/render/renderer.hpp"
#include "view/stage/camera_file.hpp"

namespace rc::view {
namespace {

using namespace test;

class Studio {
public:
    explicit Studio(Observer& observer, HeadlessContext::Api api = HeadlessContext::Api::desktop)
        : observer_(observer), context_(api), renderer_(observer.materials) {}

    Image draw(const CameraShot& shot) {
        observer_.compose(shot, true);
        counts = renderer_.draw(observer_.list, shot);
        return canvas_.read();
    }
    Image draw() { return draw(observer_.aim(512, 334)); }

    Renderer::Counts counts;

private:
    Observer& observer_;
    HeadlessContext context_;
    Canvas canvas_{512, 334};
    Renderer renderer_;
};

void expect_culling_not_to_show(Observer& observer, int frames) {
    Studio studio(observer);
    DrawList::Counts culled;
    for (int frame = 0; frame < frames; ++frame) {
        observer.rig.yaw = static_cast<double>(frame) * kFullTurn / frames;
        observer.rig.pitch = 30 + frame % 3 * 90;
        CameraShot shot = observer.aim(512, 334);
        const Image with = studio.draw(shot);
        const size_t drawn = studio.counts.static_triangles;
        culled.outside_frustum += observer.list.counts.outside_frustum;
        culled.occluded += observer.list.counts.occluded;
        const size_t all = drawn + observer.list.counts.outside_frustum + observer.list.counts.occluded;
        EXPECT_LE(studio.counts.static_calls, 4 * studio.counts.squares);
        shot.culls_frustum = shot.culls_occluded = false;
        EXPECT_EQ(differing_pixels(with, studio.draw(shot)), 0u) << "at yaw " << shot.camera.yaw;
        EXPECT_LE(studio.counts.static_triangles, all);
        EXPECT_GT(studio.counts.static_triangles, drawn);
    }
    EXPECT_GT(culled.outside_frustum, 10000u);
    EXPECT_GT(culled.occluded, 1000u);
}

TEST(Culling, NeverChangesThePictureThroughAFullTurnInTheDemoTown) {
    const auto observer = observer_of("start 120 131");
    observer->session.seek(7, 0.4);
    expect_culling_not_to_show(*observer, 48);
}

TEST(Culling, NeverChangesThePictureFromInsideAHouseWithoutRoofs) {
    const auto observer = observer_of("start 111 140");
    observer->rig.distance = 400;
    observer->settings.roofs = false;
    expect_culling_not_to_show(*observer, 18);
}

TEST(Culling, NeverChangesThePictureThroughAFullTurnInVarrock) {
    NEEDS_SHARED_DATA();
    const auto observer = observer_of("start 3212 3424", pack_of(real_cache(), "49,53:50,53"));
    observer->rig.distance = 1100;
    observer->settings.draw_distance = 26;
    expect_culling_not_to_show(*observer, 18);
}

TEST(Culling, LooksThroughAWallThatAWorldRemoved) {
    const auto observer = observer_of("start 111 130");
    observer->rig.pitch = 20;
    observer->rig.distance = 250;
    look(*observer);
    Dressing dressing;
    for (int x = 106; x <= 116; ++x) dressing.removed_locs.push_back({ThingType::loc, 0, {x, 137, 0}, Shape::wall, 3});
    const DrawList list = Composer().compose(observer->shot, observer->squares, dressing);
    EXPECT_LT(list.counts.occluded, observer->list.counts.occluded);
    list.for_each_part([&](const Batch&, const Part& part) {
        EXPECT_THAT(dressing.removed_locs, Not(testing::Contains(part.thing)));
    });
}

TEST(Culling, CountsAboutHalfOfTheLocsFacesAsFacingAway) {
    const auto observer = observer_of("start 80 120");
    Studio studio(*observer);
    studio.draw();
    const size_t away = observer->list.count_back_faces(observer->shot.camera.eye);
    EXPECT_GT(away, studio.counts.static_triangles / 5);
    EXPECT_LT(away, studio.counts.static_triangles * 3 / 5);
}

TEST(Renderer, DrawsTheSamePictureOnOpenGlEs) {
    const auto observer = observer_of("start 130 130");
    const Image desktop = Studio(*observer).draw();
    Studio embedded(*observer, HeadlessContext::Api::embedded);
    EXPECT_THAT(driver_name(), HasSubstr("OpenGL ES"));
    EXPECT_LT(differing_pixels(desktop, embedded.draw()), 200u);
}

TEST(Renderer, ScrollsTexturesAndAnimatesLocs) {
    const auto observer = observer_of("spawns off\nstart 70 70");
    Studio studio(*observer);
    observer->rig.distance = 500;
    const auto changed_at = [&](Tile place) {
        observer->rig.go_to(place, observer->land);
        CameraShot shot = observer->aim(512, 334);
        shot.reach = 4 * kTileSize;
        const Image before = studio.draw(shot);
        shot.frames += 7;
        return differing_pixels(before, studio.draw(shot));
    };
    EXPECT_GT(changed_at({146, 140, 0}), 1000u) << "the river";
    EXPECT_GT(changed_at({130, 132, 0}), 100u) << "the campfire";
    EXPECT_EQ(changed_at({119, 127, 0}), 0u) << "the well";
}

TEST(Renderer, HidesUpperLevelsUnderARoofAndRoofsOnRequest) {
    const auto observer = observer_of("spawns off\nstart 111 133");
    const auto count = [&](const std::function<bool(const Part&)>& matches) {
        look(*observer);
        size_t found = 0;
        observer->list.for_each_part([&](const Batch&, const Part& part) { found += matches(part) ? 1 : 0; });
        return found;
    };
    const auto is_upstairs = [](const Part& part) { return part.level > 0; };
    EXPECT_GT(count(&Part::is_roof), 0u);
    observer->settings.roofs = false;
    EXPECT_EQ(count(&Part::is_roof), 0u);
    EXPECT_GT(count(is_upstairs), 0u);
    observer->rig.go_to({111, 140, 0}, observer->land);
    EXPECT_EQ(count(is_upstairs), 0u);
}

TEST(Renderer, ShowsWhatLiesUnderTheGroundOfALocAsTheGameDoes) {
    NEEDS_SHARED_DATA();
    // The water of Varrock's fountain is lower than the square around it.
    const JsonDocument cameras = JsonDocument::load(shared("osrs-1/client/scenes/cameras.json"));
    ASSERT_EQ(cameras.root()[0].at("file").string(), "varrock_square.png");
    const TempFolder folder;
    const auto observer = observer_of("start 3200 3392", pack_of(real_cache(), "50,53"));
    const Image ours =
        Studio(*observer).draw(CameraFile::load(folder.write("camera.json", cameras.root()[0].text())).shot);
    const Image theirs = decode_png(read_file(shared("osrs-1/client/scenes/varrock_square.png")));
    const auto water_in = [](const Image& image) {
        return static_cast<double>(
            std::ranges::count_if(image.pixels(), [](Rgba pixel) { return pixel.b > pixel.r + 40; }));
    };
    EXPECT_NEAR(water_in(ours) / water_in(theirs), 1, 0.1);
}

TEST(Renderer, PaintsAHigherPriorityOverANearerFaceOfItsOwnModelButNotOverAnother) {
    const auto observer = observer_of("start 120 124");
    const Studio studio(*observer);
    const CameraShot shot = observer->aim(512, 334);
    // Upright triangles that face the camera, each further north than the one before.
    const auto model = [&](std::initializer_list<std::array<int, 3>> faces, double north) {
        auto mesh = std::make_shared<Mesh>();
        for (const auto& [depth, priority, colour] : faces) {
            const auto first = static_cast<u16>(mesh->vertices.size());
            mesh->vertices.insert(mesh->vertices.end(), {{-200, 0, depth}, {200, 0, depth}, {0, -400, depth}});
            MeshFace& face =
                mesh->faces.emplace_back(MeshFace{{first, static_cast<u16>(first + 1), static_cast<u16>(first + 2)}});
            face.priority = static_cast<u8>(priority);
            face.lit.fill(static_cast<u16>(colour));
        }
        return Prop{{ThingType::npc, 0}, 0, mesh, observer->rig.focus + Vec(0, north, -Rig::kEyeLevel)};
    };
    const auto middle_with = [&](const std::vector<Prop>& props) {
        const Canvas canvas(512, 334);
        Renderer(observer->materials).draw(Composer().compose(shot, {}, {props}), shot);
        return canvas.read().at(256, 160);
    };
    constexpr int kRed = 960;
    constexpr int kBlue = 43968;
    const auto shown = [&](int colour) {
        return Rgba::of(observer->materials.palette().rgb(static_cast<u16>(colour)));
    };
    EXPECT_EQ(middle_with({model({{0, 0, kRed}, {40, 0, kBlue}}, 0)}), shown(kRed));
    EXPECT_EQ(middle_with({model({{0, 0, kRed}, {40, 1, kBlue}}, 0)}), shown(kBlue));
    EXPECT_EQ(middle_with({model({{0, 0, kRed}}, -40), model({{0, 0, kRed}, {40, 1, kBlue}}, 0)}), shown(kRed));
}

TEST(Streamer, WithoutThreadsStagesASquareAtEachCall) {
    const auto observer = observer_of("start 120 124");
    Streamer streamer(observer->materials, size_t{512} << 20, 0);
    for (size_t ready = 0; ready < 3; ++ready) EXPECT_EQ(streamer.around(observer->rig.focus, 4096).size(), ready);
    streamer.wait();
    EXPECT_EQ(streamer.around(observer->rig.focus, 4096).size(), 4u);
}

TEST(Streamer, StaysWithinItsBudgetAndSaysWhatItLeavesOut) {
    const auto observer = observer_of("start 128 128", demo_pack(), 4);
    look(*observer);
    const Streamer::Status status = observer->streamer.status();
    EXPECT_LE(status.bytes, size_t{4} << 20);
    EXPECT_GT(status.over_budget, 0u);
    EXPECT_EQ(status.kept + status.over_budget, 4u);
    observer->settings.draw_distance = 8;
    for (const SquareId id : observer->pack->squares()) {
        observer->rig.go_to(Tile(id.origin(), 0).moved(32, 32), observer->land);
        look(*observer);
        ASSERT_EQ(observer->squares.size(), 1u);
        EXPECT_EQ(observer->squares[0]->id, id);
        EXPECT_LE(observer->streamer.status().bytes, size_t{4} << 20);
    }
}

class Atlases : public testing::Test {
protected:
    std::optional<Atlas::Slot> find(i64 model, i64 pose, u64 owner = 0, int size = 32) {
        return atlas.find(
            {model, pose, 0, size}, [&] { return ++drawn, Image(size, size); }, owner);
    }

    HeadlessContext context;
    Atlas atlas{64};
    int drawn = 0;
};

TEST_F(Atlases, ShareASlotBetweenEqualViews) {
    EXPECT_EQ(find(1, 0), find(1, 0));
    EXPECT_NE(find(1, 0), find(2, 0));
    EXPECT_EQ(drawn, 2);
}

TEST_F(Atlases, LetAnAnimationOverwriteItsOwnSlotButNotASharedOne) {
    const auto first = find(1, 0, 7);
    for (int pose = 1; pose < 20; ++pose) {
        atlas.next_frame();
        EXPECT_EQ(find(1, pose, 7), first);
    }
    EXPECT_EQ(atlas.slots(), 1u);
    EXPECT_EQ(find(1, 19), first);
    atlas.next_frame();
    EXPECT_NE(find(1, 20, 7), first);
    EXPECT_TRUE(atlas.has({1, 19, 0, 32}));
}

TEST_F(Atlases, ReuseTheOldestSlotButNeverOneOfThisFrame) {
    const auto oldest = find(0, 0);
    atlas.next_frame();
    for (const int model : {1, 2, 3}) find(model, 0);
    EXPECT_EQ(find(4, 0), oldest);
    EXPECT_EQ(find(5, 0), std::nullopt);
    atlas.next_frame();
    EXPECT_NE(find(6, 0, 0, 64), std::nullopt);
}

}  // namespace
}  // namespace rc::view
