#include "formats/compile/content/stories_compiler.hpp"

#include <set>

#include "formats/compile/content/activities_compiler.hpp"
#include "formats/compile/content/built_in.hpp"
#include "formats/rules/primitives.hpp"
#include "formats/rules/stories.hpp"
#include "libs/text/strings.hpp"

namespace rc {

// These are found by the templates of reading.hpp through their arguments, so they cannot be in the unnamed namespace.
static void read_content(Catalogue& catalogue, JsonView source, Speech& line) {
    if (source.is_object()) {
        source.allow_only(enum_names(Speaker{}));
        const auto members = source.members();
        if (members.size() != 1) source.reject("expected one speaker");
        line.speaker = enum_named<Speaker>(members.front().first).value_or(Speaker::npc);
        source = members.front().second;
    }
    line.text = TextId(catalogue.resolve("text", source.string()));
}

static void read_content(Catalogue& catalogue, JsonView source, std::vector<SkillReward>& rewards) {
    rewards.clear();
    for (const auto& member : source.members()) {
        SkillReward& reward = rewards.emplace_back();
        reward.skill =
            static_cast<Skill>(at_path(member.second, [&] { return catalogue.resolve("skill", member.first); }));
        read_content(catalogue, member.second, reward.experience);
    }
}

static void read_content(Catalogue& catalogue, JsonView source, Assignment& assignment) {
    if (!source.is_list()) return read_members(catalogue, source, assignment);
    if (source.size() != 3) source.reject("expected [task, count, weight]");
    read_content(catalogue, source[0], assignment.task);
    read_content(catalogue, source[1], assignment.count);
    source[2].read(assignment.weight);
}

namespace {

constexpr std::array kTables = {"shops", "dialogues", "quests", "slayer_tasks", "slayer_masters", "starter_kit"};

bool has_stories(Catalogue& catalogue, JsonView root) {
    if (catalogue.workspace.module != nullptr && catalogue.workspace.module->has_stories()) return true;
    return std::ranges::any_of(kTables, [&](const char* key) { return root.find(key).has_value(); });
}

bool applies(Catalogue& catalogue, JsonView root) {
    return has_stories(catalogue, root) && meets_needs(catalogue, root);
}

/// A script that calls a primitive, with the NPC as its last argument if it takes one.
Effects call_of(Catalogue& catalogue, StoryPrimitive primitive, std::optional<i32> argument) {
    Content& content = catalogue.content();
    const Effects effects{static_cast<i32>(content.code.size())};
    if (!content.lines.empty() && content.lines.back().file >= 0) content.lines.push_back({effects.address});
    content.code.push_back({Opcode::self});
    if (argument) content.code.push_back({Opcode::push, 0, *argument});
    if (primitive != StoryPrimitive::open_shop) content.code.push_back({Opcode::target});
    const auto count = static_cast<u8>(std::ssize(content.code) - effects.address);
    content.code.insert(
        content.code.end(),
        {{Opcode::primitive, count, operand_of(Family::stories, primitive)}, {Opcode::pop}, {Opcode::end}});
    return effects;
}

class StoryReader {
public:
    StoryReader(Catalogue& catalogue, JsonView root)
        : catalogue_(catalogue), tables_(catalogue.stories()), root_(root) {}

    void run() {
        read_rows(catalogue_, root_, "quests", tables_.quests);
        if (const auto kit = root_.find("starter_kit")) read_content(catalogue_, *kit, tables_.starter_kit);
        catalogue_.each_row(root_, "shops", [&](JsonView entry) { read_shop(entry); });
        catalogue_.each_row(root_, "slayer_tasks", [&](JsonView entry) { read_task(entry); });
        catalogue_.each_row(root_, "slayer_masters", [&](JsonView entry) { read_master(entry); });
        catalogue_.each_row(root_, "dialogues", [&](JsonView entry) { read_dialogue(entry); });
        attach_remaining_handlers(catalogue_, "quest", tables_.quests);
        rcs::Module* module = catalogue_.workspace.module;
        if (module == nullptr) return;
        for (const auto& found : module->take(&rcs::ScriptFile::dialogues)) {
            module->attempt(found.file, found.own.at, [&] {
                if (found.own.once || found.own.actor || found.own.when || !found.own.arguments.empty())
                    fail(R"(a dialogue has only a name and a block; "on talk" gives one to an NPC)");
                const Effects script = module->effects_of(found.file, found.own, {rcs::kPlayer, rcs::kNpc});
                Dialogue& row = tables_.dialogues[catalogue_.row_named(tables_.dialogues, found.own.event)];
                row.nodes.clear();
                row.script = script;
            });
        }
    }

private:
    template <class T>
    i32 place_of(std::vector<T>& table, JsonView entry) {
        return static_cast<i32>(catalogue_.row_named(table, entry.at("name").string()));
    }

    /// Makes an option of some NPCs call a primitive.
    void hook(Interaction row, std::string_view option, StoryPrimitive primitive, std::optional<i32> argument) {
        if (row.npc.empty()) return;
        row.effects = call_of(catalogue_, primitive, argument);
        row.option = TagId(catalogue_.resolve("tag", option));
        catalogue_.activities().interactions.push_back(std::move(row));
    }

    void read_shop(JsonView entry) {
        const i32 id = place_of(tables_.shops, entry);
        Shop& shop = tables_.shops[static_cast<size_t>(id)];
        read_members(catalogue_, entry, shop);
        if (!shop.currency)
            shop.currency = ItemId(at_path(entry, [&] { return catalogue_.resolve("item", usual_currency()); }));
        if (catalogue_.is_under_review() && shop.buys_at > shop.sells_at)
            entry.reject("it buys at {}, above its own price of {}, so players can make money without end",
                         shop.buys_at, shop.sells_at);
        if (!entry.find("npc")) return;
        hook({.npc = shop.npc}, "Trade", StoryPrimitive::open_shop, id);
        // A keeper with nothing else to say shows the wares.
        NpcSet silent = shop.npc;
        const TagId talk(catalogue_.resolve("tag", "Talk-to"));
        const std::vector<Interaction>& rows = catalogue_.activities().interactions;
        for (; rows_seen_ < rows.size(); ++rows_seen_) {
            if (rows[rows_seen_].option == talk)
                talkers_.insert(rows[rows_seen_].npc.ids.begin(), rows[rows_seen_].npc.ids.end());
        }
        std::erase_if(silent.ids, [&](NpcId npc) { return talkers_.contains(npc); });
        hook({.npc = silent}, "Talk-to", StoryPrimitive::open_shop, id);
    }

    void read_task(JsonView entry) {
        SlayerTask& task = tables_.slayer_tasks[static_cast<size_t>(place_of(tables_.slayer_tasks, entry))];
        read_members(catalogue_, entry, task);
        if (!task.tag) task.tag = TagId(catalogue_.resolve("tag", task.name));
    }

    void read_master(JsonView entry) {
        SlayerMaster& master = tables_.slayer_masters[static_cast<size_t>(place_of(tables_.slayer_masters, entry))];
        read_members(catalogue_, entry, master, {"dialogue"});
        if (entry.find("npc")) hook({.npc = master.npc}, "Assignment", StoryPrimitive::get_task, {});
        if (const auto dialogue = entry.find("dialogue"))
            hook({.npc = master.npc}, "Talk-to", StoryPrimitive::talk,
                 read_name(catalogue_, *dialogue, Dialogue::kNoun));
    }

    /// Only format version 1 has dialogues in JSON. A branch's `to` is a node's name, and the name alone is a branch.
    Branch read_branch(JsonView source, const NameTable& nodes) {
        Branch branch;
        if (!source.is_string()) read_members(catalogue_, source, branch, {"to"});
        if (const auto to = source.is_string() ? source : source.find("to")) {
            const std::string& name = to->string();
            branch.to = static_cast<i16>(at_path(*to, [&] { return nodes.resolve(name); }));
        }
        return branch;
    }

    DialogueNode read_node(JsonView source, const NameTable& nodes) {
        DialogueNode node;
        read_members(catalogue_, source, node, {"choices", "next"});
        for (const JsonView choice : source.items_of("choices")) {
            node.choices.push_back(read_branch(choice, nodes));
            if (!node.choices.back().text) choice.reject(R"(a choice needs a "text")");
        }
        if (const auto next = source.find("next")) {
            for (const JsonView one : next->is_list() ? next->items() : std::vector{*next})
                node.next.push_back(read_branch(one, nodes));
        }
        return node;
    }

    void read_dialogue(JsonView entry) {
        const i32 id = place_of(tables_.dialogues, entry);
        Dialogue& dialogue = tables_.dialogues[static_cast<size_t>(id)];
        entry.allow_only(std::array<std::string_view, 7>{"name", "npc", "nodes", "option", "near", "radius", "when"});
        read_members(catalogue_, entry, dialogue, {"nodes", "option", "near", "radius", "when"});
        if (const auto list = entry.find("nodes")) {
            if (list->size() > Dialogue::kMostNodes)
                list->reject("there can be {} nodes at most", Dialogue::kMostNodes);
            NameTable nodes("node");
            for (size_t i = 0; i < list->size(); ++i) {
                const std::string name = (*list)[i].get<std::string>("name", i == 0 ? "start" : "");
                if (name.empty() || !nodes.all(name).empty()) (*list)[i].reject("each node needs a name of its own");
                nodes.add(name, static_cast<i32>(i));
            }
            dialogue.nodes.clear();
            catalogue_.each_row(entry, "nodes", [&](JsonView node) {
                DialogueNode& read = dialogue.nodes.emplace_back();
                read = read_node(node, nodes);
            });
        }
        if (dialogue.nodes.empty() && (entry.find("nodes") || !dialogue.script))
            entry.reject(R"(expected some "nodes")");
        if (!entry.find("npc")) return;
        Interaction row{.npc = dialogue.npc,
                        .near = entry.get("near", kNoTile),
                        .radius = entry.get("radius", Interaction().radius)};
        if (const auto when = entry.find("when")) read_content(catalogue_, *when, row.when);
        hook(row, entry.get<std::string>("option", "Talk-to"), StoryPrimitive::talk, id);
    }

    Catalogue& catalogue_;
    Stories& tables_;
    JsonView root_;
    /// The NPCs that talk in the first `rows_seen_` interactions.
    std::set<NpcId> talkers_;
    size_t rows_seen_ = 0;
};

}  // namespace

bool meets_needs(Catalogue& catalogue, JsonView root) {
    const auto needs = root.find("needs");
    if (!needs) return true;
    needs->allow_only(std::array<std::string_view, 2>{"npcs", "items"});
    const auto has_all = [&](std::string_view key, std::string_view noun) {
        const std::vector<JsonView> names = needs->items_of(key);
        return std::all_of(names.begin(), names.end(), [&](JsonView name) {
            const auto patterns = split(name.string(), '|');
            return std::any_of(patterns.begin(), patterns.end(),
                               [&](std::string_view one) { return !catalogue.names(noun).matching(one).empty(); });
        });
    };
    return has_all("npcs", "npc") && has_all("items", "item");
}

void declare_stories(Catalogue& catalogue, JsonView root) {
    rcs::Module* module = catalogue.workspace.module;
    if (!applies(catalogue, root)) {
        if (module != nullptr && has_stories(catalogue, root)) module->leaves_out = true;
        return;
    }
    Stories& tables = catalogue.stories();
    declare_rows(catalogue, root, "shops", tables.shops);
    declare_rows(catalogue, root, "dialogues", tables.dialogues);
    declare_rows(catalogue, root, "quests", tables.quests);
    declare_rows(catalogue, root, "slayer_tasks", tables.slayer_tasks);
    declare_rows(catalogue, root, "slayer_masters", tables.slayer_masters);
    if (module == nullptr) return;
    for (const auto& found : module->take(&rcs::ScriptFile::dialogues))
        catalogue.row_named(tables.dialogues, found.own.event);
    for (const std::string& name : module->names_of_talks()) catalogue.row_named(tables.dialogues, name);
}

bool read_stories(Catalogue& catalogue, JsonView root) {
    if (applies(catalogue, root)) {
        StoryReader(catalogue, root).run();
        return true;
    }
    if (rcs::Module* module = catalogue.workspace.module) {
        module->take(&rcs::ScriptFile::dialogues);
        module->take_sections("quest");
    }
    return !has_stories(catalogue, root);
}

Effects add_dialogue(Catalogue& catalogue, const std::string& name, const NpcSet& npcs, Effects script) {
    std::vector<Dialogue>& dialogues = catalogue.stories().dialogues;
    const size_t row = name.empty() ? dialogues.size() : catalogue.row_named(dialogues, name);
    if (name.empty()) dialogues.push_back({npcs.empty() ? "" : catalogue[npcs.ids.front()].name});
    dialogues[row] = {dialogues[row].name, npcs, {}, script};
    return call_of(catalogue, StoryPrimitive::talk, static_cast<i32>(row));
}

}  // namespace rc
