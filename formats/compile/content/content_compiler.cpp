#include "formats/compile/content/content_compiler.hpp"

#include "formats/compile/content/activities_compiler.hpp"
#include "formats/compile/content/reading.hpp"
#include "formats/compile/content/stories_compiler.hpp"
#include "formats/rules/primitives.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

/// The names of a consumable's items, from the whole one to the last portion.
std::vector<std::string> portions_of(JsonView entry) {
    constexpr i64 kMostDoses = 10;
    if (const auto listed = entry.find("portions")) return listed->as<std::vector<std::string>>();
    const std::string& name = entry.at("name").string();
    if (!entry.find("doses")) return {name};
    std::vector<std::string> names;
    for (i64 doses = entry.at("doses").integer(1, kMostDoses); doses > 0; --doses)
        names.push_back(fmt::format("{}({})", name, doses));
    return names;
}

/// Only format version 1 has routines in JSON.
void declare_routine(rcs::Module& module, JsonView entry) {
    entry.allow_only(std::array<std::string_view, 4>{"name", "parameters", "value", "do"});
    Routine routine{.name = entry.at("name").string(),
                    .is_formula = entry.find("value").has_value(),
                    .self_type = "any",
                    .result = "any"};
    for (const JsonView parameter : entry.items_of("parameters"))
        routine.parameters.push_back(upgraded_parameter(parameter.string()));
    if (routine.is_formula == entry.find("do").has_value()) entry.reject(R"(a routine has either "value" or "do")");
    if (routine.parameters.size() > kLocalsPerFrame)
        entry.reject("a routine has {} parameters at most", kLocalsPerFrame);
    module.routine_row(routine);
}

void read_routine(Catalogue& catalogue, JsonView entry) {
    const std::span<const i32> rows = catalogue.names(Routine::kNoun).all(entry.at("name").string());
    if (rows.empty()) return;
    Routine& routine = catalogue.content().routines[static_cast<size_t>(rows.front())];
    const rcs::Override own(catalogue.workspace.signature, {});
    for (const std::string& text : routine.parameters)
        catalogue.workspace.signature.locals.push_back({lower_case(parse_parameter(text).name), rcs::kAny});
    routine.address = routine.is_formula ? compile_formula(catalogue, entry.at("value"), rcs::kAny)
                                         : compile_effects(catalogue, entry.at("do"));
}

/// The entry's id, if there is such a thing and the entry names it rightly or not at all.
template <class Key>
std::optional<Key> agreeing_id(const Content& content, JsonView entry, std::string_view noun) {
    const auto id = entry.get("id", Key());
    const auto name = entry.find("name");
    const auto* known = content.find(id);
    if (known != nullptr && (!name || name_key(name->string()) == name_key(known->name))) return id;
    if (!name) id ? entry.reject("there is no {} {}", noun, id.value) : entry.reject("expected an id or a name");
    return std::nullopt;
}

/// What an entry's name stands for. One that may be new is not taken for a gameval that it equals by chance.
std::span<const i32> known_by(const NameTable& names, const std::string& name, bool may_be_new) {
    const bool may_be_gameval = !may_be_new || name.find('_') != std::string::npos;
    return may_be_gameval || names.has_name(name) ? names.all(name) : std::span<const i32>();
}

/// Starts a thing as a copy of the one that the entry says it is like.
template <class Key>
void copy_model(Catalogue& catalogue, JsonView entry, Key id) {
    const auto like = entry.find("like");
    if (!like) return;
    Key model;
    read_content(catalogue, *like, model);
    if (!model) return;
    auto copy = catalogue[model];
    copy.id = id;
    copy.name = catalogue[id].name;
    catalogue[id] = copy;
}

}  // namespace

void ContentCompiler::in_steps(FunctionRef<void(Step)> run) {
    run(&ContentCompiler::declare);
    run(&ContentCompiler::declare_things);
    apply_item_rules();
    run(&ContentCompiler::declare_subsystems);
    run(&ContentCompiler::read);
    run(&ContentCompiler::read_subsystems);
    if (catalogue_.review != nullptr) catalogue_.review->run_deferred();
}

void ContentCompiler::add(std::span<const ContentFile> files) {
    std::deque<rcs::Module> modules;
    const auto in_file = [&](const std::string& name, FunctionRef<void()> work) {
        const auto attempt = [&] { catalogue_.attempt(work); };
        if (name.empty()) return attempt();
        catalogue_.review != nullptr ? catalogue_.review->in_file(name, attempt) : within(name, attempt);
    };
    for (const ContentFile& file : files)
        in_file(file.name, [&] { modules.emplace_back(catalogue_, file.root, file.name, file.program); });
    const auto for_all = [&](Step step) {
        for (rcs::Module& module : modules) {
            const size_t earlier = left_out_.size();
            const rcs::Override in_hand(catalogue_.workspace.module, &module);
            in_file(module.name(), [&] { (this->*step)(module.root()); });
            for (Review::Fault& reason : std::span(left_out_).subspan(earlier)) reason.file = module.name();
        }
    };
    catalogue_.with_script_errors([&] {
        in_steps(for_all);
        for (rcs::Module& module : modules) {
            module.report_the_rest(kContentEvents);
            if (catalogue_.review == nullptr) continue;
            const std::string errors = rcs::describe(catalogue_.take_script_errors(&module));
            if (!errors.empty()) in_file(module.name(), [&] { fail("{}", errors); });
        }
    });
}

void ContentCompiler::add(rcs::Module& module) {
    const rcs::Override in_hand(catalogue_.workspace.module, &module);
    const rcs::Override usual(catalogue_.workspace.signature, {});
    in_steps([&](Step step) { catalogue_.attempt([&] { (this->*step)(module.root()); }); });
}

void ContentCompiler::add_tables(JsonView root) {
    in_steps([&](Step step) { (this->*step)(root); });
}

void ContentCompiler::declare_subsystems(JsonView root) {
    declare_stories(catalogue_, root);
}

void ContentCompiler::read_subsystems(JsonView root) {
    const bool has_stories = read_stories(catalogue_, root);
    if (!has_stories) left_out_.push_back({"", R"(its stories, since its "needs" are not met)"});
    for (std::string& reason : read_activities(catalogue_, root, has_stories))
        left_out_.push_back({"", std::move(reason)});
}

void ContentCompiler::declare(JsonView root) {
    Content& content = catalogue_.content();
    declare_rows(catalogue_, root, "weapon_types", content.weapon_types);
    declare_rows(catalogue_, root, "gear_effects", content.gear_effects);
    declare_rows(catalogue_, root, "npc_rules", content.npc_rules);
    catalogue_.each_row(root, "npc_rules", [&](JsonView rule) { catalogue_.resolve("tag", rule.at("name").string()); });
    declare_rows(catalogue_, root, "specials", content.specials);
    declare_rows(catalogue_, root, "consumables", content.consumables);
    declare_rows(catalogue_, root, "prayers", content.prayers);
    declare_rows(catalogue_, root, "spells", content.spells);
    rcs::Module* module = catalogue_.workspace.module;
    if (module == nullptr) return;
    module->refuse_members({"routines", "variables", "dialogues", "triggers", "phases", "memory", "responses"});
    module->declare();
    catalogue_.each_row(root, "routines", [&](JsonView entry) { declare_routine(*module, entry); });
    catalogue_.each_row(root, "variables", [&](JsonView entry) {
        entry.allow_only(std::array<std::string_view, 2>{"name", "scope"});
        catalogue_.declare_variable({entry.at("name").string(), entry.get("scope", Scope::world)});
    });
}

void ContentCompiler::add_pins(JsonView root) {
    const auto pins = root.find("pins");
    if (!pins) return;
    for (const auto& [name, id] : pins->members()) catalogue_.pin(id.as<ItemId>(), name);
}

void ContentCompiler::declare_things(JsonView root) {
    add_pins(root);
    const bool all_may_be_new = catalogue_.workspace.module != nullptr && catalogue_.workspace.module->all_may_be_new;
    catalogue_.each_row(root, "items", [&](JsonView entry) {
        if (entry.find("match")) return;
        const std::vector<ItemId> meant = items_meant(entry, all_may_be_new);
        if (entry.get("preferred", false)) catalogue_.pin(meant[0], catalogue_[meant[0]].name);
    });
    catalogue_.each_row(root, "npcs", [&](JsonView entry) { npcs_meant(entry, all_may_be_new); });
    catalogue_.each_row(root, "consumables", [&](JsonView entry) {
        for (const std::string& name : portions_of(entry)) items_named(name);
    });
}

void ContentCompiler::read(JsonView root) {
    Content& content = catalogue_.content();
    if (catalogue_.workspace.module != nullptr) catalogue_.workspace.module->compile_procedures();
    catalogue_.each_row(root, "routines", [&](JsonView entry) { read_routine(catalogue_, entry); });
    read_rows(catalogue_, root, "weapon_types", content.weapon_types);
    read_rows(catalogue_, root, "gear_effects", content.gear_effects);
    read_rows(catalogue_, root, "specials", content.specials);
    read_rows(catalogue_, root, "prayers", content.prayers);
    read_rows(catalogue_, root, "spells", content.spells);
    read_rows(catalogue_, root, "consumables", content.consumables, {"portions", "doses", "leaves"});
    catalogue_.each_row(root, "consumables", [&](JsonView entry) { read_consumable(entry); });
    catalogue_.each_row(root, "items", [&](JsonView entry) { add_item(entry, false); });
    catalogue_.each_row(root, "npcs", [&](JsonView entry) { add_npc(entry, false); });
    read_rows(catalogue_, root, "npc_rules", content.npc_rules, {"npcs"});
    catalogue_.each_row(root, "npc_rules", [&](JsonView entry) { tag_npcs_of(entry); });
    attach_remaining_handlers(catalogue_, "rule", content.npc_rules);
    attach_remaining_handlers(catalogue_, "gear", content.gear_effects);
    attach_remaining_handlers(catalogue_, "special", content.specials);
    attach_remaining_handlers(catalogue_, "prayer", content.prayers);
    attach_remaining_handlers(catalogue_, "spell", content.spells);
    attach_remaining_handlers(catalogue_, "consumable", content.consumables);
    attach_remaining_handlers(catalogue_, "npc", "npc",
                              [&](i32 id) { attach_handlers(catalogue_, catalogue_[NpcId(id)]); });
    catalogue_.each_row(root, "areas",
                        [&](JsonView entry) { read_members(catalogue_, entry, content.areas.emplace_back()); });
    read_item_spawns(root);
    if (const auto dragonfire = root.find("dragonfire")) read_members(catalogue_, *dragonfire, content.dragonfire);
}

std::vector<ItemId> ContentCompiler::items_named(const std::string& name) {
    const auto ids = known_by(catalogue_.names("item"), name, true);
    if (!ids.empty()) return std::vector<ItemId>(ids.begin(), ids.end());
    return {new_items_.emplace_back(catalogue_.add_item({}, name))};
}

std::vector<ItemId> ContentCompiler::items_meant(JsonView entry, bool may_be_new) {
    if (const auto id = agreeing_id<ItemId>(catalogue_.content(), entry, "item")) return {*id};
    const std::string& name = entry.at("name").string();
    const auto ids = known_by(catalogue_.names("item"), name, entry.get("new", may_be_new));
    if (!ids.empty()) return std::vector<ItemId>(ids.begin(), ids.end());
    if (!entry.get("new", may_be_new)) read_name(catalogue_, entry.at("name"), "item");
    const auto id = entry.get("id", ItemId());
    return {new_items_.emplace_back(at_path(entry, [&] { return catalogue_.add_item(id, name); }))};
}

std::vector<NpcId> ContentCompiler::npcs_meant(JsonView entry, bool may_be_new) {
    if (const auto id = agreeing_id<NpcId>(catalogue_.content(), entry, "NPC")) return {*id};
    const std::string& name = entry.at("name").string();
    const auto level = entry.get<std::optional<i16>>("level", {});
    std::vector<NpcId> meant;
    for (const i32 id : known_by(catalogue_.names("npc"), name, entry.get("new", may_be_new))) {
        if (!level || catalogue_[NpcId(id)].level == *level) meant.emplace_back(id);
    }
    if (!meant.empty()) return meant;
    if (!entry.get("new", may_be_new)) {
        read_name(catalogue_, entry.at("name"), "npc");
        entry.reject("no NPC named \"{}\" is of level {}", name, level.value_or(0));
    }
    const auto wanted = entry.get("id", NpcId());
    const NpcId id = at_path(entry, [&] { return catalogue_.add_npc(wanted, name); });
    catalogue_[id].level = level.value_or(0);
    catalogue_[id].attackable = true;
    return {id};
}

void ContentCompiler::add_item(JsonView entry, bool may_be_new) {
    if (const auto match = entry.find("match")) {
        if (ItemSetId unused; catalogue_.is_under_review()) read_content(catalogue_, *match, unused);
        ItemStats checked_even_if_nothing_matches;
        read_members(catalogue_, entry, checked_even_if_nothing_matches, {"match"});
        read_item_rule(entry, catalogue_.items_matching(patterns_in(*match)));
        catalogue_.content().item_rules.push_back(entry.text());
        return;
    }
    const std::vector<ItemId> meant = items_meant(entry, may_be_new);
    apply_item_rules();
    for (const ItemId id : meant) {
        copy_model(catalogue_, entry, id);
        read_members(catalogue_, entry, catalogue_[id], {"id", "name", "new", "like"});
    }
}

void ContentCompiler::add_npc(JsonView entry, bool may_be_new) {
    for (const NpcId id : npcs_meant(entry, may_be_new)) {
        copy_model(catalogue_, entry, id);
        // Half of a list of drops would not link, so a bad entry must not leave one behind.
        NpcStats npc = catalogue_[id];
        read_members(catalogue_, entry, npc, {"id", "name", "new", "like"});
        attach_handlers(catalogue_, npc);
        catalogue_[id] = std::move(npc);
    }
}

void ContentCompiler::read_item_rule(JsonView rule, std::span<const ItemId> items) {
    for (const ItemId id : items) read_members(catalogue_, rule, catalogue_[id], {"match", "id", "name"});
}

void ContentCompiler::apply_item_rules() {
    if (new_items_.empty()) return;
    // The stored rules are not the file's own.
    if (catalogue_.is_under_review()) return catalogue_.review->in_file("", [&] { apply_item_rules(); });
    std::sort(new_items_.begin(), new_items_.end());
    for (const std::string& text : catalogue_.content().item_rules) {
        const JsonDocument rule(text);
        std::vector<ItemId> items = catalogue_.items_matching(patterns_in(rule.root().at("match")));
        std::erase_if(items, [&](ItemId id) { return !std::binary_search(new_items_.begin(), new_items_.end(), id); });
        read_item_rule(rule.root(), items);
    }
    new_items_.clear();
}

void ContentCompiler::read_consumable(JsonView entry) {
    const ConsumableId consumable(read_name(catalogue_, entry.at("name"), Consumable::kNoun));
    const std::vector<std::string> portions = portions_of(entry);
    for (size_t i = 0; i < portions.size(); ++i) {
        for (const ItemId id : items_named(portions[i])) {
            catalogue_[id].consumable = consumable;
            if (i + 1 < portions.size()) {
                catalogue_[id].leaves = ItemId(catalogue_.names("item").meant(portions[i + 1]));
            } else if (const auto leaves = entry.find("leaves")) {
                read_content(catalogue_, *leaves, catalogue_[id].leaves);
            }
        }
    }
}

/// Ids differ between builds, so they count only together with a name.
void ContentCompiler::tag_npcs_of(JsonView rule) {
    const TagId tag(catalogue_.resolve("tag", rule.at("name").string()));
    const auto add_to = [&](std::vector<TagId>& tags) {
        if (std::ranges::count(tags, tag) == 0) tags.push_back(tag);
    };
    for (const JsonView kind : rule.items_of("npcs")) {
        const JsonView name = kind.is_object() ? kind.at("name") : kind;
        const auto ids = kind.is_object() ? kind.at("ids").as<std::vector<i32>>() : std::vector<i32>();
        const std::vector<i32> named = catalogue_.names("npc").matching(name.string());
        if (named.empty() && catalogue_.is_under_review()) read_name(catalogue_, name, "npc");
        for (const i32 id : named) {
            if (!ids.empty() && std::ranges::count(ids, id) == 0) continue;
            add_to(catalogue_[NpcId(id)].tags);
            for (NpcVersion& version : catalogue_[NpcId(id)].other_versions) add_to(version.tags);
        }
    }
}

void ContentCompiler::read_item_spawns(JsonView root) {
    std::vector<ItemSpawn>& spawns = catalogue_.content().item_spawns;
    catalogue_.each_row(root, "item_spawns", [&](JsonView entry) {
        ItemSpawn spawn;
        read_members(catalogue_, entry, spawn, {"remove"});
        if (!spawn.item || !entry.find("at")) entry.reject(R"(expected "item" and "at")");
        if (spawned_.empty()) {
            for (const ItemSpawn& earlier : spawns) spawned_.emplace(earlier.item, tile_value(earlier.at));
        }
        const auto is_same = [&](const ItemSpawn& earlier) {
            return earlier.at == spawn.at && earlier.item == spawn.item;
        };
        if (!spawned_.emplace(spawn.item, tile_value(spawn.at)).second) std::erase_if(spawns, is_same);
        if (!entry.get("remove", false)) spawns.push_back(spawn);
    });
}

}  // namespace rc
