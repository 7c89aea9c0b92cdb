// shortest-path's transports, and 2009scape's doors. The ids of locs differ between builds, so a transport is joined by
// its option and its name to a loc near its start.

#include <set>

#include "formats/assets/item.hpp"
#include "formats/compile/content/scenery.hpp"
#include "formats/reference/transport_items.hpp"
#include "formats/reference/transport_terms.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr int kJoinRange = 3;

std::optional<Tile> tile_in(JsonView row, std::string_view column) {
    if (text_of(row, column).empty()) return std::nullopt;
    return tile_named_by(row.at(column));
}

/// "Amulet of glory: Edgeville" and "1. Canifis" lead to Edgeville and Canifis.
std::string place_in(JsonView row) {
    std::string text = text_of(row, "display info");
    if (const size_t colon = text.find(": "); colon != std::string::npos) text.erase(0, colon + 2);
    return text.find(". ") == 1 ? text.substr(3) : text;
}

/// A row, or one end of one.
struct Way {
    Tile from = kNoTile;
    Tile to = kNoTile;
    Entry means;
    PlacedLoc loc;
    std::string name;
    TransportTerms terms;
    i64 ticks = 1;
    /// With one, it has only one end.
    std::string network;
};

class TransportImporter {
public:
    explicit TransportImporter(Import& job)
        : job_(job), tables_(job.catalogue().activities()), lines_(chart_lines(job, "transport")) {
        for (const Transport& built_in : tables_.transports) built_in_.push_back(built_in.loc);
        job.each_row_of(kAgilityTable, "transport", [&](JsonView row) {
            const auto level = number_of(row, "level");
            const auto points = number_of(row, "xp");
            if (level && points)
                experience_[{name_key(text_of(row, "name")), static_cast<int>(*level)}].insert(*points);
        });
    }

    void add(JsonView row) {
        if (file_ != job_.path()) add_network();
        file_ = job_.path();
        // Once a table has shown an origin, a row without one is a stop of a network. In other tables it is a teleport.
        has_origins_ = has_origins_ || row.find("origin");
        const auto from = tile_in(row, "origin");
        const auto to = tile_in(row, "destination");
        if (from == to || (from && !job_.is_exported(*from)) || (to && !job_.is_exported(*to))) return;
        Way way{from.value_or(kNoTile), to.value_or(kNoTile)};
        way.name = place_in(row);
        way.ticks = optional_integer(row, "duration", 0).value_or(1);
        if (from) join_means(way, text_of(row, "menuoption menutarget objectid"));
        const std::string label = text_of(row, "display info");
        // The tables have no experience, so a built-in spell is left as it is.
        if (!from && !has_origins_ && !row.find("consumable") &&
            !job_.catalogue().names(Spell::kNoun).all(label).empty())
            return;
        const std::vector<std::string> of_means = way.terms.conditions;
        for (TransportTerms& terms : TransportTerms::all_of(job_, row, from || has_origins_)) {
            way.terms = std::move(terms);
            way.terms.conditions.insert(way.terms.conditions.begin(), of_means.begin(), of_means.end());
            if (from && to) {
                store_or_defer(way);
            } else if (from || has_origins_) {
                (from ? origins_ : destinations_).push_back(way);
            } else {
                way.terms.items.empty() ? add_spell(way, label) : add_item(way, text_of(row, "consumable"));
            }
        }
    }

    /// After the last row.
    void finish() {
        add_network();
        // One may go on from a stepping stone, and from there to another.
        std::set<i32> starts;
        for (size_t known = 0, before = SIZE_MAX; std::exchange(before, doubtful_.size()) != doubtful_.size();) {
            for (; known < tables_.transports.size(); ++known)
                starts.insert(tile_value(tables_.transports[known].from));
            std::erase_if(doubtful_, [&](const Way& way) {
                const bool leads_on = starts.contains(tile_value(way.to));
                if (leads_on) without_a_row(way, [&] { store(way); });
                return leads_on;
            });
        }
        for (const Way& way : doubtful_) without_a_row(way, [&] { fail("{}", trap_text(way.to)); });
    }

private:
    static std::string trap_text(Tile end) {
        return fmt::format("it ends at {}, from where nobody can move", to_string(end));
    }

    bool is_trap(Tile end) const {
        return end != kNoTile && job_.target().collision != nullptr && job_.target().collision->is_trap(end);
    }

    /// For when no row is in hand that could take the blame.
    void without_a_row(const Way& way, FunctionRef<void()> work) {
        try {
            work();
        } catch (const Error& error) {
            const bool has_start = way.from != kNoTile;
            const Tile at = has_start ? way.from : way.to;
            job_.gap("transport", (has_start ? "from " : "to ") + to_string(at), error.what(), at);
        }
    }

    void store_or_defer(const Way& way) { is_trap(way.to) ? doubtful_.push_back(way) : store(way); }

    /// The origins and the destinations of one table are a network.
    void add_network() {
        const int number = origins_.empty() || destinations_.empty() ? 0 : ++networks_[file_.stem().string()];
        for (auto* ends : {&origins_, &destinations_}) {
            for (Way& way : number > 0 ? std::span(*ends) : std::span<Way>()) {
                way.network = number > 1 ? fmt::format("{} {}", file_.stem().string(), number) : file_.stem().string();
                without_a_row(way, [&] { store_or_defer(way); });
            }
            ends->clear();
        }
        has_origins_ = false;
    }

    const std::string& text_of_tag(TagId tag) { return job_.content().tags[static_cast<size_t>(tag.value)]; }

    /// The option that makes "option name" the menu's text. If `loosely`, a loc of that name with one option will do.
    TagId option_for(const LocKind& placed, const std::string& menu, bool loosely) {
        for (const LocKind* kind : states_of(tables_, placed)) {
            const std::string name = " " + name_key(kind->name);
            if (!menu.ends_with(name)) continue;
            for (const TagId option : kind->options) {
                if (text_of_tag(option) + name == menu || (loosely && kind->options.size() == 1)) return option;
            }
        }
        return {};
    }

    /// For a loc that the table calls by another name, but which stands there with the very id that it gives.
    bool join_by_id(Way& way, const std::string& text, const std::string& menu) {
        const i64 id = parse_integer(text.substr(text.rfind(' ') + 1)).value_or(-1);
        TagId option;
        const auto fits = [&](const LocKind& placed) {
            const auto states = states_of(tables_, placed);
            if (std::ranges::none_of(states, [&](const LocKind* kind) { return kind->id.value == id; })) return false;
            for (const LocKind* kind : states) {
                for (const TagId own : kind->options) {
                    if (menu.starts_with(text_of_tag(own) + " ") || (!option && kind->options.size() == 1))
                        option = own;
                }
            }
            return static_cast<bool>(option);
        };
        const auto found = locs_near(tables_, way.from, kJoinRange, fits);
        if (found.empty()) return false;
        way.loc = found.front();
        way.means.set("loc", way.loc.id).set("option", text_of_tag(option));
        return true;
    }

    void join_means(Way& way, const std::string& text) {
        const std::string menu = name_key(text.substr(0, text.find_last_not_of("0123456789 ") + 1));
        // The tables leave this to their program.
        if (menu.ends_with("fairy ring")) way.terms.conditions.emplace_back("wears('Dramen staff|Lunar staff')");
        for (const bool loosely : {false, true}) {
            const auto fits = [&](const LocKind& kind) { return static_cast<bool>(option_for(kind, menu, loosely)); };
            const auto found = locs_near(tables_, way.from, kJoinRange, fits);
            if (found.empty()) continue;
            way.loc = found.front();
            way.means.set("loc", way.loc.id)
                .set("option", text_of_tag(option_for(*tables_.find(way.loc.id), menu, loosely)));
            return;
        }
        if (join_by_id(way, text, menu)) return;
        for (size_t space = menu.find(' '); space != std::string::npos; space = menu.find(' ', space + 1)) {
            const auto ids = job_.catalogue().names("npc").all(menu.substr(space + 1));
            if (ids.empty()) continue;
            way.means.set("npc", ids).set("option", npc_option(ids, menu.substr(0, space)));
            return;
        }
        if (text.empty()) throw Misfit(fmt::format("it names no loc or NPC to use at {}", to_string(way.from)));
        throw Misfit(
            fmt::format("no loc within {} tiles of {}, and no NPC, is \"{}\"", kJoinRange, to_string(way.from), text));
    }

    /// Today's ships have an option for each port, where early builds have one for all.
    std::string npc_option(std::span<const i32> ids, const std::string& wanted) {
        std::string option = wanted;
        for (const i32 id : ids) {
            const NpcKind* kind = tables_.find(NpcId(id));
            for (const TagId tag : kind != nullptr ? kind->options : std::vector<TagId>()) {
                if (text_of_tag(tag) == wanted) return wanted;
                if (text_of_tag(tag) == "pay fare" || text_of_tag(tag) == "travel") option = text_of_tag(tag);
            }
        }
        return option;
    }

    void add_item(Way way, const std::string& consumable) {
        std::string option = "Teleport";
        const ItemId first = way.terms.items.front();
        const Item* item = job_.has_record(Kind::item, first.value) ? job_.library().find(first) : nullptr;
        for (const char* known : {"Rub", "Break", "Empty", "Commune", "Activate"}) {
            if (item != nullptr &&
                std::count(item->inventory_options.begin(), item->inventory_options.end(), known) > 0)
                option = known;
        }
        const std::string flag = lower_case(consumable);
        // Charges that the game keeps in a variable are not used up, and an eternal item is listed with the others.
        std::array<std::vector<ItemId>, 2> by_use;
        for (const ItemId one : way.terms.items)
            by_use[(flag == "t" || flag == "yes") && count_charges(job_, one) ? 1 : 0].push_back(one);
        for (size_t consumes = 0; consumes < by_use.size(); ++consumes) {
            way.means.set("item", by_use[consumes]).set("option", option).set("consumes", consumes != 0);
            if (!by_use[consumes].empty()) store_or_defer(way);
        }
    }

    void add_spell(const Way& way, const std::string& name) {
        if (!job_.catalogue().names(Spell::kNoun).all(name).empty()) return;
        const auto& levels = way.terms.levels;
        const bool is_magic = levels.size() == 1 && levels.front().skill == Skill::magic;
        if (!is_magic && !name.ends_with("Home Teleport")) throw Misfit("it is by no loc, NPC, item or spell: " + name);
        if (is_trap(way.to)) throw Misfit(trap_text(way.to));
        const i64 ticks = std::clamp<i64>(way.ticks, 2, UINT8_MAX);
        std::vector<std::string> landing = way.terms.effects;
        landing.push_back(fmt::format("teleport(at({}, {}, {}))", way.to.x, way.to.y, way.to.level));
        Entry spell =
            Entry().set("name", name).set("on", SpellTarget::self).set("runes", way.terms.costs).set("speed", ticks);
        spell.set("level", is_magic ? levels.front().level : 1)
            .set("effects", fmt::format("after {} {{ {} }}", ticks - 1, join(landing, "; ")));
        job_.add("spells", way.terms.conditions.empty() ? spell : spell.set("when", way.terms.condition()));
        Entry transport = Entry().set("spell", name).set("to", way.to).set("ticks", ticks);
        job_.add("transports", transport.set("effects", join(way.terms.effects, "; ")));
    }

    /// The wiki knows an obstacle only by its name and level, so its figures count where those are unambiguous.
    void add_agility(Entry& transport, Entry& training, const Way& way, int level) {
        const std::string name = name_key(tables_.find(way.loc.id)->name);
        if (const auto points = experience_.find({name, level});
            points != experience_.end() && points->second.size() == 1)
            training.set("experience", *points->second.begin());
        for (const ChartLine& line : lines_) {
            if (level > 1 && line.is_first && line.level == level && line.chart == name + " success rate")
                transport.set("odds", ends_of(line.odds));
        }
    }

    void store(const Way& way) {
        const LocKind* kind = tables_.find(way.loc.id);
        const bool is_wall = way.loc.shape == Shape::wall || way.loc.shape == Shape::wall_diagonal;
        const bool is_step =
            way.from.level == way.to.level && std::abs(way.from.x - way.to.x) + std::abs(way.from.y - way.to.y) <= 2;
        if (kind != nullptr && (kind->is_plain_door() || kind->closes_to) && is_wall && is_step && way.terms.is_free())
            return;
        if (way.loc && is_among(built_in_, way.loc)) return;
        Entry transport = way.means;
        std::vector<Entry> skills;
        for (const SkillLevel& needed : way.terms.levels) {
            Entry training = Entry().set("skill", needed.skill).set("level", needed.level);
            if (skills.empty() && needed.skill == Skill::agility && way.loc)
                add_agility(transport, training, way, needed.level);
            skills.push_back(training);
        }
        if (way.from != kNoTile) transport.set("from", way.from);
        if (!way.terms.conditions.empty()) transport.set("when", way.terms.condition());
        if (way.to != kNoTile) transport.set("to", way.to).set("name", way.name);
        transport.set("skills", skills)
            .set("costs", way.terms.costs)
            .set("ticks", std::clamp<i64>(way.ticks, 1, UINT8_MAX));
        if (!way.network.empty()) transport.set("network", way.network);
        if (!way.network.empty() && way.to != kNoTile) return job_.add("stops", transport);
        job_.add("transports", transport.set("effects", join(way.terms.effects, "; ")).set("replaces", false));
    }

    Import& job_;
    const Activities& tables_;
    std::vector<ChartLine> lines_;
    std::vector<PlacedLoc> built_in_;
    std::map<std::pair<std::string, int>, std::set<double>> experience_;
    Path file_;
    bool has_origins_ = false;
    std::vector<Way> origins_;
    std::vector<Way> destinations_;
    /// How many there are of each name.
    std::map<std::string, int> networks_;
    /// Those that end where no step leads away.
    std::vector<Way> doubtful_;
};

}  // namespace

void import_transports(Import& job) {
    if (!job.target().has_cache) return;
    TransportImporter importer(job);
    job.each_row("transport", [&](JsonView row) { importer.add(row); });
    importer.finish();
}

void import_doors(Import& job) {
    if (!job.target().has_cache) return;
    const Activities& tables = job.catalogue().activities();
    const TagId opening(job.catalogue().resolve("tag", "Open"));
    size_t of_other_locs = 0;
    job.each_row("door", [&](JsonView row) {
        const LocKind* closed = tables.find(LocId(integer_of(row, "id")));
        const LocKind* open = tables.find(LocId(integer_of(row, "replaceId")));
        // A pair that the cache itself shows is the better one.
        if (closed != nullptr && (closed->opens_to || closed->closes_to)) return;
        // The rows have no names, and the game has given many of these ids to other locs since 2009.
        const bool is_pair = closed != nullptr && open != nullptr && is_among(closed->options, opening) &&
                             !is_among(open->options, opening) &&
                             (is_same_name(closed->name, open->name) || closed->model == open->model);
        is_pair ? job.add("doors", Entry().set("closed", closed->id).set("open", open->id)) : void(++of_other_locs);
    });
    if (of_other_locs > 0 && job.target().notes)
        job.target().notes(fmt::format("left out {} of 2009scape, whose ids are other locs in this cache",
                                       count_of(of_other_locs, "door")));
}

}  // namespace rc
