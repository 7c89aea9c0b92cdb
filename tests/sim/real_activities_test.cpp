#include <cmath>

#include "formats/compile/compile_pack.hpp"
#include "formats/rules/content_names.hpp"
#include "sim/systems/interaction/locs.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/systems/quests/quests.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

constexpr PlayerId kPlayer(0);
/// In an open field west of Lumbridge.
constexpr Tile kField(3170, 3330, 0);

/// The whole map with all published sources. It takes seconds to make, so one test asks all questions of it.
std::shared_ptr<const Pack> whole_world() {
    const TempFolder folder;
    PackOptions options;
    options.render_data = false;
    options.references = load_references(std::array{shared("reference"), shared("facts/wiki-templates")}, {});
    compile_pack(real_cache(), options, Jobs(), folder / "world.rcpack");
    return Pack::open(folder / "world.rcpack");
}

World in_the_field(const std::shared_ptr<const Pack>& pack) {
    Subsystems subsystems = Subsystems::of(Preset::skilling_only);
    subsystems.set(Subsystem::quests, true);
    World world(pack, {.rules = {.subsystems = subsystems}});
    world.add_player(kField);
    for (QuestId quest(0); quest.value < std::ssize(stories_of(pack->content()).quests); ++quest.value)
        put_at_stage(world, kPlayer, quest, Quest::kFinished);
    return world;
}

/// Puts the first of a row's locs or NPCs to the east of the player.
template <class Row>
Action place_one_of(World& world, const Row& row) {
    const Tile at = kField.moved(1, 0);
    if (row.loc.empty()) return {.type = ActionType::interact, .npc = world.add_npc({row.npc.ids.front(), at, 0})};
    replace_loc(world, {}, {at, row.loc.ids.front()}, 0);
    return {.type = ActionType::interact, .goal = Goal::tile(at.point()), .loc = row.loc.ids.front()};
}

/// The first event that is a result, a failure or a refusal.
Event first_outcome(World& world, TickScratch& scratch, const Action& action) {
    world.submit(kPlayer, action);
    for (int i = 0; i < 300; ++i) {
        tick(world, scratch);
        for (const Event& event : world.events()) {
            using E = EventType;
            if (event.type == E::made || event.type == E::gathered || event.type == E::failed ||
                event.type == E::refused)
                return event;
        }
    }
    return {};
}

void expect_recipe_is_made(const World& field, TickScratch& scratch, i32 row) {
    const Activities& tables = activities_of(field);
    const Recipe& recipe = *tables.find(RecipeId(row));
    World ready = field;
    for (const Training& one : recipe.skills) ready.player(kPlayer).set_level(one.skill, one.level);
    for (const ItemStack& input : recipe.inputs) add_item(ready, kPlayer, input);
    for (const ItemSetId tool : recipe.tools) add_item(ready, kPlayer, {field.content().find(tool)->items.front()});
    if (!recipe.facilities.empty()) place_one_of(ready, *tables.find(recipe.facilities.front()));
    for (u64 seed = 0; seed < 200; ++seed) {
        World world = ready;
        world.random() = {seed};
        const Event event = first_outcome(world, scratch, {.type = ActionType::make, .choice = row});
        if (event.type == EventType::failed) continue;
        ASSERT_EQ(event.type, EventType::made) << recipe.name << ": " << name_of(event.reason);
        std::map<ItemId, i64> change;
        const int times = recipe.multiplies_every == 0 ? 1 : 1 + recipe.skills.front().level / recipe.multiplies_every;
        for (const ItemStack& input : recipe.inputs) change[input.item] -= input.count;
        for (const ItemStack& output : recipe.outputs) change[output.item] += i64{output.count} * times;
        for (const auto& entry : change)
            EXPECT_EQ(count_item(world, kPlayer, entry.first) - count_item(ready, kPlayer, entry.first), entry.second)
                << recipe.name;
        return;
    }
    ADD_FAILURE() << recipe.name << " always fails";
}

/// What a line of a chart gives at a level, straight from the wiki's file.
double charted(JsonView charts, const std::string& label, int line, int level) {
    for (const JsonView chart : charts.items()) {
        if (chart.get<std::string>("label", "") != label) continue;
        const auto at = [&](int i) {
            const auto figure = [&](const char* stem) {
                return std::stod(chart.at(fmt::format("{}{}", stem, i)).string());
            };
            const double odds =
                std::floor(figure("low") * (99 - level) / 98 + figure("high") * (level - 1) / 98 + 0.5) + 1;
            return level < figure("req") ? 0 : std::clamp(odds / 256, 0.0, 1.0);
        };
        double chance = at(line);
        for (int i = 1; i < line && chart.find("cascade"); ++i) chance *= 1 - at(i);
        return chance;
    }
    fail("there is no chart {}", label);
}

struct Sample {
    const char* resource = "";
    const char* tool = "";
    const char* product = "";
    int level = 1;
    const char* chart = "";
    int line = 1;
};

constexpr Sample kSamples[] = {
    {"Tree", "Bronze axe", "Logs", 1, "Normal tree cut chance", 1},
    {"Oak tree", "Steel axe", "Oak logs", 30, "Oak tree cut chance", 3},
    {"Willow tree", "Rune axe", "Willow logs", 60, "Willow tree cut chance", 7},
    {"Teak tree", "Dragon axe", "Teak logs", 99, "Teak tree cut chance", 8},
    {"Hollow tree", "Adamant axe", "Bark", 50, "Hollow tree cut chance", 6},
    {"Yew tree", "Rune axe", "Yew logs", 75, "Yew tree cut chance", 7},
    {"Iron rocks", "Rune pickaxe", "Iron ore", 41, "Iron rocks mining chance", 1},
    {"Coal rocks", "Bronze pickaxe", "Coal", 60, "Coal rocks mining chance", 1},
    {"Runite rocks", "Rune pickaxe", "Runite ore", 99, "Runite rocks mining chance", 1},
    {"Net fishing", "Small fishing net", "Raw shrimps", 1, "Shrimp + anchovies fishing chance", 2},
    {"Net fishing", "Small fishing net", "Raw shrimps", 50, "Shrimp + anchovies fishing chance", 2},
    {"Fly fishing", "Fly fishing rod", "Raw salmon", 70, "Trout + salmon fishing chance", 1},
    {"Harpoon fishing", "Harpoon", "Raw tuna", 80, "Swordfish + tuna fishing chance", 2},
    {"Man", "Hammer", "Coins", 1, "Man pickpocket chance", 1},
    {"Guard", "Hammer", "Coins", 60, "Guard pickpocket chance", 1},
};

void expect_charted_rate(const World& field, TickScratch& scratch, JsonView charts, const Sample& sample) {
    ContentNames names(field.content());
    const Resource& resource = *activities_of(field).find(ResourceId(names.resolve("resource", sample.resource)));
    World ready = field;
    ready.player(kPlayer).set_level(resource.skill, sample.level);
    add_item(ready, kPlayer, {ItemId(names.resolve("item", sample.tool))});
    if (resource.bait) add_item(ready, kPlayer, {resource.bait});
    Action action = place_one_of(ready, resource);
    action.choice = resource.options.front().value;
    const ItemId product(names.resolve("item", sample.product));
    const u64 rolls = 40 * random_cases();
    double successes = 0;
    World world = ready;
    Random seeds{static_cast<u64>(&sample - kSamples)};
    for (u64 i = 0; i < rolls; ++i) {
        world = ready;
        world.random() = {seeds.next()};
        ASSERT_NE(first_outcome(world, scratch, action).type, EventType::refused) << sample.resource;
        successes += count_item(world, kPlayer, product) > 0 ? 1 : 0;
    }
    const double expected = charted(charts, sample.chart, sample.line, sample.level);
    const auto count = static_cast<double>(rolls);
    EXPECT_NEAR(successes / count, expected, 4 * std::sqrt(expected * (1 - expected) / count)) << sample.resource;
    testing::Test::RecordProperty(fmt::format("{} at {}", sample.resource, sample.level),
                                  fmt::format("{:.4f}, charted {:.4f}", successes / count, expected));
}

TEST(RealActivities, EveryRecipeIsMadeGatheringFollowsTheChartsAndTheJourneysHold) {
    NEEDS_SHARED_DATA();
    const auto pack = whole_world();
    const World field = in_the_field(pack);
    TickScratch scratch;

    const auto recipes = static_cast<i32>(activities_of(field).recipes.size());
    EXPECT_GT(recipes, 1500);
    RecordProperty("recipes", recipes);
    for (i32 row = 0; row < recipes; ++row) expect_recipe_is_made(field, scratch, row);

    const JsonDocument charts = JsonDocument::load(shared("facts/wiki-templates/skilling_success_chart.json"));
    for (const Sample& sample : kSamples) expect_charted_rate(field, scratch, charts.root(), sample);

    for (const Path& path : files_under(in_source("fixtures/journeys")))
        EXPECT_THAT(play(read_text_file(path), pack).failures(), IsEmpty()) << path;
}

}  // namespace
}  // namespace rc::test
