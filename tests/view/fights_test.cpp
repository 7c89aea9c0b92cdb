// How fights look, and the screen around them.

#include <algorithm>

#include "cmds/opening/opening.hpp"
#include "formats/assets/gameval.hpp"
#include "formats/compile/compile_pack.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "libs/text/strings.hpp"
#include "tests/view/viewing.hpp"
#include "view/panels/messages.hpp"
#include "view/panels/panel_places.hpp"
#include "view/play/first_camera.hpp"
#include "view/play/sentences.hpp"

namespace rc::view {
namespace {

using namespace test;

std::unique_ptr<Observer> fight_of(const std::shared_ptr<const Pack>& base, const std::string& actions) {
    return observer_of(actions, load_pack({base}, ActionFile::parse("test.actions", actions)));
}

/// Each seq that an NPC begins and each projectile, by its gameval, in the next ticks.
std::set<std::string> seen_in(Observer& observer, int ticks) {
    std::set<std::string> seen;
    for (int tick = 0; tick < ticks; ++tick) {
        observer.session.seek(observer.session.tick() + 1);
        const Cast& cast = observer.session.cast();
        for (const Performer& npc : cast.npcs) {
            if (npc.gestures[0].seq) seen.insert(gameval_name(*observer.pack, Kind::seq, npc.gestures[0].seq.value));
        }
        for (const Projectile& projectile : cast.projectiles)
            seen.insert(gameval_name(*observer.pack, Kind::spotanim, projectile.spotanim));
    }
    return seen;
}

void expect_known_ids_to_hold(const Pack& pack) {
    for (const auto& [key, id] : known_art_ids()) EXPECT_EQ(gameval_name(pack, key.first, id), key.second);
}

void expect_stances(const std::shared_ptr<const Pack>& base) {
    FightArt art(base);
    const auto stands = [&](i32 item) { return gameval_name(*base, Kind::seq, art.gaits_with(ItemId(item))[0].value); };
    EXPECT_EQ(stands(-1), "human_ready");
    EXPECT_EQ(stands(1381), "human_staffready");
    EXPECT_EQ(stands(11802), "dh_sword_update_ready");
    EXPECT_EQ(stands(22325), "scythe_of_vitur_ready");
}

TEST(RealFights, FullDepthEncountersLackNoArtInBuild237AndTheOthersLittle) {
    NEEDS_SHARED_DATA();
    const auto base = pack_of(modern_cache(237), "35,47:35,48");
    expect_known_ids_to_hold(*base);
    expect_stances(base);
    size_t models = 0;
    size_t others = 0;
    for (const std::string& name : built_in_encounters()) {
        const auto pack = load_pack({base, {}, name});
        const std::vector<std::string> lacking = FightArt(pack).what_is_lacking();
        if (encounter_in(pack->content())->depth == Depth::full) {
            EXPECT_THAT(lacking, IsEmpty()) << name;
        }
        for (const std::string& line : lacking) ++(line.ends_with("no model") ? models : others);
    }
    // docs/viewer.md has these figures.
    EXPECT_EQ(models, 27u);
    EXPECT_EQ(others, 77u);

    const auto zulrah = fight_of(base, "encounter zulrah");
    EXPECT_FALSE(zulrah->scenery->has_own_map());
    EXPECT_THAT(seen_in(*zulrah, 45),
                testing::IsSupersetOf({"snakeboss_double_orb", "snakeboss_sinkfast", "snakeboss_attack_acidx1"}));
}

TEST(RealFights, AnOldCacheGivesTheDragonByItsNameAndNoOtherNpcByItsId) {
    NEEDS_SHARED_DATA();
    const auto base = pack_of(real_cache(), "35,73");
    const auto observer = fight_of(base, "encounter king_black_dragon");
    const auto likeness_of_boss = [](Observer& fight) {
        return fight.session.art().of(encounter_in(fight.pack->content())->roles.front().npc).likeness;
    };
    EXPECT_EQ(likeness_of_boss(*observer).id, 50);
    EXPECT_THAT(observer->session.art().what_is_lacking(), IsEmpty());
    EXPECT_FALSE(likeness_of_boss(*fight_of(base, "encounter zulrah")));
}

TEST(Fights, AStandingSeqLeadsToThoseOfItsFamily) {
    SeqFamily::Named all;
    for (const char* name : {"ogre_attack", "ogre_attack_magic", "ogre_attack_magic_proj", "ogre_death", "ogre_defend",
                             "ogre_pet_death", "ogre_ready", "ogre_stomp", "ogress_die"})
        all.emplace_back(name, static_cast<i32>(all.size()));
    const SeqFamily family(all, "ogre_ready");
    EXPECT_EQ(family.attack(Style::crush, "club"), SeqId(0));
    EXPECT_EQ(family.attack(Style::magic, "bolt"), SeqId(1));
    EXPECT_EQ(family.attack(Style::crush, "heavy stomp"), SeqId(7));
    EXPECT_EQ(std::pair(family.death(), family.block()), std::pair(SeqId(3), SeqId(4)));
    EXPECT_FALSE(SeqFamily(all, "troll_ready").death());
}

TEST(Fights, TheFirstCameraSeesBothThePlayerAndTheBoss) {
    for (const char* name : {"king_black_dragon", "zulrah", "giant_mole"}) {
        const auto observer = fight_of(nullptr, encounter_line(name));
        observer->session.seek(2);
        aim_at_fight(*observer, {1024, 680});
        observer->compose(observer->aim(1024, 680), true);
        ASSERT_GE(observer->staged.standing.size(), 2u) << name;
        for (const Staged::Standing& one : observer->staged.standing) {
            const Vec2 pixel = observer->shot.camera.pixel_of(one.feet).value();
            EXPECT_TRUE(pixel.x > 0 && pixel.x < 720 && pixel.y > 60 && pixel.y < 580) << name;
        }
    }
}

TEST(Screen, NoPanelAtAnEdgeCoversAnotherFrom1024By680Up) {
    constexpr std::array kAtEdges = {Panel::replay, Panel::map, Panel::player, Panel::inspector, Panel::events};
    for (const ImVec2 display : {ImVec2(1024, 640), ImVec2(1024, 680), ImVec2(1280, 720), ImVec2(1366, 768),
                                 ImVec2(1100, 1400), ImVec2(3840, 2160)}) {
        for (size_t number = 0; number < enum_names(Panel()).size(); ++number) {
            const auto panel = static_cast<Panel>(number);
            const PanelPlace a = usual_place_of(panel, display, 15, 21);
            EXPECT_TRUE(a.corner.x >= 0 && a.corner.y >= 21 && a.corner.x + a.size.x <= display.x &&
                        a.corner.y + a.size.y <= display.y);
            for (const Panel other : kAtEdges) {
                const PanelPlace b = usual_place_of(other, display, 15, 21);
                const bool is_apart = a.corner.x + a.size.x <= b.corner.x || b.corner.x + b.size.x <= a.corner.x ||
                                      a.corner.y + a.size.y <= b.corner.y || b.corner.y + b.size.y <= a.corner.y;
                const bool must_be =
                    std::ranges::count(kAtEdges, panel) > 0 || (Preferences().panels & bit_of(other)) != 0;
                EXPECT_TRUE(is_apart || panel == other || !must_be)
                    << title_of(panel) << " and " << title_of(other) << " at " << display.x;
            }
        }
    }
}

TEST(Screen, MessagesAreSentencesAndScrubbingShowsOnlyThoseOfItsTick) {
    for (size_t reason = 1; reason < enum_names(Refusal()).size(); ++reason)
        EXPECT_THAT(std::string(sentence_for(static_cast<Refusal>(reason))), testing::MatchesRegex("[A-Z][^_]*\\."));

    const auto observer = observer_of("start 120 124\n@1 drop Coins\n@3 walk 120 124 2\n");
    Session& session = observer->session;
    Messages messages;
    const auto shown = [&] {
        messages.follow(session, 0.1);
        std::vector<std::string> texts;
        for (const Messages::Line& line : messages.lines()) texts.push_back(line.text);
        return texts;
    };
    session.is_playing = true;
    for (; session.tick() < 5; session.advance(0.1)) shown();
    EXPECT_THAT(shown(), ElementsAre("That item is not there.", "That is on another level."));
    session.seek(2);
    EXPECT_THAT(shown(), ElementsAre("That item is not there."));
    session.seek(3);
    EXPECT_THAT(shown(), IsEmpty());
    session.seek(9);
    EXPECT_THAT(shown(), IsEmpty());
}

TEST(ViewProgram, WritesAReplayAsAVideo) {
    const TempFolder folder;
    const std::string replay = folder.write("walk.actions", "start 120 124\n@0 walk 123 124\n").string();
    const Finished finished = run(
        "rc-view", {"--replay", replay, "--size", "161x90", "--distance", "8", "--video", (folder / "a.mp4").string()});
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, HasSubstr("2.4 seconds"));
    const Bytes video = read_file(folder / "a.mp4");
    // The table of sample sizes has its count 12 bytes after its name.
    const size_t table = text_of(video).rfind("stsz");
    ASSERT_NE(table, std::string_view::npos);
    EXPECT_EQ(ByteReader(ByteSpan(video).subspan(table + 12)).read_u32(), 60u);
    EXPECT_EQ(run("rc-view", {"--video", (folder / "b.mp4").string()}).status, 2);
}

}  // namespace
}  // namespace rc::view
