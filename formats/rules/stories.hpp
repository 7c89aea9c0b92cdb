#pragma once

// The tables of shops, dialogue, quests and slayer. docs/stories.md has their JSON. See tagged.hpp before changing a
// field list.

#include "formats/rules/content.hpp"
#include "formats/rules/primitives.hpp"
#include "formats/rules/scenery_tables.hpp"

// clang-format off
#define RC_STORY_PRIMITIVES(X) \
    X(stage, "who: player, quest: quest", "", "0 before the start, then from 1 on, and 255 once it is finished") \
    X(started, "who: player, quest: quest", "bool", "Whether it is under way or finished") \
    X(finished, "who: player, quest: quest", "bool", "Whether it is finished") \
    X(can_start, "who: player, quest: quest", "bool", "Whether it is not started, and its requirements are met") \
    X(quest_points, "who: player", "", "Those of all finished quests") \
    X(task_left, "who: player", "", "How many the slayer task still asks for") \
    X(task_streak, "who: player", "", "Slayer tasks finished in a row") \
    X(slayer_points, "who: player", "", "Those that the player has") \
    X(can_get_task, "who: player, master: npc = target", "bool", "Whether that NPC would give the player a slayer task now") \
    X(open_shop, "who: player, shop: shop", "effect", "Until the player moves or does something else") \
    X(talk, "who: player, dialogue: dialogue, with: place = target", "effect", "Starts that dialogue") \
    X(start_quest, "who: player, quest: quest", "effect", "At stage 1, if `can_start` holds") \
    X(set_stage, "who: player, quest: quest, stage", "effect", "Of a quest that is under way") \
    X(finish_quest, "who: player, quest: quest", "effect", "One that is under way, with its rewards") \
    X(get_task, "who: player, master: npc = target", "effect", "Draws one of that NPC's slayer tasks, if `can_get_task` holds") \
    X(cancel_task, "who: player", "effect", "It keeps the streak") \
    X(add_slayer_points, "who: player, amount", "effect", "It may be negative") \
    X(talking, "who: player", "bool", "Whether this script's dialogue is still open. A teleport, a shop or another dialogue closes it")
// clang-format on

namespace rc {

using ShopId = Id<struct Shop>;
using DialogueId = Id<struct Dialogue>;
using QuestId = Id<struct Quest>;
using SlayerTaskId = Id<struct SlayerTask>;
using SlayerMasterId = Id<struct SlayerMaster>;

enum class StoryPrimitive : u8 { RC_STORY_PRIMITIVES(RC_PRIMITIVE_ENUMERATOR) };

struct Ware {
    static constexpr i32 kEndless = -1;

    ItemId item;
    /// What the shop tends toward.
    i32 stock = 0;
    /// Ticks for the stock to move by one.
    i32 restock = 100;
    /// In place of the item's value, if it is not 0.
    i32 value = 0;

    RC_FIELDS(Ware, item, stock, restock, value);
};

struct Shop {
    static constexpr std::string_view kNoun = "shop";
    /// Of its own wares and what players have sold to it.
    static constexpr size_t kMostWares = 300;

    std::string name;
    /// Its keepers.
    NpcSet npc;
    ItemId currency;
    /// Whether it buys all that can be traded, and not just its own wares.
    bool general = false;
    /// In thousandths of an item's value, at the usual stock. With `buys_at` 0 it buys nothing.
    i32 sells_at = 1000;
    i32 buys_at = 400;
    /// By how much both fall for each one more in stock.
    i32 change = 30;
    std::vector<Ware> wares;
    Condition when;

    const Ware* find(ItemId item) const;

    RC_FIELDS(Shop, name, npc, currency, general, sells_at, buys_at, change, wares, when);
};

enum class Speaker : u8 { npc, player, narrator };
RC_ENUM_NAMES(Speaker, "npc", "player", "narrator");

// Format version 1 has a dialogue as a graph of nodes, and its packs store these three. Content::link turns such a
// graph into a script.

/// In JSON, what the NPC says, or {"player": text} or {"narrator": text}.
struct Speech {
    Speaker speaker = Speaker::npc;
    TextId text;

    RC_FIELDS(Speech, speaker, text);
};

/// A way on from a node: one that the player chooses by its text, or else the first whose condition holds.
struct Branch {
    TextId text;
    Condition when;
    Effects effects;
    /// A node's place in its dialogue, or -1 for the end. In JSON, its name.
    i16 to = -1;

    RC_FIELDS(Branch, text, when, effects, to);
};

struct DialogueNode {
    std::string name;
    /// These happen on the way in, in the same tick as the condition that led here was tested.
    Effects effects;
    std::vector<Speech> lines;
    std::vector<Branch> choices;
    /// If no choice is on offer.
    std::vector<Branch> next;
    /// Where the script has its first line, or else its choices. It is not stored.
    i32 address = 0;

    RC_FIELDS(DialogueNode, name, effects, lines, choices, next);
};

struct Dialogue {
    static constexpr std::string_view kNoun = "dialogue";
    static constexpr size_t kMostNodes = 1000;

    std::string name;
    /// Who has it, for reports. The interaction that starts it is among the activities.
    NpcSet npc;
    /// Empty unless it is a graph, which starts at the first.
    std::vector<DialogueNode> nodes;
    /// The player is `self`, and the NPC `target`.
    Effects script;

    RC_FIELDS(Dialogue, name, npc, nodes, script);
};

/// With `kill` or `until`, it ends by itself, once all of what it asks for holds. Otherwise a script ends it.
struct QuestStage {
    std::string journal;
    NpcSet kill;
    u16 count = 1;
    Condition until;
    /// On the way in.
    Effects effects;

    bool has_trigger() const { return !kill.empty() || until; }

    RC_FIELDS(QuestStage, journal, kill, count, until, effects);
};

struct SkillReward {
    Skill skill = Skill::attack;
    Experience experience;

    RC_FIELDS(SkillReward, skill, experience);
};

struct Quest {
    static constexpr std::string_view kNoun = "quest";
    /// As a stage.
    static constexpr int kFinished = 255;

    std::string name;
    /// Where it starts, if that is known.
    Tile start{0, 0, -1};
    /// Levels, finished quests, quest points, and anything else.
    std::vector<SkillLevel> requirements;
    std::vector<QuestId> quests;
    i16 quest_points = 0;
    Condition when;
    /// Numbered from 1. A quest without any cannot be played, but a set-up line can finish it.
    std::vector<QuestStage> stages;
    /// Its rewards.
    u8 points = 0;
    std::vector<SkillReward> experience;
    std::vector<ItemStack> items;
    Effects effects;

    RC_FIELDS(Quest, name, start, requirements, quests, quest_points, when, stages, points, experience, items, effects);
};

/// What a slayer task or master asks of a player.
struct Prerequisites {
    u8 combat_level = 0;
    std::vector<SkillLevel> requirements;
    std::vector<QuestId> quests;
    Condition when;

    RC_FIELDS(Prerequisites, combat_level, requirements, quests, when);
};

struct SlayerTask {
    static constexpr std::string_view kNoun = "slayer task";

    std::string name;
    /// Of the NPCs that count. By default it is the name.
    TagId tag;
    Prerequisites needs;
    /// Whether some NPC that can be fought has the tag. Other tasks are never given.
    bool has_npcs = false;

    RC_FIELDS(SlayerTask, name, tag, needs, has_npcs);
};

struct Assignment {
    SlayerTaskId task;
    Range count;
    u16 weight = 1;

    RC_FIELDS(Assignment, task, count, weight);
};

/// A task's points are multiplied by `times` if the streak is a multiple of `every`. The last that fits counts.
struct StreakBonus {
    u16 every = 10;
    u16 times = 1;

    RC_FIELDS(StreakBonus, every, times);
};

struct SlayerMaster {
    static constexpr std::string_view kNoun = "slayer master";

    std::string name;
    NpcSet npc;
    Prerequisites needs;
    /// For each task, from the `points_from`th in a row on.
    u16 points = 0;
    u8 points_from = 5;
    std::vector<StreakBonus> bonuses{{10, 5}, {50, 15}, {100, 25}, {250, 35}, {1000, 50}};
    /// Whether it replaces a task that is not among its own, which ends the streak.
    bool replaces_tasks = false;
    std::vector<Assignment> tasks;

    RC_FIELDS(SlayerMaster, name, npc, needs, points, points_from, bonuses, replaces_tasks, tasks);
};

struct Stories {
    std::vector<Shop> shops;
    std::vector<Dialogue> dialogues;
    std::vector<Quest> quests;
    std::vector<SlayerTask> slayer_tasks;
    std::vector<SlayerMaster> slayer_masters;
    /// What a new player carries.
    std::vector<ItemStack> starter_kit;

    /// Checks that the tables fit each other, as those of an untrusted pack may not.
    void check(const Content& content) const;
    /// Sets `has_npcs`.
    void find_task_npcs(const Content& content);

    /// Null for one that is not there.
    const Shop* find(ShopId id) const { return Content::row(shops, id); }
    const Dialogue* find(DialogueId id) const { return Content::row(dialogues, id); }
    const Quest* find(QuestId id) const { return Content::row(quests, id); }
    const SlayerTask* find(SlayerTaskId id) const { return Content::row(slayer_tasks, id); }
    const SlayerMaster* find(SlayerMasterId id) const { return Content::row(slayer_masters, id); }

    RC_FIELDS(Stories, shops, dialogues, quests, slayer_tasks, slayer_masters, starter_kit);
};

/// Empty tables, if the content has none.
const Stories& stories_of(const Content& content);

/// Appends a script to the code for each dialogue that is a graph, in place of those of an earlier call.
void compile_dialogue_graphs(Content& content);

class NameTable;
/// Adds the names of these tables' things, if `noun` is one of theirs. A "choice" is the id of its text.
void add_story_names(NameTable& names, const Content& content, std::string_view noun);

}  // namespace rc
