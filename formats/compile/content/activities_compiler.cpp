#include "formats/compile/content/activities_compiler.hpp"

#include <set>

#include "formats/compile/content/content_compiler.hpp"
#include "formats/compile/content/scenery.hpp"
#include "formats/compile/content/stories_compiler.hpp"
#include "formats/pack/pack.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

bool exists(Catalogue& catalogue, LocId id) {
    return catalogue.activities().find(id) != nullptr;
}

bool exists(Catalogue& catalogue, NpcId id) {
    return catalogue.content().find(id) != nullptr;
}

/// An NPC that no cache defines offers every option.
template <class Key>
bool offers(const Activities& tables, Key id, TagId option) {
    const auto* kind = tables.find(id);
    return kind == nullptr || is_among(kind->options, option) ||
           std::ranges::count(kind->further_options, option, &FurtherOption::text) > 0;
}

/// Whether the loc paints the first of the colours in one of the others, and nothing else in that one.
bool is_recoloured(const LocKind& kind, const std::vector<u16>& colours) {
    return std::any_of(kind.recolours.begin(), kind.recolours.end(), [&](const std::array<u16, 2>& swap) {
        const auto paints_alike = [&](const std::array<u16, 2>& other) { return other[1] == swap[1]; };
        return swap[0] == colours.front() && std::count(colours.begin() + 1, colours.end(), swap[1]) > 0 &&
               std::count_if(kind.recolours.begin(), kind.recolours.end(), paints_alike) == 1;
    });
}

template <class Key>
std::vector<i32> selected(Catalogue& catalogue, JsonView source, std::string_view noun);

template <class Key>
std::vector<i32> filtered(Catalogue& catalogue, JsonView source, std::string_view noun) {
    constexpr bool kIsLoc = std::is_same_v<Key, LocId>;
    source.allow_only(
        std::span<const std::string_view>(std::array<std::string_view, 4>{"name", "ids", "options", "recolour"})
            .first(kIsLoc ? 4 : 3));
    const Activities& tables = catalogue.activities();
    std::vector<i32> ids = selected<Key>(catalogue, source.at("name"), noun);
    if (const auto only = source.find("ids"))
        std::erase_if(ids, [listed = only->as<std::vector<i32>>()](i32 id) { return !is_among(listed, id); });
    for (const JsonView name : source.items_of("options")) {
        const TagId option(catalogue.resolve("tag", name.string()));
        std::erase_if(ids, [&](i32 id) { return !offers(tables, Key(id), option); });
    }
    if (const auto recolour = source.find("recolour")) {
        const auto colours = recolour->as<std::vector<u16>>();
        if (colours.size() < 2) recolour->reject("expected a colour, and then those that it may become");
        std::erase_if(ids, [&](i32 id) { return !is_recoloured(*tables.find(LocId(id)), colours); });
    }
    return ids;
}

template <class Key>
std::vector<i32> selected(Catalogue& catalogue, JsonView source, std::string_view noun) {
    if (source.is_object()) return filtered<Key>(catalogue, source, noun);
    std::vector<i32> ids;
    const auto add = [&](const std::vector<i32>& more) { ids.insert(ids.end(), more.begin(), more.end()); };
    if (source.is_list()) {
        for (const JsonView one : source.items()) add(selected<Key>(catalogue, one, noun));
    } else if (source.is_string()) {
        for (const std::string_view pattern : split(source.string(), '|')) {
            add(catalogue.names(noun).matching(pattern));
            if (catalogue.is_under_review() && pattern.find('*') == std::string_view::npos)
                at_path(source, [&] { catalogue.resolve(noun, pattern); });
        }
    } else if (exists(catalogue, Key(source.as<i32>()))) {
        ids.push_back(source.as<i32>());
    } else if (catalogue.is_under_review()) {
        read_name(catalogue, source, noun);
    }
    return ids;
}

/// Some of the names may fit nothing, since builds differ, but not all.
template <class Key>
KindSet<Key> read_set(Catalogue& catalogue, JsonView source, std::string_view noun) {
    if (source.is_null()) return {};
    KindSet<Key> set = kind_set<Key>(selected<Key>(catalogue, source, noun));
    if (set.empty() && source.is_string()) read_name(catalogue, source, noun);
    if (set.empty()) source.reject("no {} fits this", noun);
    return set;
}

class ActivityReader {
public:
    ActivityReader(Catalogue& catalogue, JsonView root)
        : catalogue_(catalogue),
          tables_(catalogue.activities()),
          root_(root),
          is_optional_(root.get("optional", false)) {}

    /// Those of a script come after those of its JSON, in their order.
    std::vector<std::string> read_handlers(rcs::Module& module, bool has_stories) {
        is_optional_ = module.leaves_out;
        for (const auto& found : module.take_handlers(
                 [](std::string_view event) { return std::ranges::count(kContentEvents, event) > 0; })) {
            if (has_stories || found.own.event != "talk")
                module.attempt(found.file, found.own.at,
                               [&] { tolerate([&] { read_handler(module, found.file, found.own); }); });
        }
        return left_out_;
    }

    std::vector<std::string> run() {
        each("toolkits", [&](JsonView entry) { read_toolkit(entry); });
        each("facilities", [&](JsonView entry) { store(tables_.facilities, read_row(tables_.facilities, entry)); });
        each("doors", [&](JsonView entry) { read_door(entry); });
        each("resources", [&](JsonView entry) { read_resource(entry); });
        each("recipes", [&](JsonView entry) { read_recipe(entry); });
        each("interactions", [&](JsonView entry) { read_interaction(entry); });
        each("stops", [&](JsonView entry) { read_stop(entry); });
        each("transports", [&](JsonView entry) { read_transport(entry); });
        return left_out_;
    }

private:
    void attempt(FunctionRef<void()> read) { is_optional_ ? tolerate(read) : void(catalogue_.attempt(read)); }

    void tolerate(FunctionRef<void()> read) {
        if (!is_optional_) return read();
        const rcs::Override leaves_out(catalogue_.workspace.leaves_out, true);
        try {
            catalogue_.review != nullptr ? catalogue_.review->in_file("", read) : read();
        } catch (const Error& error) {
            left_out_.emplace_back(error.what());
        }
    }

    void each(std::string_view key, FunctionRef<void(JsonView)> read) {
        catalogue_.each_row(root_, key, [&](JsonView entry) { attempt([&] { read(entry); }); });
    }

    /// The row of that name so far, or a copy of the one that it is like, with the entry's members over it.
    template <class T>
    T read_row(const std::vector<T>& table, JsonView entry, std::vector<std::string_view> others = {}) {
        T row;
        const auto known = catalogue_.names(T::kNoun).all(entry.at("name").string());
        if (!known.empty()) row = table[static_cast<size_t>(known.front())];
        if (const auto like = entry.find("like"); like && !like->is_null())
            row = table[static_cast<size_t>(read_name(catalogue_, *like, T::kNoun))];
        others.emplace_back("like");
        read_members(catalogue_, entry, row, others);
        if constexpr (requires { attach_handlers(catalogue_, row); }) attach_handlers(catalogue_, row);
        return row;
    }

    template <class T>
    void store(std::vector<T>& table, T row) {
        const size_t place = catalogue_.row_named(table, row.name);
        table[place] = std::move(row);
    }

    /// Reads a list of which, in an optional file, some entries may be left out.
    template <class T>
    void read_some(JsonView entry, std::string_view key, std::vector<T>& list) {
        if (entry.find(key)) list.clear();
        for (const JsonView source : entry.items_of(key)) {
            attempt([&] {
                T one;
                read_content(catalogue_, source, one);
                list.push_back(std::move(one));
            });
        }
        if (list.empty() && catalogue_.is_under_review() && !entry.items_of(key).empty()) throw AlreadyReported();
        if (list.empty()) entry.reject("expected some \"{}\"", key);
    }

    void read_toolkit(JsonView entry) {
        Toolkit toolkit = read_row(tables_.toolkits, entry, {"tools"});
        read_some(entry, "tools", toolkit.tools);
        store(tables_.toolkits, std::move(toolkit));
    }

    void read_door(JsonView entry) {
        entry.allow_only(std::array<std::string_view, 2>{"closed", "open"});
        std::array<LocSet, 2> states;
        read_content(catalogue_, entry.at("closed"), states[0]);
        if (states[0].empty()) entry.at("closed").reject("expected a loc");
        const auto kind = [&](LocId id) { return std::ranges::lower_bound(tables_.loc_kinds, id, {}, &LocKind::id); };
        const auto is_unpaired = [&](LocId id) { return !kind(id)->opens_to; };
        const bool is_as_it_looks = !entry.find("open") && !std::ranges::all_of(states[0].ids, is_unpaired);
        if (!is_as_it_looks) read_content(catalogue_, entry.at("open"), states[1]);
        for (const LocId id : states[0].ids) kind(id)->has_own_rule = false;
        if (is_as_it_looks) return;
        for (const LocId id : states[0].ids) kind(id)->opens_to = states[1].empty() ? LocId() : states[1].ids.front();
        for (const LocId id : states[1].ids) {
            if (!kind(id)->closes_to) kind(id)->closes_to = states[0].ids.front();
        }
    }

    template <class Key>
    void keep_offering(KindSet<Key>& set, const std::vector<TagId>& options) {
        std::erase_if(set.ids, [&](Key id) {
            return std::none_of(options.begin(), options.end(),
                                [&](TagId option) { return offers(tables_, id, option); });
        });
    }

    void read_resource(JsonView entry) {
        Resource resource = read_row(tables_.resources, entry, {"yields", "leaves", "stand_ins"});
        keep_offering(resource.loc, resource.options);
        keep_offering(resource.npc, resource.options);
        if (resource.loc.empty() && resource.npc.empty())
            entry.reject(R"(no "loc" or "npc" of it offers one of its "options")");
        if (resource.ticks == 0) entry.at("ticks").reject("expected at least 1");
        read_some(entry, "yields", resource.yields);
        if (const auto leaves = entry.find("leaves"))
            attempt([&] { read_content(catalogue_, *leaves, resource.leaves); });
        std::vector<LocId> candidates = resource.leaves.ids;
        std::erase_if(candidates, [&](LocId id) { return resource.loc.contains(id); });
        resource.stand_ins.clear();
        for (const LocId id : resource.loc.ids)
            resource.stand_ins.push_back(stand_in_for(tables_, *tables_.find(id), candidates));
        store(tables_.resources, std::move(resource));
    }

    void read_recipe(JsonView entry) {
        Recipe recipe = read_row(tables_.recipes, entry);
        if (recipe.inputs.empty()) entry.reject(R"(expected some "inputs")");
        if (recipe.skills.empty() && recipe.odds != Odds()) entry.reject(R"("odds" need "skills")");
        for (const JsonView tool : entry.items_of("tools")) expect_items(tool);
        store(tables_.recipes, std::move(recipe));
    }

    /// An item set that fits nothing would make its row useless without a word.
    void expect_items(JsonView source) {
        if (source.is_null() || !catalogue_.items_matching(patterns_in(source)).empty()) return;
        if (!source.is_list()) read_name(catalogue_, source, "item");
        source.reject("no item fits this");
    }

    /// Under review, fails unless one of the locs or the NPCs has the row's option, or the row says that it adds it.
    void expect_option(JsonView entry, TagId option, const LocSet& locs, const NpcSet& npcs) {
        if (!catalogue_.is_under_review() || !option || (locs.empty() && npcs.empty()) ||
            entry.get("adds_option", false))
            return;
        std::vector<TagId> known;
        for (const LocId id : locs.ids) {
            for (const LocKind* state : states_of(tables_, *tables_.find(id))) {
                if (offers(tables_, state->id, option)) return;
                known.insert(known.end(), state->options.begin(), state->options.end());
            }
        }
        for (const NpcId id : npcs.ids) {
            if (offers(tables_, id, option)) return;
            known.insert(known.end(), tables_.find(id)->options.begin(), tables_.find(id)->options.end());
        }
        std::set<std::string_view> names;
        for (const TagId tag : known) names.insert(catalogue_.content().tags[static_cast<size_t>(tag.value)]);
        entry.at("option").reject(R"(it has no option {}, only: {}; "adds_option": true gives it a new one)",
                                  entry.at("option").text(),
                                  names.empty() ? "none" : join(std::vector(names.begin(), names.end()), ", "));
    }

    /// Under review, fails if it is blocked and no other transport starts there, as one does on a stepping stone.
    void expect_open_end(JsonView end) {
        const Pack* pack = catalogue_.is_under_review() ? catalogue_.review->pack() : nullptr;
        const auto why = pack != nullptr ? why_blocked(*pack, end.as<Tile>()) : std::nullopt;
        if (!why) return;
        catalogue_.review->defer([&tables = tables_, end, pack, why] {
            const Tile tile = end.as<Tile>();
            const auto leads_on = [&](const Transport& other) { return other.from == tile && other.to != tile; };
            if (!pack->collision().is_loaded(tile) || std::ranges::none_of(tables.transports, leads_on))
                end.reject("{}", *why);
        });
    }

    void read_stop(JsonView entry) {
        Stop stop;
        read_members(catalogue_, entry, stop);
        if (!stop.network || !entry.find("to")) entry.reject(R"(expected "network" and "to")");
        expect_open_end(entry.at("to"));
        tables_.stops.push_back(std::move(stop));
    }

    void read_interaction(JsonView entry) { tables_.interactions.push_back(interaction_in(entry)); }

    /// The arguments of `on option("Pull", npc = "Lever")` are the fields of a row.
    void read_handler(rcs::Module& module, const rcs::ScriptFile& file, const rcs::Handler& handler) {
        const bool is_talk = handler.event == "talk";
        if (handler.once || handler.actor) fail(R"(this handler can have a "when", but no "as" or "once")");
        if (handler.arguments.empty() || handler.arguments[0].form == rcs::Form::argument)
            fail("expected first {}", is_talk                  ? "the NPC"
                                      : handler.event == "use" ? "the item that is used"
                                                               : "the option");
        JsonValue fields = JsonValue::object();
        JsonValue name;
        if (is_talk) fields.set("option", JsonValue(std::string_view("Talk-to")));
        fields.set(is_talk                  ? "npc"
                   : handler.event == "use" ? "with"
                                            : "option",
                   module.json_of(file, handler.arguments[0]));
        for (const rcs::Node& argument : std::span(handler.arguments).subspan(1)) {
            if (argument.form != rcs::Form::argument)
                rcs::reject(argument.at, R"(expected a name, as in npc = "Lever")");
            JsonValue value = module.json_of(file, argument.parts[0]);
            is_talk&& argument.text == "name" ? void(name = std::move(value))
                                              : fields.set(argument.text, std::move(value));
        }
        const JsonView entry = module.keep(std::move(fields));
        Interaction row;
        // Its errors are to be those of the script's line, which a review would give a JSON path instead.
        catalogue_.review != nullptr ? catalogue_.review->in_file("", [&] { row = interaction_in(entry); })
                                     : void(row = interaction_in(entry));
        if (!is_talk) expect_option(entry, row.option, row.loc, row.npc);
        const rcs::Type target = !row.npc.empty()  ? (row.loc.empty() ? rcs::kNpc : rcs::kPlace)
                                 : row.loc.empty() ? rcs::Type()
                                                   : rcs::kTile;
        row.when = module.condition_of(file, handler, {rcs::kPlayer, target});
        row.effects = module.effects_of(file, handler, {rcs::kPlayer, target});
        if (is_talk)
            row.effects =
                add_dialogue(catalogue_, name.view().is_null() ? "" : name.view().string(), row.npc, row.effects);
        tables_.interactions.push_back(std::move(row));
    }

    Interaction interaction_in(JsonView entry) {
        Interaction row;
        read_members(catalogue_, entry, row, {"adds_option"});
        expect_option(entry, row.option, row.loc, row.npc);
        if (row.loc.empty() && row.npc.empty() && !row.item) entry.reject(R"(expected "loc", "npc" or "item")");
        if (!row.option == !row.with) entry.reject(R"(expected either "option" or "with")");
        if (row.fallback && row.option && !entry.get("adds_option", false)) {
            keep_offering(row.loc, {row.option});
            keep_offering(row.npc, {row.option});
            if (row.loc.empty() && row.npc.empty() && !row.item) entry.reject(R"(none of them has its "option")");
        }
        for (const std::string_view key : {"item", "with"}) {
            if (const auto set = entry.find(key)) expect_items(*set);
        }
        return row;
    }

    PlacedLoc loc_for(JsonView source, const Transport& row) {
        constexpr int kRange = 3;
        LocSet kinds;
        read_content(catalogue_, source, kinds);
        const auto found = locs_near(tables_, row.from, kRange, [&](const LocKind& kind) {
            const auto states = states_of(tables_, kind);
            return std::any_of(states.begin(), states.end(),
                               [&](const LocKind* state) { return kinds.contains(state->id); });
        });
        if (found.empty()) source.reject("there is none within {} tiles of {}", kRange, to_string(row.from));
        return found.front();
    }

    void remove_earlier(const Transport& row) {
        std::vector<Transport>& all = tables_.transports;
        const auto ends = [](const Transport& one) { return std::pair(tile_value(one.from), tile_value(one.to)); };
        for (; indexed_ < all.size(); ++indexed_) ends_.insert(ends(all[indexed_]));
        for (size_t i = 0; i < all.size() && !row.network && ends_.contains({tile_value(row.from), tile_value(Tile())});
             ++i) {
            if (all[i].network && all[i].from == row.from) all[i].skips.push_back(row.to);
        }
        if (!ends_.contains(ends(row))) return;
        indexed_ -= std::erase_if(all, [&](const Transport& earlier) {
            return earlier.network == row.network && earlier.from == row.from && earlier.to == row.to &&
                   earlier.item == row.item && earlier.spell == row.spell;
        });
    }

    void read_transport(JsonView entry) {
        Transport row;
        read_members(catalogue_, entry, row, {"loc", "remove", "replaces", "adds_option", "returns"});
        if (!row.network) row.to = entry.at("to").as<Tile>();
        if (row.network && (entry.find("to") || !entry.find("from")))
            entry.reject(R"(one of a "network" has "from" and no "to")");
        if (entry.get("replaces", true)) remove_earlier(row);
        if (entry.get("remove", false)) return;
        const bool has_origin = entry.find("loc") || !row.npc.empty();
        if (has_origin == (row.item || row.spell) || has_origin != entry.find("from").has_value())
            entry.reject(R"(expected "from" with "loc" or "npc", or else "item" or "spell")");
        if (!row.spell && !row.option) entry.reject(R"(expected an "option")");
        if (!row.network) expect_open_end(entry.at("to"));
        if (const auto loc = entry.find("loc")) row.loc = loc_for(*loc, row);
        expect_option(entry, row.option, row.loc ? LocSet{{row.loc.id}} : LocSet(), row.npc);
        if (const auto item = entry.find("item")) expect_items(*item);
        remove_inferred(row);
        tables_.transports.push_back(row);
        if (const auto returns = entry.find("returns")) add_way_back(row, *returns, entry.get("replaces", true));
    }

    /// Only a pack that is loaded has any, and the index of ends starts anew without them.
    void remove_inferred(const Transport& row) {
        if (!row.loc || !has_inferred_) return;
        const auto is_outdone = [&](const Transport& one) {
            return one.is_inferred && one.loc == row.loc && one.option == row.option;
        };
        if (std::erase_if(tables_.transports, is_outdone) > 0) indexed_ = 0;
    }

    void add_way_back(const Transport& row, JsonView returns, bool replaces) {
        if (!row.loc || row.network) returns.reject(R"(it needs a "loc" and a "to")");
        if (returns.string() != "free" && returns.string() != "alike") returns.reject(R"(expected "free" or "alike")");
        Transport back =
            returns.string() == "alike"
                ? row
                : Transport{.loc = row.loc, .option = row.option, .ticks = row.ticks, .animation = row.animation};
        back.from = row.to;
        back.to = row.from;
        if (replaces) remove_earlier(back);
        tables_.transports.push_back(std::move(back));
    }

    Catalogue& catalogue_;
    Activities& tables_;
    JsonView root_;
    bool is_optional_;
    std::vector<std::string> left_out_;
    /// The two tiles of the first `indexed_` transports, so that a new one needs no search.
    std::set<std::pair<i32, i32>> ends_;
    size_t indexed_ = 0;
    bool has_inferred_ =
        catalogue_.workspace.module != nullptr && std::ranges::any_of(tables_.transports, &Transport::is_inferred);
};

}  // namespace

void read_content(Catalogue& catalogue, JsonView source, LocId& loc) {
    const LocSet set = read_set<LocId>(catalogue, source, "loc");
    const LocId meant(source.is_string() ? catalogue.names("loc").meant(source.string()) : -1);
    loc = meant || set.empty() ? meant : set.ids.front();
}

void read_content(Catalogue& catalogue, JsonView source, LocSet& set) {
    set = read_set<LocId>(catalogue, source, "loc");
}

void read_content(Catalogue& catalogue, JsonView source, NpcSet& set) {
    set = read_set<NpcId>(catalogue, source, "npc");
}

void read_content(Catalogue& /*catalogue*/, JsonView source, Odds& odds) {
    const auto ends = source.as<std::array<i16, 2>>();
    odds = {ends[0], ends[1]};
}

std::vector<std::string> read_activities(Catalogue& catalogue, JsonView root, bool has_stories) {
    constexpr std::array kKeys = {"toolkits", "facilities",   "doors",      "resources",
                                  "recipes",  "interactions", "transports", "stops"};
    rcs::Module* module = catalogue.workspace.module;
    const bool has_handlers = module != nullptr && module->has_activities();
    // Most files have none, and then the tables need not be copied.
    if (!has_handlers &&
        std::none_of(kKeys.begin(), kKeys.end(), [&](const char* key) { return root.find(key).has_value(); }))
        return {};
    ActivityReader reader(catalogue, root);
    std::vector<std::string> left_out = reader.run();
    if (!has_handlers) return left_out;
    attach_remaining_handlers(catalogue, "resource", catalogue.activities().resources);
    attach_remaining_handlers(catalogue, "recipe", catalogue.activities().recipes);
    return reader.read_handlers(*module, has_stories);
}

}  // namespace rc
