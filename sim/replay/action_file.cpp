#include "sim/replay/action_file.hpp"

#include <algorithm>
#include <map>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/words.hpp"

namespace rc {
namespace {

constexpr i64 kMostTick = 1'000'000'000;

enum class SetupWord : u8 { preset, subsystem, seed, spawns, wander, start, skill, energy, spawn };
RC_ENUM_NAMES(SetupWord, "preset", "subsystem", "seed", "spawns", "wander", "start", "skill", "energy", "spawn");

enum class Verb : u8 { stop, walk, run, teleport, expect };
RC_ENUM_NAMES(Verb, "stop", "walk", "run", "teleport", "expect");

constexpr std::array<std::string_view, 8> kExpectedWords = {"position", "energy", "hitpoints", "moving",
                                                            "idle",     "event",  "no",        "hash"};

bool is_on(Words& words) {
    return words.choice("on or off", std::array<std::string_view, 2>{"off", "on"}) == 1;
}

class Parser {
public:
    explicit Parser(ActionFile& file) : file_(file) { file_.players.emplace_back(); }

    void parse_line(int line, std::string_view text) {
        line_ = line;
        Words words(text);
        if (words.done()) return;
        if (words.peek().starts_with('@')) {
            timed_line(words);
        } else {
            setup_line(words);
        }
        words.expect_done();
    }

private:
    void setup_line(Words& words) {
        if (enum_named<Verb>(words.peek())) fail("\"{0}\" needs a tick in front, as in \"@0 {0}\"", words.peek());
        const auto word = words.choice<SetupWord>("a set-up word or @TICK");
        if (has_timed_lines_) fail("\"{}\" is set-up, and has to come before the timed lines", name_of(word));
        switch (word) {
            case SetupWord::preset: file_.rules.subsystems = Subsystems::of(words.choice<Preset>("a preset")); break;
            case SetupWord::subsystem: {
                const auto subsystem = words.choice<Subsystem>("a subsystem");
                file_.rules.subsystems.set(subsystem, is_on(words));
                break;
            }
            case SetupWord::seed: file_.seed = seed(words.take("a seed")); break;
            case SetupWord::spawns: file_.pack_spawns = is_on(words); break;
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
        }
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

    void start(Words& words) {
        const bool is_further = file_.players.back().start.has_value();
        PlayerSetup& player = is_further ? file_.players.emplace_back() : file_.players.back();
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
        if (tag.empty() || !tags_.emplace(tag, subject).second) fail("the tag \"{}\" is empty or taken", tag);
        return tag;
    }

    Subject tagged(const std::string& word) const {
        if (const auto found = tags_.find(lower_case(word)); found != tags_.end()) return found->second;
        std::vector<std::string_view> known;
        for (const auto& [tag, subject] : tags_) known.push_back(tag);
        fail("nobody has the tag \"{:.40}\"{}", word, suggest(word, known));
    }

    static i64 tick_of(Words& words) {
        const std::string word = words.take("a tick");
        return word == "@" ? words.number("a tick", 0, kMostTick)
                           : Words(word.substr(1)).number("a tick", 0, kMostTick);
    }

    void timed_line(Words& words) {
        has_timed_lines_ = true;
        const i64 tick = tick_of(words);
        Subject actor;
        if (const std::string word = words.peek(); word.ends_with(':') && words.accept(word))
            actor = tagged(word.substr(0, word.size() - 1));
        const auto verb = words.choice<Verb>("an action or \"expect\"");
        if (verb == Verb::expect) return expectation(words, tick, actor);
        if (actor.is_npc) fail("only players take actions");
        TimedAction& timed =
            file_.actions.emplace_back(TimedAction{line_, tick, actor.index, {*enum_named<ActionType>(name_of(verb))}});
        if (verb == Verb::stop) return;
        if (verb != Verb::teleport && words.accept("to") && !words.next_is_number()) {
            const std::string target = words.take("a tag, or a loc and its tile");
            if (words.done()) {
                if (!tagged(target).is_npc) fail("\"{}\" is a player; only NPCs and locs can be walked to", target);
                timed.spawn = tagged(target).index;
                return;
            }
            timed.loc = lower_case(target) == "loc" ? words.take("a loc's id or name") : target;
        }
        const Tile at = words.tile(-1);
        timed.action.goal = Goal::tile(at.point());
        timed.action.level = static_cast<i8>(at.level);
    }

    void expectation(Words& words, i64 tick, Subject subject) {
        Expectation expected{line_, tick, static_cast<Expected>(words.choice("something to expect", kExpectedWords)),
                             subject};
        const auto optional_tag = [&] {
            if (!words.done() && !words.next_is_number()) expected.subject = tagged(words.take("a tag"));
        };
        if (expected.what == Expected::hash) {
            expected.value = lower_case(words.take("a hash"));
        } else if (expected.what == Expected::event || expected.what == Expected::no_event) {
            if (expected.what == Expected::no_event && !words.accept("event")) fail(R"(expected "event" after "no")");
            expected.event = words.choice<EventType>("an event");
            if (expected.event == EventType::refused && !words.done())
                expected.reason = words.choice<Refusal>("a reason");
        } else {
            optional_tag();
            expected.value = value_of(words, expected);
        }
        file_.expectations.push_back(expected);
    }

    static std::string value_of(Words& words, const Expectation& expected) {
        if (expected.what == Expected::moving || expected.what == Expected::idle)
            return std::string(kExpectedWords[static_cast<size_t>(expected.what)]);
        if (expected.what == Expected::position) {
            const Tile at = words.tile(-1);
            return at.level < 0 ? fmt::format("{} {}", at.x, at.y) : fmt::format("{} {} {}", at.x, at.y, at.level);
        }
        if (expected.subject.is_npc) fail("only players have {}", kExpectedWords[static_cast<size_t>(expected.what)]);
        return std::to_string(words.number("a value", 0, kMostEnergy));
    }

    ActionFile& file_;
    int line_ = 0;
    bool has_timed_lines_ = false;
    std::map<std::string, Subject> tags_;
};

}  // namespace

ActionFile ActionFile::parse(std::string name, std::string_view text) {
    ActionFile file{.name = std::move(name)};
    if (text.find('\0') != std::string_view::npos) fail("{}: is not text, so it is no action file", file.name);
    if (trim(text).empty()) fail("{}: is empty", file.name);
    Parser parser(file);
    const std::string plain = plain_typography(text);
    int number = 0;
    for (const std::string_view line : split(plain, '\n')) {
        try {
            parser.parse_line(++number, line);
        } catch (const Error& error) {
            fail("{}: {}", file.place(number), error.what());
        }
    }
    within(file.name, [&] { file.rules.subsystems.check(); });
    std::ranges::stable_sort(file.actions, {}, &TimedAction::tick);
    std::ranges::stable_sort(file.expectations, {}, &Expectation::tick);
    return file;
}

std::string ActionFile::place(int line) const {
    return line == 0 ? name : fmt::format("{}: line {}", name, line);
}

}  // namespace rc
