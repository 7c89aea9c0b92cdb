#include "formats/rules/stories.hpp"

#include "formats/rules/content_names.hpp"
#include "libs/base/error.hpp"

namespace rc {
namespace {

template <class T, class Check>
void check_each(const std::vector<T>& table, Check&& check) {
    for (const T& row : table) {
        try {
            check(row);
        } catch (const Error& error) {
            fail("the {} {}: {}", T::kNoun, row.name, error.what());
        }
    }
}

void check_shop(const Shop& shop, const Content& content) {
    constexpr i32 kMostThousandths = 1'000'000;
    const ItemStats* currency = content.find(shop.currency);
    if (currency == nullptr || !currency->stackable) fail("its currency has to be an item that stacks");
    for (const i32 share : {shop.sells_at, shop.buys_at, shop.change}) {
        if (share < 0 || share > kMostThousandths) fail("its prices are not from 0 to {}", kMostThousandths);
    }
    if (shop.wares.size() > Shop::kMostWares) fail("it has more than {} wares", Shop::kMostWares);
    for (const Ware& ware : shop.wares) {
        if (content.find(ware.item) == nullptr) fail("a ware has no item");
        if (shop.find(ware.item) != &ware) fail("it lists {} twice", name_of(content, ware.item));
        if (ware.stock < Ware::kEndless || ware.restock < 1 || ware.value < 0)
            fail("the stock, restock or value of {} is out of range", name_of(content, ware.item));
    }
}

void check_dialogue(const Dialogue& dialogue) {
    if (dialogue.nodes.size() > Dialogue::kMostNodes) fail("it has more than {} nodes", Dialogue::kMostNodes);
    const auto is_lost = [&](const Branch& branch) {
        return branch.to < -1 || branch.to >= std::ssize(dialogue.nodes);
    };
    for (const DialogueNode& node : dialogue.nodes) {
        if (node.choices.size() > kMostOptions || node.lines.size() > UINT8_MAX)
            fail("a node has more than {} choices or {} lines", kMostOptions, UINT8_MAX);
        if (std::any_of(node.choices.begin(), node.choices.end(), is_lost) ||
            std::any_of(node.next.begin(), node.next.end(), is_lost))
            fail("the node {} leads to one that is not there", node.name);
    }
}

}  // namespace

const Ware* Shop::find(ItemId item) const {
    const auto found = std::find_if(wares.begin(), wares.end(), [&](const Ware& ware) { return ware.item == item; });
    return found != wares.end() ? &*found : nullptr;
}

void Stories::check(const Content& content) const {
    check_each(shops, [&](const Shop& shop) { check_shop(shop, content); });
    check_each(dialogues, check_dialogue);
    for (const ItemStack stack : starter_kit) {
        if (content.find(stack.item) == nullptr || stack.count < 1) fail("an item of the starter kit is out of range");
    }
    check_each(quests, [&](const Quest& quest) {
        if (std::ssize(quest.stages) >= Quest::kFinished) fail("it has more than {} stages", Quest::kFinished - 1);
        for (const QuestId other : quest.quests) {
            if (find(other) == nullptr) fail("it needs a quest that is not there");
        }
        for (const ItemStack stack : quest.items) {
            if (content.find(stack.item) == nullptr || stack.count < 1) fail("a reward is out of range");
        }
    });
    check_each(slayer_masters, [&](const SlayerMaster& master) {
        for (const Assignment& one : master.tasks) {
            if (find(one.task) == nullptr || one.count.least < 1 || one.count.most < one.count.least)
                fail("each of its tasks needs a \"task\", and a \"count\" of at least 1");
        }
        for (const StreakBonus& bonus : master.bonuses) {
            if (bonus.every == 0) fail("a bonus cannot be for every 0 tasks");
        }
    });
}

void Stories::find_task_npcs(const Content& content) {
    std::vector<bool> is_used(content.tags.size());
    for (const NpcStats& npc : content.npcs) {
        for (const TagId tag : npc.tags) {
            if (npc.hitpoints > 0 && static_cast<size_t>(tag.value) < is_used.size())
                is_used[static_cast<size_t>(tag.value)] = true;
        }
    }
    for (SlayerTask& task : slayer_tasks)
        task.has_npcs =
            static_cast<size_t>(task.tag.value) < is_used.size() && is_used[static_cast<size_t>(task.tag.value)];
}

const Stories& stories_of(const Content& content) {
    static const Stories kNone;
    return content.stories ? *content.stories : kNone;
}

void add_story_names(NameTable& names, const Content& content, std::string_view noun) {
    const Stories& stories = stories_of(content);
    if (noun == Shop::kNoun) add_rows(names, stories.shops);
    if (noun == Dialogue::kNoun) add_rows(names, stories.dialogues);
    if (noun == Quest::kNoun) add_rows(names, stories.quests);
    if (noun == SlayerTask::kNoun) add_rows(names, stories.slayer_tasks);
    if (noun == SlayerMaster::kNoun) add_rows(names, stories.slayer_masters);
    if (noun != "choice") return;
    for (const Operation& operation : content.code) {
        if (operation.opcode != Opcode::option) continue;
        const std::string_view text = content.text(TextId(operation.operand));
        if (names.all(text).empty()) names.add(text, operation.operand);
    }
}

}  // namespace rc
