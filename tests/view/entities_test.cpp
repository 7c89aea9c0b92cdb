#include "sim/systems/loot/ground.hpp"
#include "tests/view/viewing.hpp"
#include "view/panels/desk.hpp"
#include "view/play/client_state.hpp"
#include "view/play/cues.hpp"
#include "view/play/looks.hpp"

namespace rc::view {
namespace {

using namespace test;

constexpr std::string_view kArcher = R"(spawns off
start 121 127
skill ranged 50
skill prayer 50
wear Shortbow
wear "Bronze arrow" 10
give Bread 2
give "Iron sword"
spawn "Bridge guard" 127 127 wander 0 as guard
)";

std::unique_ptr<Observer> archer(std::string_view lines = "") {
    return observer_of(fmt::format("{}{}", kArcher, lines));
}

std::vector<Prop> props_of(Observer& observer, ThingType type, i64 tick, double phase) {
    observer.session.seek(tick, phase);
    look(observer);
    std::vector<Prop> props = observer.staged.props;
    std::erase_if(props, [&](const Prop& prop) { return prop.thing.type != type; });
    return props;
}

std::vector<Choice> choices_at(Observer& observer, Vec place, const std::optional<Offer>& aimed = {}) {
    look(observer);
    return choices_for(observer,
                       pick(observer.list, observer.shot, observer.land, observer.shot.camera.pixel_of(place).value()),
                       false, aimed);
}

TEST(Entities, AnArrowFliesInAnArcAndArrivesAsItsHitmarkShows) {
    const auto observer = archer("@0 attack guard\n@1 stop");
    double last_x = middle_of({121, 127}).x - 1;
    double highest = 0;
    i64 tick = 1;
    for (; observer->session.seek(tick), observer->session.cast().splats.empty(); ++tick) {
        ASSERT_LT(tick, 10);
        for (const double phase : {0.2, 0.6, 0.99}) {
            for (const Prop& arrow : props_of(*observer, ThingType::effect, tick, phase)) {
                EXPECT_GT(arrow.at.x, std::exchange(last_x, arrow.at.x));
                EXPECT_NEAR(arrow.yaw, -512, 1) << "it points east";
                highest = std::max(highest, arrow.at.z - observer->land.on_ground(arrow.at, 0).z);
            }
        }
    }
    EXPECT_NEAR(last_x, observer->session.cast().npcs[0].place(0).x, 20);
    EXPECT_GT(highest, 170);
    EXPECT_THAT(props_of(*observer, ThingType::effect, tick, 0), IsEmpty());
    EXPECT_EQ(observer->session.cast().splats[0].on.type, ThingType::npc);
    EXPECT_EQ(observer->session.cast().players[0].wanted_yaw, 1536);
}

TEST(Entities, AnAttackPlaysItsSeqAndItsSoundOnce) {
    const auto observer = archer("@0 attack guard\n@1 stop");
    const auto idle = archer();
    EXPECT_NE(props_of(*observer, ThingType::player, 1, 0.5)[0].mesh->vertices,
              props_of(*idle, ThingType::player, 1, 0.5)[0].mesh->vertices);
    EXPECT_EQ(props_of(*observer, ThingType::player, 3, 0.5)[0].mesh->vertices,
              props_of(*idle, ThingType::player, 3, 0.5)[0].mesh->vertices);
    size_t noises = 0;
    for (int frame = 0; frame < 20; ++frame) {
        props_of(*observer, ThingType::player, frame / 10 + 1, frame % 10 / 10.0);
        noises += observer->staged.noises.size();
    }
    EXPECT_EQ(noises, 1u);
}

TEST(Entities, APlayerShowsWhatIsWornOrWhatASeqHolds) {
    const auto observer = archer("@0 wield \"Iron sword\"\n@0 pray \"Protect from Missiles\"");
    const World& world = observer->session.world();
    const auto worn = [&](const Seq* seq) { return outfit_of(observer->library, world, kMe, seq).worn; };
    const ItemId bow = world.part<Equipment>(kMe)[Slot::weapon].item;
    EXPECT_THAT(worn(nullptr), ElementsAre(bow));
    EXPECT_EQ(prayer_icon_of(world, Actor::of(kMe)), -1);
    observer->session.seek(1);
    EXPECT_THAT(worn(nullptr), ElementsAre(ItemId(2)));
    EXPECT_EQ(prayer_icon_of(world, Actor::of(kMe)), 1);
    const Seq empty_handed{.right_hand = 0};
    EXPECT_THAT(worn(&empty_handed), IsEmpty());
    const Seq with_bow{.right_hand = bow.value + 512};
    EXPECT_THAT(worn(&with_bow), ElementsAre(bow));
}

TEST(Entities, TheDeadVanishAndLeaveLootThatAClickTakes) {
    const auto observer = observer_of(
        "spawns off\nstart 121 128\nskill attack 99\nskill strength 99\nspawn Cow 122 128 wander 0 as cow\n@0 attack "
        "cow");
    Session& session = observer->session;
    while (session.cast().npcs[0].is_there()) {
        ASSERT_LT(session.tick(), 100);
        session.seek(session.tick() + 1);
    }
    EXPECT_THAT(props_of(*observer, ThingType::npc, session.tick(), 1), IsEmpty());
    const auto items = props_of(*observer, ThingType::item, session.tick(), 1);
    const auto bones =
        std::ranges::find_if(items, [&](const Prop& prop) { return observer->name_of(prop.thing) == "Bones"; });
    ASSERT_NE(bones, items.end());
    const Choice first = choices_at(*observer, bones->at + Vec(0, 0, 4)).at(0);
    EXPECT_EQ(first.offer.verb + " " + first.target, "Take Bones");
    session.act(kMe, first.offer.action);
    session.seek(session.tick() + 4);
    EXPECT_EQ(session.world().part<Inventory>(kMe).slots[0].item.value, bones->thing.id);
}

TEST(Entities, AMenuOffersActionsOnAnNpcAndAimsASpellAtIt) {
    const auto observer = archer();
    const Vec chest = observer->land.on_ground(middle_of({127, 127}), 0) + Vec(0, 0, 120);
    const auto choices = choices_at(*observer, chest);
    ASSERT_GE(choices.size(), 3u);
    EXPECT_EQ(choices.front().target, "Bridge guard (level 14)");
    EXPECT_EQ(choices.front().offer.action, Action::attack(Actor::of(observer->session.world().handle_of(0))));
    for (const Choice& choice : choices) observer->session.act(kMe, choice.offer.action);
    EXPECT_THAT(observer->session.action_file(), HasSubstr("@0 attack \"guard\"\n"));
    const auto aimed = choices_at(*observer, chest, Offer{"Cast", {.type = ActionType::cast, .choice = 0}});
    ASSERT_EQ(aimed.size(), 1u);
    EXPECT_EQ(aimed[0].offer.action.npc, observer->session.world().handle_of(0));
}

TEST(Entities, ATemporaryLocTakesThePlaceOfTheStoredOne) {
    const auto observer = observer_of("spawns off\nstart 111 133");
    look(*observer);
    const std::array changes = {LocChange{{111, 137, 0}, LocId(2), LocId(2), Shape::wall, 0}};
    Dressing dressing;
    SceneryChanges(observer->library, observer->land).dress(changes, {}, observer->squares, 0, dressing);
    std::vector<int> rotations;
    Composer()
        .compose(observer->shot, observer->squares, dressing)
        .for_each_part([&](const Batch& /*batch*/, const Part& part) {
            if (part.thing.type == ThingType::loc && part.thing.at == Tile(111, 137, 0))
                rotations.push_back(part.thing.rotation);
        });
    EXPECT_THAT(rotations, ElementsAre(0));
}

TEST(Entities, AClickOpensADoorWhoseFlagsThenComeFromATemporaryLoc) {
    const auto observer = observer_of("spawns off\nstart 111 133");
    const Choice first =
        choices_at(*observer, observer->land.on_ground({111.5 * kTileSize, 137 * kTileSize}, 0) + Vec(0, 0, 150)).at(0);
    EXPECT_EQ(first.offer.verb + " " + first.target, "Open Door");
    observer->session.act(kMe, first.offer.action);
    const auto doors = props_of(*observer, ThingType::loc, 8, 1);
    ASSERT_EQ(doors.size(), 1u);
    EXPECT_EQ(observer->staged.removed_locs.size(), 1u);
    EXPECT_THAT(inspect(*observer, doors[0].thing).causes.at(0).by, HasSubstr("(temporary)"));
    EXPECT_THAT(observer->session.action_file(), HasSubstr("111 137"));
}

TEST(Entities, ALocShowsTheFormThatThePlayersVariableChooses) {
    const auto observer = observer_of("spawns off\nstart 86 168");
    look(*observer);
    GameState state;
    state.set_varbit(*observer->pack, VarbitId(0), 1);
    Dressing dressing;
    SceneryChanges(observer->library, observer->land).dress({}, state, observer->squares, 0, dressing);
    ASSERT_EQ(dressing.props.size(), 1u);
    EXPECT_THAT(dressing.removed_locs, ElementsAre(dressing.props[0].thing));
    EXPECT_EQ(observer->name_of(dressing.props[0].thing), "Beacon");
}

TEST(Entities, AnItemLiesOnATableAndAFighterWithoutAModelIsALabelledPiece) {
    const auto observer =
        observer_of("spawns off\nstart 110 140\nground Bread 1 109 141\nspawn Poacher 112 140 wander 0");
    const auto items = props_of(*observer, ThingType::item, 0, 1);
    const auto bread = std::ranges::find(items, Tile(109, 141, 0), [](const Prop& prop) { return prop.thing.at; });
    ASSERT_NE(bread, items.end());
    EXPECT_EQ(bread->at.z - observer->land.on_ground(bread->at, 0).z, 80);
    const Staged::Standing& poacher = observer->staged.standing.at(1);
    EXPECT_TRUE(poacher.is_plain);
    EXPECT_EQ(observer->name_of(poacher.thing), "Poacher");
    EXPECT_THAT(observer->gaps(), IsEmpty());
}

TEST(Interfaces, ShowThePlayersLiveValuesAndItems) {
    const auto observer = archer("@0 run 121 133\n@0 drop Bread");
    const auto state_now = [&] {
        GameState state = client_state(observer->session.world(), kMe);
        fill_interface(state, observer->library, 0, observer->session.world(), kMe);
        return state;
    };
    const GameState before = state_now();
    observer->session.seek(3);
    const GameState after = state_now();
    EXPECT_EQ(after.position, Point(121, 133));
    EXPECT_LT(after.run_energy, 100);
    EXPECT_TRUE(before.inventories.begin()->second[0].item);
    EXPECT_FALSE(after.inventories.begin()->second[0].item);
    EXPECT_NE(digest_of(before), digest_of(after));
}

TEST(Panels, AClickOnAnIconInTheBagSubmitsItsFirstOffer) {
    const auto observer = archer();
    observer->settings.draw_distance = 8;
    const HeadlessContext context;
    const Canvas canvas(500, 500);
    Soundscape sound(observer->library, Speakers::Output::none);
    Desk desk(*observer, sound);
    desk.restore(fmt::format("panels={}\n[Window][Player]\nPos=0,30\nSize=260,460\n", bit_of(Panel::player)));
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {500, 500};
    io.MousePos = {170, 150};  // The third slot.
    for (const bool is_down : {false, false, false, true, false}) {
        io.MouseDown[0] = is_down;
        desk.frame(0);
    }
    EXPECT_THAT(observer->session.action_file(), HasSubstr("@0 equip \"Iron sword\"\n"));
}

}  // namespace
}  // namespace rc::view
