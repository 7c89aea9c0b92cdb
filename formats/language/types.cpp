#include "formats/language/types.hpp"

#include <algorithm>

#include "formats/rules/primitives.hpp"
#include "libs/text/strings.hpp"

namespace rc::rcs {
namespace {

using Sort = Type::Sort;

constexpr std::pair<std::string_view, Type> kPlainTypes[] = {{"int", kInt},     {"bool", kBool},   {"player", kPlayer},
                                                             {"npc", kNpc},     {"actor", kActor}, {"tile", kTile},
                                                             {"place", kPlace}, {"any", kAny}};

constexpr std::string_view kNamedTypes[] = {"npc_type", "item",  "item_set",  "loc",    "skill", "style", "stance",
                                            "slot",     "splat", "area_kind", "prayer", "spell", "tag",   "label",
                                            "text",     "seq",   "spotanim",  "sound",  "quest", "shop",  "dialogue",
                                            "hazard",   "phase", "attack",    "table"};

}  // namespace

std::string Type::name() const {
    if (sort == Sort::nothing) return "nothing";
    if (sort == Sort::truth) return "bool";
    for (const auto& [name, type] : kPlainTypes) {
        if (type.sort == sort && type.places == places) return std::string(name);
    }
    if (sort == Sort::place) return "place";
    const auto known = std::ranges::find(kNamedTypes, noun, noun_of_type);
    return std::string(known != std::end(kNamedTypes) ? *known : noun);
}

std::string Type::with_article() const {
    const std::string word = name();
    if (sort == Sort::nothing) return "no value";
    return (word.find_first_of("aeiou") == 0 || word.starts_with("npc") ? "an " : "a ") + word;
}

Type type_named(std::string_view name) {
    if (name.empty() || name == "none") return {};
    for (const auto& [known, type] : kPlainTypes) {
        if (known == name) return type;
    }
    return {Sort::named, 0, noun_of_type(name), name == "label"};
}

Type checked_type(std::string_view name, Position at) {
    std::vector<std::string_view> known(std::begin(kNamedTypes), std::end(kNamedTypes));
    for (const auto& plain : kPlainTypes) known.push_back(plain.first);
    const auto found = std::ranges::find(known, name);
    if (found == known.end()) reject(at, "there is no type \"{:.40}\"{}", name, suggest(name, known));
    return type_named(*found);
}

std::optional<Type> type_of_prefix(std::string_view word) {
    const auto found = std::ranges::find(kNamedTypes, word == "npc" ? "npc_type" : word);
    return found != std::end(kNamedTypes) ? std::optional(type_named(*found)) : std::nullopt;
}

bool fits(Type given, Type wanted) {
    if (!given) return false;
    if (given.is(Sort::any) || wanted.is(Sort::any)) return true;
    switch (wanted.sort) {
        case Sort::integer: return given.is_number();
        case Sort::boolean: return given.is(Sort::boolean) || given.is(Sort::truth);
        case Sort::truth: return !given.is(Sort::named);
        case Sort::place: return (given.places & wanted.places) != 0;
        default: return given.noun == wanted.noun;
    }
}

bool is_absurd(Type given, Type wanted) {
    if (!given || fits(given, wanted) || wanted.is(Sort::truth) || wanted.is(Sort::boolean)) return false;
    return given.is(Sort::place) || wanted.is(Sort::place) || given.sort == wanted.sort;
}

Type common_type(Type one, Type other) {
    if (!one || !other) return {};
    if (one.is(Sort::any) || other.is(Sort::any)) return kAny;
    if (one.is_number() && other.is_number())
        return one.sort == other.sort ? one : (one.is(Sort::integer) || other.is(Sort::integer) ? kInt : kTruth);
    if (one.sort != other.sort || one.noun != other.noun) return {};
    one.places |= other.places;
    return one;
}

}  // namespace rc::rcs
