#include "sim/replay/story_lines.hpp"

#include "formats/rules/content_names.hpp"
#include "libs/text/strings.hpp"
#include "sim/systems/dialogue/dialogue.hpp"
#include "sim/systems/loot/items.hpp"
#include "sim/systems/quests/quests.hpp"
#include "sim/systems/shops/shops.hpp"
#include "sim/systems/slayer/slayer.hpp"

namespace rc {
namespace {

template <class Key>
std::string name_in(const World& world, Key id) {
    const auto* row = stories_of(world.content()).find(id);
    return row != nullptr ? row->name : "";
}

std::vector<TextId> choices_offered(const World& world, PlayerId id) {
    std::vector<TextId> texts;
    const Menu menu = page_of(world, id).value_or(Page()).menu;
    for (size_t i = 0; i < menu.options.size(); ++i) {
        if ((world.part<Conversation>(id).offered >> i & 1) != 0) texts.push_back(menu.options[i].text);
    }
    return texts;
}

bool is_offered(const World& world, PlayerId id, TextId wanted) {
    const std::vector<TextId> texts = choices_offered(world, id);
    const Content& content = world.content();
    return std::any_of(texts.begin(), texts.end(),
                       [&](TextId text) { return content.text(text) == content.text(wanted); });
}

std::string filled_in(const World& world, PlayerId id, TextId source) {
    const SlayerProgress& slayer = world.part<SlayerProgress>(id);
    std::string text(world.content().text(source));
    const auto fill = [&](std::string_view mark, const std::string& value) {
        for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size())
            text.replace(at, mark.size(), value);
    };
    fill("{task}", lower_case(name_in(world, slayer.task)));
    fill("{task_left}", std::to_string(slayer.left));
    fill("{task_streak}", std::to_string(slayer.streak));
    fill("{slayer_points}", std::to_string(slayer.points));
    fill("{quest_points}", std::to_string(quest_points_of(world, id)));
    return text;
}

// clang-format off
#define OF_PLAYER(expression) \
    [](const World& world, Actor who, [[maybe_unused]] i32 named) -> i64 { const PlayerId id = who.player(); return expression; }

const Measure kStoryMeasures[] = {
    {"trading", "", true, false, OF_PLAYER(static_cast<bool>(shop_open_to(world, id)))},
    {"stock", "item", false, false, OF_PLAYER(stock_of(world, shop_open_to(world, id), ItemId(named)))},
    {"price", "item", false, false, OF_PLAYER(buying_price(world, shop_open_to(world, id), ItemId(named)).value_or(-1))},
    {"pays", "item", false, false, OF_PLAYER(selling_price(world, shop_open_to(world, id), ItemId(named)).value_or(-1))},
    {"talking", "", true, false, OF_PLAYER(page_of(world, id).has_value())},
    {"choices", "", false, false, OF_PLAYER(std::ssize(choices_offered(world, id)))},
    {"offered", "choice", true, false, OF_PLAYER(is_offered(world, id, TextId(named)))},
    {"stage", "quest", false, false, OF_PLAYER(progress_of(world, id, QuestId(named)).stage)},
    {"finished", "quest", true, false, OF_PLAYER(progress_of(world, id, QuestId(named)).stage == Quest::kFinished)},
    {"quest_points", "", false, false, OF_PLAYER(quest_points_of(world, id))},
    {"task", "slayer task", true, false, OF_PLAYER(world.part<SlayerProgress>(id).task.value == named)},
    {"task_left", "", false, false, OF_PLAYER(world.part<SlayerProgress>(id).left)},
    {"task_streak", "", false, false, OF_PLAYER(world.part<SlayerProgress>(id).streak)},
    {"slayer_points", "", false, false, OF_PLAYER(world.part<SlayerProgress>(id).points)},
};
// clang-format on

void grant_stage(Game& game, PlayerId id, i32 quest, i32 stage) {
    expect_subsystem(game.world, Subsystem::quests);
    const Quest& row = *stories_of(game.content).find(QuestId(quest));
    if (stage != Quest::kFinished && stage > std::ssize(row.stages))
        fail("{} has {}", row.name, count_of(row.stages.size(), "stage"));
    put_at_stage(game.world, id, QuestId(quest), static_cast<u8>(stage));
}

/// A new player's items, and just what the quest asks for at its start.
void make_ready(Game& game, PlayerId id, i32 quest, i32 /*number*/) {
    World& world = game.world;
    expect_subsystem(world, Subsystem::quests);
    const Stories& stories = stories_of(game.content);
    const Quest& row = *stories.find(QuestId(quest));
    if (row.stages.empty()) fail("{} has no stages here, so it cannot be played", row.name);
    for (const ItemStack stack : stories.starter_kit) give_item(world, id, stack);
    Player& player = world.player(id);
    for (const SkillLevel& needed : row.requirements) {
        if (player.base_level(needed.skill) < needed.level) player.set_level(needed.skill, needed.level);
    }
    for (const QuestId other : row.quests) put_at_stage(world, id, other, Quest::kFinished);
    for (QuestId other(0); other.value < std::ssize(stories.quests); ++other.value) {
        const bool is_of_use = other.value != quest && !stories.find(other)->stages.empty();
        if (is_of_use && quest_points_of(world, id) < row.quest_points)
            put_at_stage(world, id, other, Quest::kFinished);
    }
}

void grant_task(Game& game, PlayerId id, i32 task, i32 count) {
    expect_subsystem(game.world, Subsystem::slayer);
    set_task(game.world, id, SlayerTaskId(task), count);
}

template <i32 SlayerProgress::*Field>
void grant_slayer(Game& game, PlayerId id, i32 /*named*/, i32 number) {
    expect_subsystem(game.world, Subsystem::slayer);
    game.world.edit<SlayerProgress>(id).*Field = number;
}

const Grant kStoryGrants[] = {
    {"quest", "quest", Quest::kFinished, 0, Quest::kFinished, grant_stage},
    {"ready_for", "quest", 0, 0, 0, make_ready},
    {"task", "slayer task", std::nullopt, 1, INT32_MAX, grant_task},
    {"task_streak", "", std::nullopt, 0, INT32_MAX, grant_slayer<&SlayerProgress::streak>},
    {"slayer_points", "", std::nullopt, 0, INT32_MAX, grant_slayer<&SlayerProgress::points>},
};

}  // namespace

std::span<const Measure> story_measures() {
    return kStoryMeasures;
}

std::span<const Grant> story_grants() {
    return kStoryGrants;
}

std::optional<DialoguePage> page_shown_to(const World& world, PlayerId id) {
    const std::optional<Page> shown = page_of(world, id);
    if (!shown) return std::nullopt;
    const Conversation& state = world.part<Conversation>(id);
    DialoguePage page;
    if (const Speech& line = shown->line; line.text) {
        const NpcState* npc = npc_of(world, state.with);
        page.line = filled_in(world, id, line.text);
        if (line.speaker == Speaker::player) page.speaker = "You";
        if (line.speaker == Speaker::npc)
            page.speaker = npc != nullptr ? stats_of(world, *npc).name : name_in(world, state.dialogue);
    }
    for (const TextId text : choices_offered(world, id)) {
        const Action action{.type = ActionType::choose, .choice = static_cast<i32>(page.offers.size())};
        page.offers.push_back({filled_in(world, id, text), action});
    }
    if (page.offers.empty()) page.offers.push_back({"Continue", {.type = ActionType::proceed}});
    return page;
}

std::string named_in_story(const World& world, const Event& event) {
    switch (event.type) {
        case EventType::shop_opened: return name_in(world, ShopId(event.id));
        case EventType::bought:
        case EventType::sold: return name_of(world.content(), ItemId(event.id));
        case EventType::spoke: return filled_in(world, event.player, TextId(event.id));
        case EventType::quest_stage:
        case EventType::quest_finished: return name_in(world, QuestId(event.id));
        case EventType::task_assigned:
        case EventType::task_finished: return name_in(world, SlayerTaskId(event.id));
        default: return "";
    }
}

void write_stories(JsonWriter& out, const World& world, PlayerId id) {
    if (world.has(Subsystem::quests)) {
        out.key("quests").object([&] {
            for (QuestId quest(0); quest.value < std::ssize(stories_of(world.content()).quests); ++quest.value) {
                if (const u8 stage = progress_of(world, id, quest).stage; stage != 0)
                    out.field(name_in(world, quest), stage);
            }
        });
    }
    if (const SlayerProgress& slayer = world.part<SlayerProgress>(id); slayer != SlayerProgress()) {
        out.key("slayer").object([&] {
            out.field("task", name_in(world, slayer.task));
            out.field("left", slayer.left);
            out.field("streak", slayer.streak);
            out.field("points", slayer.points);
        });
    }
    if (const ShopId shop = shop_open_to(world, id)) out.field("shop", name_in(world, shop));
    if (page_of(world, id)) out.field("dialogue", name_in(world, world.part<Conversation>(id).dialogue));
}

}  // namespace rc
