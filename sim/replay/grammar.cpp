#include "sim/replay/grammar.hpp"

#include "libs/text/strings.hpp"
#include "sim/replay/activity_lines.hpp"
#include "sim/systems/activities/activities.hpp"

namespace rc {
namespace {

/// In a pattern, a word in capitals is a place for a field of the action: TILE, TARGET, LOC, ITEM, COUNT (a number
/// or "all"), SWITCH (on or off) and NUMBER (a choice, from 1). Any other is a noun whose name is the choice.
struct Form {
    std::string_view pattern;
    ActionType type;
    /// The action's count, if the pattern has no place for it.
    i32 count = 1;
};

using A = ActionType;

/// An action is written in the first form that has a place for all that it holds.
constexpr Form kForms[] = {
    {"stop", A::stop},
    {"walk TILE", A::walk},
    {"walk to TILE", A::walk},
    {"walk to TARGET", A::walk},
    {"walk to LOC TILE", A::walk},
    {"run TILE", A::run},
    {"run to TILE", A::run},
    {"run to TARGET", A::run},
    {"run to LOC TILE", A::run},
    {"teleport TILE", A::teleport},
    {"pace run", A::pace},
    {"pace walk", A::pace, 0},
    {"attack TARGET", A::attack},
    {"style NUMBER", A::style},
    {"style STANCE", A::style, 2},
    {"autocast off", A::autocast},
    {"autocast SPELL", A::autocast},
    {"autocast SPELL defensively", A::autocast, 2},
    {"cast SPELL", A::cast},
    {"cast SPELL on item ITEM", A::cast},
    {"cast SPELL on TARGET", A::cast},
    {"special", A::special},
    {"special SWITCH", A::special},
    {"retaliate SWITCH", A::retaliate},
    {"pray PRAYER", A::pray},
    {"pray PRAYER SWITCH", A::pray},
    {"equip ITEM", A::equip},
    {"wear ITEM", A::equip},
    {"wield ITEM", A::equip},
    {"unequip ITEM", A::unequip},
    {"remove ITEM", A::unequip},
    {"consume ITEM", A::consume},
    {"eat ITEM", A::consume},
    {"drink ITEM", A::consume},
    {"drop ITEM", A::drop},
    {"drop ITEM COUNT", A::drop},
    {"take ITEM TILE", A::take},
    {"take ITEM", A::take, 0},
    {"take ITEM nearest", A::take, kTakesNearest},
    {"deposit all", A::deposit},
    {"deposit ITEM", A::deposit},
    {"deposit ITEM COUNT", A::deposit},
    {"withdraw ITEM", A::withdraw},
    {"withdraw ITEM COUNT", A::withdraw},
    {"buy ITEM", A::buy},
    {"buy ITEM COUNT", A::buy},
    {"sell ITEM", A::sell},
    {"sell ITEM COUNT", A::sell},
    {"continue", A::proceed},
    {"continue COUNT", A::proceed},
    {"choose NUMBER", A::choose},
    {"choose CHOICE", A::choose, 2},
};

bool is_place(std::string_view part) {
    return part.front() >= 'A' && part.front() <= 'Z';
}

/// For NOUN_OF_WORDS, "noun of words". It lasts as long as the program.
std::string_view noun_of(std::string_view place) {
    static const auto kNouns = [] {
        std::map<std::string_view, std::string> nouns;
        for (const Form& form : kForms) {
            for (const std::string_view part : split(form.pattern, ' ')) nouns[part] = name_key(part);
        }
        return nouns;
    }();
    return kNouns.at(place);
}

TargetWords read_target(Words& words) {
    if (words.next_is_number()) fail("expected a tag, an NPC's name or \"npc SLOT\", found \"{}\"", words.peek());
    const std::string kind = words.peek();
    const std::string word = words.take("a tag or an NPC's name");
    if ((kind != "npc" && kind != "player") || !words.next_is_number()) return {.word = word};
    return {kind == "npc" ? TargetWords::Type::npc_slot : TargetWords::Type::player_number, "",
            static_cast<i32>(words.number("a number", 0, Capacities::kMostMovers))};
}

void read_place(Words& words, std::string_view place, TypedAction& typed) {
    Action& action = typed.action;
    if (place == "TILE") {
        read_tile(words, action);
    } else if (place == "TARGET") {
        typed.target = read_target(words);
    } else if (place == "LOC") {
        if (!words.accept("loc") && words.next_is_number()) fail("expected a loc's name, or \"loc\" and its id");
        typed.loc = words.name("a loc's id or name");
    } else if (place == "ITEM") {
        typed.item = words.name("an item's id or name");
    } else if (place == "COUNT") {
        action.count = words.accept("all") ? Action::kAll : static_cast<i32>(words.number("a count", 1, INT32_MAX));
    } else if (place == "SWITCH") {
        action.count = words.is_on() ? 1 : 0;
    } else if (place == "NUMBER") {
        action.choice = static_cast<i32>(words.number("an option", 1, INT32_MAX) - 1);
    } else {
        typed.choice_noun = noun_of(place);
        typed.choice = words.name(fmt::format("the name of a {}", typed.choice_noun));
    }
}

TypedAction read_form(Words& words, const Form& form) {
    TypedAction typed{{.type = form.type, .count = form.count}};
    for (const std::string_view part : split(form.pattern, ' ')) {
        if (is_place(part)) {
            read_place(words, part, typed);
        } else if (!words.accept(part)) {
            words.done() ? fail("expected \"{}\", but the line ends", part)
                         : fail("expected \"{}\", found \"{:.40}\"", part, Words(words).take(""));
        }
    }
    words.expect_done();
    return typed;
}

bool has_place(const Form& form, std::string_view place) {
    const auto parts = split(form.pattern, ' ');
    return std::find(parts.begin(), parts.end(), place) != parts.end();
}

bool fits(const Form& form, const Action& action) {
    constexpr std::array<std::string_view, 6> kOthers = {"TILE", "TARGET", "LOC", "ITEM", "COUNT", "SWITCH"};
    const auto parts = split(form.pattern, ' ');
    const bool has_choice = std::any_of(parts.begin(), parts.end(), [&](std::string_view part) {
        return is_place(part) && std::find(kOthers.begin(), kOthers.end(), part) == kOthers.end();
    });
    return form.type == action.type && has_choice == (action.choice >= 0) &&
           has_place(form, "TARGET") == static_cast<bool>(action.target()) &&
           has_place(form, "LOC") == static_cast<bool>(action.loc) &&
           has_place(form, "ITEM") == static_cast<bool>(action.item) && !action.other_item &&
           (has_place(form, "COUNT") || has_place(form, "SWITCH") || form.count == action.count);
}

}  // namespace

std::string item_text(const World& world, ContentNames& names, ItemId item) {
    const std::string name = name_of(world.content(), item);
    const auto meant = names.table("item").all(name);
    const bool is_clear =
        meant.size() == 1 && meant.front() == item.value && name.find('"') == std::string::npos && !parse_integer(name);
    return is_clear ? fmt::format("\"{}\"", name) : std::to_string(item.value);
}

std::string target_text(const Tags& tags, const Action& action) {
    const std::string_view tag = tags.of(action.target());
    if (!tag.empty()) return fmt::format("\"{}\"", tag);
    return action.npc ? fmt::format("npc {}", action.npc.slot) : fmt::format("player {}", action.player.value);
}

namespace {

std::string place_text(const World& world, ContentNames& names, const Tags& tags, std::string_view place,
                       const Action& action) {
    if (place == "TILE") return tile_text(action.tile());
    if (place == "TARGET") return target_text(tags, action);
    if (place == "LOC") return fmt::format("loc {}", action.loc.value);
    if (place == "ITEM") return item_text(world, names, action.item);
    if (place == "COUNT") return action.count == Action::kAll ? "all" : std::to_string(action.count);
    if (place == "SWITCH") return action.count != 0 ? "on" : "off";
    if (place == "NUMBER") return std::to_string(action.choice + i64{1});
    return fmt::format("\"{}\"", names.table(noun_of(place)).name_of(action.choice));
}

}  // namespace

void read_tile(Words& words, Action& action) {
    const Tile at = words.tile(-1);
    action.goal = Goal::tile(at.point());
    action.level = static_cast<i8>(at.level);
}

std::span<const std::string_view> action_verbs() {
    static const auto kVerbs = [] {
        std::vector<std::string_view> verbs(activity_verbs().begin(), activity_verbs().end());
        for (const Form& form : kForms) {
            const std::string_view verb = form.pattern.substr(0, form.pattern.find(' '));
            if (std::find(verbs.begin(), verbs.end(), verb) == verbs.end()) verbs.push_back(verb);
        }
        return verbs;
    }();
    return kVerbs;
}

TypedAction read_action(Words& words) {
    const std::string verb = words.peek();
    if (std::count(activity_verbs().begin(), activity_verbs().end(), verb) > 0) return read_activity(words);
    std::optional<size_t> furthest;
    std::string cause;
    for (const Form& form : kForms) {
        if (form.pattern.substr(0, form.pattern.find(' ')) != verb) continue;
        Words attempt = words;
        try {
            TypedAction typed = read_form(attempt, form);
            words = attempt;
            return typed;
        } catch (const Error& error) {
            if (furthest >= attempt.position()) continue;
            furthest = attempt.position();
            cause = error.what();
        }
    }
    if (furthest) fail("{}", cause);
    std::vector<std::string_view> known(action_verbs().begin(), action_verbs().end());
    known.emplace_back("expect");
    const std::string word = words.take("an action or \"expect\"");
    fail(R"(expected an action or "expect", found "{:.40}"{})", word, suggest(word, known));
}

std::string action_line(const World& world, ContentNames& names, const Tags& tags, PlayerId actor,
                        const Action& action) {
    const auto form =
        std::find_if(std::begin(kForms), std::end(kForms), [&](const Form& one) { return fits(one, action); });
    if (form == std::end(kForms) && !is_activity(action.type))
        fail("this {} action has fields that no line can give", name_of(action.type));
    std::string line = fmt::format("@{}", world.ticks());
    if (actor.value > 0) line += fmt::format(" {}:", tags.of(Actor::of(actor)));
    if (is_activity(action.type)) return line + " " + activity_line(world, names, tags, action);
    for (const std::string_view part : split(form->pattern, ' ')) {
        line += ' ';
        line += is_place(part) ? place_text(world, names, tags, part, action) : std::string(part);
    }
    return line;
}

}  // namespace rc
