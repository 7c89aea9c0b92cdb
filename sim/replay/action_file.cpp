#include "sim/replay/action_file.hpp"

#include <algorithm>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "libs/text/table.hpp"
#include "sim/replay/words.hpp"

namespace rc {
namespace {

constexpr i64 kMostTick = World::kMostTicks;

enum class SetupWord : u8 {
    preset,
    subsystem,
    rule,
    capacity,
    seed,
    spawns,
    wander,
    start,
    home,
    skill,
    energy,
    spawn,
    ground,
    encounter,
    loadout,
};
RC_ENUM_NAMES(SetupWord, "preset", "subsystem", "rule", "capacity", "seed", "spawns", "wander", "start", "home",
              "skill", "energy", "spawn", "ground", "encounter", "loadout");

/// The field of that type that the next word names.
template <class T, class Record>
T& field_named(Words& words, std::string_view what, Record& record) {
    std::vector<std::string_view> names;
    std::vector<T*> fields;
    for_each_field(record, [&](std::string_view name, auto& field) {
        if constexpr (std::is_same_v<decltype(&field), T*>) {
            names.push_back(name);
            fields.push_back(&field);
        }
    });
    return *fields[words.choice(what, names)];
}

/// Takes off the quotes that a spreadsheet puts around cells. No line that a person types starts with a quote, or has
/// three in a row.
std::string as_typed(std::string_view line) {
    if (line.starts_with("sep=")) return "";
    if (!line.starts_with('"') && line.find(R"(""")") == std::string_view::npos) return std::string(line);
    std::string typed;
    for (const std::string& cell : take_row(line, " ;,")) {
        const bool is_name = !typed.empty() && cell.find('"') == std::string::npos && !cell.starts_with('#') &&
                             cell.find_first_of(" ;,") != std::string::npos;
        typed += is_name ? fmt::format("\"{}\" ", cell) : cell + ' ';
    }
    return typed;
}

class Parser {
public:
    explicit Parser(ActionFile& file) : file_(file) { file_.players.emplace_back(); }

    /// A line that fails leaves no half-made entry.
    void parse_line(int line, std::string_view text) {
        line_ = line;
        try {
            parse_words(text);
        } catch (const Error&) {
            const auto is_new = [&](const auto& entry) { return entry.line == line; };
            std::erase_if(file_.tags, [&](const auto& tag) {
                return tag.second.is_npc ? is_new(file_.spawns[tag.second.index])
                                         : tag.second.index > 0 && is_new(file_.players[tag.second.index]);
            });
            const auto drop_new = [&](auto& list) {
                if (!list.empty() && is_new(list.back())) list.pop_back();
            };
            if (file_.players.size() > 1) drop_new(file_.players);
            drop_new(file_.players.back().grants);
            drop_new(file_.spawns);
            drop_new(file_.ground_items);
            drop_new(file_.actions);
            drop_new(file_.expectations);
            if (file_.encounter && is_new(*file_.encounter)) file_.encounter.reset();
            throw;
        }
    }

private:
    void parse_words(std::string_view text) {
        Words words(as_typed(text));
        if (words.done()) return;
        if (words.peek().starts_with('@')) {
            timed_line(words);
        } else {
            setup_line(words);
        }
        words.expect_done();
    }

    void setup_line(Words& words) {
        std::vector<std::string_view> known(enum_names(SetupWord{}).begin(), enum_names(SetupWord{}).end());
        const size_t first_grant = known.size();
        for (const Grant& grant : grants()) known.push_back(grant.word);
        const std::string first = words.peek();
        if (std::ranges::count(known, first) == 0 &&
            (first == "expect" || std::ranges::count(action_verbs(), first) > 0))
            fail("\"{0}\" needs a tick in front, as in \"@0 {0}\"", first);
        const size_t chosen = words.choice("a set-up word or @TICK", known);
        if (has_timed_lines_) fail("\"{}\" is set-up, and has to come before the timed lines", known[chosen]);
        if (chosen >= first_grant) return grant(words, grants()[chosen - first_grant]);
        switch (static_cast<SetupWord>(chosen)) {
            case SetupWord::preset: file_.rules.subsystems = Subsystems::of(words.choice<Preset>("a preset")); break;
            case SetupWord::subsystem: {
                const auto subsystem = words.choice<Subsystem>("a subsystem");
                file_.rules.subsystems.set(subsystem, words.is_on());
                break;
            }
            case SetupWord::seed: file_.seed = seed(words.take("a seed")); break;
            case SetupWord::spawns: file_.pack_spawns = words.is_on(); break;
            case SetupWord::wander: wander(words); break;
            case SetupWord::start: start(words); break;
            case SetupWord::skill: {
                const auto skill = words.choice<Skill>("a skill");
                file_.players.back().state.set_level(skill, static_cast<int>(words.number("a level", 1, kMostLevel)));
                break;
            }
            case SetupWord::energy:
                file_.players.back().state.energy = static_cast<i16>(words.number("the energy", 0, kMostEnergy));
                break;
            case SetupWord::spawn: spawn(words); break;
            case SetupWord::encounter: encounter(words); break;
            case SetupWord::rule: {
                bool& rule = field_named<bool>(words, "a rule", file_.rules);
                rule = words.is_on();
                break;
            }
            case SetupWord::capacity: {
                i32& room = field_named<i32>(words, "a capacity", file_.capacities);
                room = static_cast<i32>(words.number("a count", 0, INT32_MAX));
                break;
            }
            case SetupWord::loadout: loadout(words); break;
            case SetupWord::home: file_.players.back().state.home = words.tile(0); break;
            case SetupWord::ground: {
                GroundSetup& item =
                    file_.ground_items.emplace_back(GroundSetup{line_, words.take("an item's id or name")});
                item.count = static_cast<i32>(words.number("a count", 1, INT32_MAX));
                item.at = words.tile(0);
                break;
            }
        }
    }

    void grant(Words& words, const Grant& grant) {
        GrantLine& line = file_.players.back().grants.emplace_back(GrantLine{line_, &grant});
        if (!grant.noun.empty()) line.name = words.take(fmt::format("the name of a {}", grant.noun));
        if (!grant.noun.empty() && !words.done() && !words.next_is_number())
            fail("expected a number after \"{}\"; a name of several words needs quotes", line.name);
        line.number = words.done() && grant.fallback
                          ? *grant.fallback
                          : static_cast<i32>(words.number("a number", grant.least, grant.most));
    }

    /// It stands for lines that give its levels and items.
    void loadout(Words& words) {
        const Path path = Path(file_.name).parent_path() / words.take("a file's name");
        const SavedLoadout saved = load_saved_loadout(path, words.done() ? "" : words.take("a loadout's name"));
        PlayerSetup& player = file_.players.back();
        const auto add = [&](std::string_view word, std::string name, i32 number) {
            player.grants.push_back(
                {line_, &*std::ranges::find(grants(), word, &Grant::word), std::move(name), number});
        };
        player.loadout_line = line_;
        for (size_t i = 0; i < kSkillCount; ++i) player.state.set_level(static_cast<Skill>(i), kMostLevel);
        for (const SavedLoadout::Level& one : saved.levels) {
            player.state.set_level(one.skill, one.base);
            add("level", std::string(name_of(one.skill)), one.present);
        }
        for (const ItemStack& stack : saved.worn) add("wear", std::to_string(stack.item.value), stack.count);
        for (const ItemStack& stack : saved.inventory) add("give", std::to_string(stack.item.value), stack.count);
        for (const ItemStack& stack : saved.pouch) add("pouch", std::to_string(stack.item.value), stack.count);
        for (const auto& [name, value] : saved.variables) add("variable", std::string(name), value);
        if (!saved.spellbook.empty()) add("spellbook", std::string(saved.spellbook), 0);
        player.saved = saved;
    }

    static u64 seed(const std::string& word) {
        const auto value = parse_unsigned(word);
        if (!value) fail("expected a seed (a whole number from 0 to {}), found \"{:.40}\"", UINT64_MAX, word);
        return *value;
    }

    void wander(Words& words) {
        if (words.choice("style or chance", std::array<std::string_view, 2>{"style", "chance"}) == 0) {
            file_.rules.wander_style = words.choice<WanderStyle>("a style");
        } else {
            file_.rules.wander_chance = static_cast<i16>(words.number("a chance in 1000", 0, 1000));
        }
    }

    void encounter(Words& words) {
        if (file_.encounter) fail("line {} has named an encounter already", file_.encounter->line);
        EncounterSetup& setup =
            file_.encounter.emplace(EncounterSetup{line_, words.take("an encounter's name or file")});
        if (setup.name.empty()) fail("the encounter's name is empty");
        while (!words.done()) {
            if (words.choice("wave or loadout", std::array<std::string_view, 2>{"wave", "loadout"}) == 0) {
                setup.wave = static_cast<int>(words.number("a wave", 1, UINT16_MAX));
            } else {
                setup.loadout = words.take("a loadout's name");
            }
        }
        file_.rules.subsystems = Subsystems::of(Preset::combat_only);
        file_.rules.multi_combat = true;
        file_.rules.levels_rise = file_.pack_spawns = false;
        for (PlayerSetup& player : file_.players) leave_levels_to_loadout(player.state);
    }

    static void leave_levels_to_loadout(Player& player) {
        for (size_t skill = 0; skill < kSkillCount; ++skill) {
            if (player.base_levels[skill] == kStartingLevels[skill]) player.base_levels[skill] = 0;
        }
    }

    void start(Words& words) {
        const bool is_further = file_.players.back().start.has_value();
        PlayerSetup& player = is_further ? file_.players.emplace_back() : file_.players.back();
        if (is_further && file_.encounter) leave_levels_to_loadout(player.state);
        player.line = line_;
        player.start = words.tile(0);
        if (words.accept("as")) player.tag = new_tag(words, {false, file_.players.size() - 1});
        if (is_further && player.tag.empty()) fail("a further player needs a tag: add \"as NAME\"");
    }

    void spawn(Words& words) {
        SpawnSetup& npc = file_.spawns.emplace_back(SpawnSetup{.line = line_});
        npc.npc = words.take("an NPC's id or name");
        if (!words.done() && !words.next_is_number())
            fail("expected x after \"{}\"; a name of several words needs quotes", npc.npc);
        npc.at = words.tile(0);
        while (!words.done()) {
            if (words.choice("wander or as", std::array<std::string_view, 2>{"wander", "as"}) == 0) {
                npc.wander = static_cast<u8>(words.number("a wander range", 0, 63));
            } else {
                npc.tag = new_tag(words, {true, file_.spawns.size() - 1});
            }
        }
    }

    std::string new_tag(Words& words, Subject subject) {
        if (words.next_is_number()) fail("a tag cannot start like a number");
        std::string tag = lower_case(words.take("a tag"));
        if (tag.empty() || !file_.tags.emplace(tag, subject).second) fail("the tag \"{}\" is empty or taken", tag);
        return tag;
    }

    static i64 tick_of(Words& words) {
        const std::string word = words.take("a tick");
        return word == "@" ? words.number("a tick", 0, kMostTick)
                           : Words(word.substr(1)).number("a tick", 0, kMostTick);
    }

    void timed_line(Words& words) {
        has_timed_lines_ = true;
        const std::string first = words.peek();
        if (first != "@then" && !first.starts_with("@+")) return read_timed(words, tick_of(words));
        words.take("a tick");
        RelativeLine relative{line_};
        if (first != "@then") relative.delay = Words(first.substr(2)).number("a count of ticks", 0, kMostTick);
        read_timed(words, std::min(last_tick_ + relative.delay + 1, kMostTick));
        file_.relative_lines.push_back(relative);
    }

    void read_timed(Words& words, i64 tick) {
        last_tick_ = tick;
        Subject actor;
        if (const std::string word = words.peek(); word.ends_with(':') && words.accept(word))
            actor = tagged(file_.tags, word.substr(0, word.size() - 1));
        if (words.accept("expect")) {
            Expectation& expected =
                file_.expectations.emplace_back(Expectation{.line = line_, .tick = tick, .subject = actor});
            return read_expectation(words, file_.tags, expected);
        }
        file_.actions.push_back({read_action(words), line_, tick, actor.index});
        if (actor.is_npc) fail("only players take actions");
    }

    ActionFile& file_;
    int line_ = 0;
    bool has_timed_lines_ = false;
    i64 last_tick_ = 0;
};

}  // namespace

ActionFile ActionFile::parse(std::string name, std::string_view text, int first_line, const Notes& on_error) {
    ActionFile file{.name = std::move(name)};
    if (text.find('\0') != std::string_view::npos) fail("{}: is not text, so it is no action file", file.name);
    if (trim(text).empty()) fail("{}: is empty", file.name);
    Parser parser(file);
    const std::string plain = plain_typography(text);
    int number = first_line - 1;
    int errors = 0;
    for (const std::string_view line : split(plain, '\n')) {
        try {
            parser.parse_line(++number, line);
        } catch (const Error& error) {
            constexpr int kMostErrors = 100;
            if (!on_error || ++errors == kMostErrors) fail("{}: {}", file.place(number), error.what());
            on_error(fmt::format("{}: {}", file.place(number), error.what()));
        }
    }
    within(file.name, [&] { file.rules.subsystems.check(); });
    file.sort(Order::ticks);
    return file;
}

void ActionFile::sort(Order order) {
    const auto key = [=](const auto& entry) { return order == Order::ticks ? entry.tick : i64{entry.line}; };
    std::ranges::stable_sort(actions, {}, key);
    std::ranges::stable_sort(expectations, {}, key);
}

std::string ActionFile::place(int line) const {
    return line <= 0 ? name : fmt::format("{}: line {}", name, line);
}

}  // namespace rc
