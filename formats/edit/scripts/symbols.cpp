#include "formats/edit/scripts/symbols.hpp"

#include <algorithm>

#include "formats/assets/gameval.hpp"
#include "libs/text/strings.hpp"

namespace rc::cs2 {
namespace {

std::optional<i32> number_up_to(std::string_view text, i32 most) {
    const u64 number = parse_unsigned(text).value_or(UINT64_MAX);
    return std::cmp_less_equal(number, most) ? std::optional(static_cast<i32>(number)) : std::nullopt;
}

}  // namespace

std::optional<i32> Symbols::find_component(std::string_view name) const {
    const std::vector<std::string_view> halves = split(name, ':');
    if (halves.size() != 2) return std::nullopt;
    auto interface = number_up_to(halves[0], INT16_MAX);
    if (!interface) interface = gamevals_.find(Kind::component, halves[0]);
    if (!interface || *interface > INT16_MAX) return std::nullopt;
    if (const auto number = number_up_to(halves[1], UINT16_MAX)) return *interface << 16 | *number;
    for (const Gameval::Member& member : gameval_of(source_, Kind::component, *interface).members) {
        if (member.name == halves[1]) return *interface << 16 | member.id;
    }
    return std::nullopt;
}

std::optional<i32> Symbols::find(Kind kind, std::string_view name) const {
    if (kind == Kind::component) return find_component(name);
    if (const auto number = number_up_to(name, INT32_MAX)) return number;
    const auto id = gamevals_.find(kind, name);
    return id ? id : source_.id_named(kind, name);
}

std::string Symbols::name_of(Kind kind, i32 id) const {
    if (id < 0 || !source_.lists(kind, id)) return std::to_string(id);
    std::string name = gameval_name(source_, kind, id);
    const bool is_word = std::ranges::all_of(
        name, [](char letter) { return letter > ' ' && letter < 127 && letter != '/' && letter != '"'; });
    if (!is_word || name.empty() || find(kind, name) != id)
        name = kind == Kind::component ? fmt::format("{}:{}", id >> 16, id & 0xFFFF) : std::to_string(id);
    return fmt::format("{}.{}", word_for(kind), name);
}

i32 Symbols::id_of(std::string_view symbol) const {
    const size_t dot = symbol.find('.');
    const KindInfo* kind = dot != std::string_view::npos ? kind_called(symbol.substr(0, dot)) : nullptr;
    if (kind == nullptr) fail("expected a number or a name such as item.coins, found \"{:.60}\"", symbol);
    const auto id = find(kind->kind, symbol.substr(dot + 1));
    if (!id || !source_.lists(kind->kind, *id))
        fail("there is no {} {:.60} in the {}", kind->singular, symbol.substr(dot + 1), source_.noun());
    return *id;
}

}  // namespace rc::cs2
