#include "formats/language/catalogue.hpp"

#include <set>

#include "formats/language/module.hpp"
#include "formats/pack/pack.hpp"
#include "formats/rules/activities.hpp"
#include "formats/rules/stories.hpp"
#include "libs/base/error.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

template <class T, class Key>
Key add_row(std::vector<T>& table, std::vector<u32>& places, NameTable& names, Key id, const std::string& name) {
    const auto is_taken = [&] { return id.value < std::ssize(places) && places[static_cast<size_t>(id.value)] != 0; };
    if (!id || is_taken()) id = Key(std::max(kFirstOwnId, static_cast<i32>(places.size())));
    if (id.value > kMostContentId) fail("an id can be {} at most", kMostContentId);
    places.resize(std::max(places.size(), static_cast<size_t>(id.value) + 1));
    table.push_back({.id = id, .name = name});
    places[static_cast<size_t>(id.value)] = static_cast<u32>(table.size());
    names.add(name, id.value);
    return id;
}

}  // namespace

Catalogue::Catalogue(Content base) : content_(std::move(base)), names_(content_) {
    content_.link();
    if (content_.graphs_from != 0) content_.code.resize(static_cast<size_t>(std::exchange(content_.graphs_from, 0)));
    for (size_t scope = 0; scope < variable_counts_.size(); ++scope)
        variable_counts_[scope] = static_cast<i32>(content_.variable_count(static_cast<Scope>(scope)));
    for (size_t i = 0; i < content_.item_sets.size(); ++i)
        item_sets_.emplace(content_.item_sets[i].patterns, static_cast<i32>(i));
}

void Catalogue::each_row(JsonView root, std::string_view key, FunctionRef<void(JsonView)> read) {
    attempt([&] {
        size_t place = 0;
        for (const JsonView entry : root.items_of(key)) {
            const std::string& outer = workspace.row;
            const rcs::Override row(workspace.row,
                                    fmt::format("{}{}{}[{}]", outer, outer.empty() ? "" : ".", key, place++));
            attempt([&] { read(entry); });
        }
    });
}

std::vector<rcs::Diagnostic> Catalogue::take_script_errors(const rcs::Module* module) {
    std::vector<std::string_view> known;
    for (size_t tag = 0; !workspace.unknown_tags.empty() && tag < content_.tags.size(); ++tag) {
        if (!workspace.unknown_tags.contains(static_cast<i32>(tag))) known.emplace_back(content_.tags[tag]);
    }
    for (auto& [tag, error] : std::exchange(workspace.unknown_tags, {})) {
        const std::string& name = content_.tags[static_cast<size_t>(tag)];
        error.cause = fmt::format("no NPC, cue or timer has the tag \"{:.40}\"{}", name,
                                  near_matches(name, known).empty() ? "" : suggest(name, known));
        workspace.errors.push_back(std::move(error));
    }
    std::vector<rcs::Diagnostic> taken;
    std::erase_if(workspace.errors, [&](const rcs::Diagnostic& error) {
        const bool is_wanted = module == nullptr || module->has(*error.site.source);
        if (is_wanted) taken.push_back(error);
        return is_wanted;
    });
    return taken;
}

void Catalogue::with_script_errors(FunctionRef<void()> work) {
    std::string last;
    try {
        work();
    } catch (const Error& error) {
        // What would have given those tags may not have been read.
        workspace.unknown_tags.clear();
        if (workspace.errors.empty()) throw;
        last = fmt::format("\n{}", error.what());
    }
    const std::string text = rcs::describe(take_script_errors(), review == nullptr);
    if (!text.empty()) throw PlacedError(text + last);
}

void Catalogue::expect_art(std::string_view noun, i32 id) const {
    const Pack* pack = is_under_review() ? review->pack() : nullptr;
    if (pack == nullptr || !pack->manifest().has_render_data || id < 0) return;
    if (noun != "seq" && noun != "spotanim" && noun != "sound") return;
    const Kind kind = noun == "seq" ? Kind::seq : noun == "sound" ? Kind::sound : Kind::spotanim;
    if (!pack->record(kind, id) && (kind != Kind::sound || !pack->record(Kind::recording, id)))
        fail("there is no {} {} in {}", noun, id, pack->file().name());
}

Activities& Catalogue::activities() {
    if (!activities_) content_.activities = activities_ = std::make_shared<Activities>(activities_of(content_));
    return *activities_;
}

Stories& Catalogue::stories() {
    if (!stories_) content_.stories = stories_ = std::make_shared<Stories>(stories_of(content_));
    return *stories_;
}

bool Catalogue::is_open(std::string_view noun) {
    return noun == "tag" || noun == "text" || noun == "item set";
}

i32 Catalogue::resolve(std::string_view noun, std::string_view text) {
    // A row that is left out needs no suggestions, which take long to find.
    if (workspace.leaves_out && noun == "item" && review == nullptr && !parse_integer(text) &&
        names(noun).all(text).empty())
        fail("there is no item named \"{}\"", text);
    if (!is_open(noun)) return names_.resolve(noun, text);
    if (noun == "item set") return item_set({std::string(text)}).value;
    if (noun == "text") {
        const auto [entry, is_new] = texts_.emplace(text, static_cast<i32>(content_.texts.size()));
        if (is_new) content_.texts.emplace_back(text);
        return entry->second;
    }
    NameTable& tags = names("tag");
    if (tags.all(text).empty()) {
        tags.add(text, static_cast<i32>(content_.tags.size()));
        content_.tags.push_back(name_key(text));
    }
    workspace.unknown_tags.erase(tags.all(text).front());
    return tags.all(text).front();
}

i32 Catalogue::ask_for_tag(std::string_view text, const rcs::Site& site) {
    const std::span<const i32> known = names("tag").all(text);
    if (!known.empty() && !workspace.unknown_tags.contains(known.front())) return known.front();
    return workspace.unknown_tags.emplace(known.empty() ? resolve("tag", text) : known.front(), rcs::Diagnostic{site})
        ->first;
}

ItemSetId Catalogue::item_set(std::vector<std::string> patterns) {
    const auto [entry, is_new] = item_sets_.emplace(patterns, static_cast<i32>(content_.item_sets.size()));
    if (is_new) content_.item_sets.push_back({std::move(patterns)});
    return entry->second;
}

std::vector<ItemId> Catalogue::items_matching(std::span<const std::string> patterns) {
    std::set<ItemId> items;
    for (const std::string& several : patterns) {
        for (std::string_view pattern : split(several, '|')) {
            const bool takes_out = pattern.starts_with('!');
            pattern.remove_prefix(takes_out ? 1 : 0);
            const auto number = parse_integer(pattern);
            if (number && (*number < 0 || *number > kMostContentId)) continue;
            for (const i32 id : number ? std::vector{static_cast<i32>(*number)} : names("item").matching(pattern)) {
                const ItemStats* item = content_.find(ItemId(id));
                if (item == nullptr || (item->note_of && pattern.find('*') != std::string_view::npos)) continue;
                takes_out ? void(items.erase(item->id)) : void(items.insert(item->id));
            }
        }
    }
    return {items.begin(), items.end()};
}

ItemId Catalogue::add_item(ItemId id, const std::string& name) {
    return add_row(content_.items, content_.item_places, names("item"), id, name);
}

NpcId Catalogue::add_npc(NpcId id, const std::string& name) {
    return add_row(content_.npcs, content_.npc_places, names("npc"), id, name);
}

void Catalogue::pin(ItemId id, std::string_view name) {
    const ItemStats* item = content_.find(id);
    if (item == nullptr || item->note_of || name_key(item->name) != name_key(name)) return;
    for (const i32 other : names("item").all(item->name)) (*this)[ItemId(other)].preferred = other == id.value;
    names("item").add(item->name, id.value, true);
}

void Catalogue::declare_variable(Variable variable, bool is_new) {
    const Variable* known = this->variable(variable.name);
    if (known != nullptr && !is_new && known->scope == variable.scope && known->length == variable.length &&
        (variable.type.empty() || known->type == variable.type))
        return;
    names("variable").add(variable.name, static_cast<i32>(content_.variables.size()), true);
    i32& count = variable_counts_[static_cast<size_t>(variable.scope)];
    variable.index = count++;
    content_.variables.push_back(variable);
    for (int i = 1; i < variable.length; ++i)
        content_.variables.push_back({fmt::format("{}[{}]", variable.name, i), variable.scope, count++, variable.type});
}

const Variable* Catalogue::variable(std::string_view name) {
    const auto found = names("variable").all(name);
    return found.empty() ? nullptr : &content_.variables[static_cast<size_t>(found.front())];
}

void Catalogue::find_spent_items() {
    for (ItemStats& item : content_.items) {
        if (!item.becomes || item.leaves) continue;
        const size_t last_word = item.name.rfind(' ');
        const bool is_numbered = last_word != std::string::npos && parse_integer(item.name.substr(last_word + 1));
        for (const std::string_view pattern : split(content_.text(item.becomes), '|')) {
            std::string name(pattern);
            if (const size_t star = name.find('*'); star != std::string::npos)
                name.replace(star, 1, item.name, 0, is_numbered ? last_word : std::string::npos);
            if (!item.leaves && names("item").has_name(name)) item.leaves = ItemId(names("item").meant(name));
        }
    }
}

Content Catalogue::finish() {
    find_spent_items();
    for (ItemSet& set : content_.item_sets) set.items = items_matching(set.patterns);
    const auto by_id = [](const auto& one, const auto& other) { return one.id < other.id; };
    if (!std::is_sorted(content_.items.begin(), content_.items.end(), by_id))
        std::sort(content_.items.begin(), content_.items.end(), by_id);
    if (!std::is_sorted(content_.npcs.begin(), content_.npcs.end(), by_id))
        std::sort(content_.npcs.begin(), content_.npcs.end(), by_id);
    std::stable_sort(content_.item_spawns.begin(), content_.item_spawns.end(),
                     [](const ItemSpawn& one, const ItemSpawn& other) { return one.at.x < other.at.x; });
    if (activities_) {
        activities_->sort();
        activities_->index();
    }
    if (content_.stories) stories().find_task_npcs(content_);
    content_.link();
    return std::move(content_);
}

}  // namespace rc
