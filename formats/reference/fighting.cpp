#include "formats/reference/fighting.hpp"

#include <cmath>

#include "libs/text/strings.hpp"

namespace rc {
namespace {

constexpr i32 kDragonfireMaxHit = 50;
/// No source says how often each attack is used. A dragon breathes in one turn of four.
constexpr i32 kUsualWeight = 3;

/// The styles that a name mentions, in order. "Melee (Slash)" is one.
std::vector<Style> styles_in(const std::string& name) {
    std::map<size_t, Style> found;
    for (const Style style : {Style::stab, Style::slash, Style::crush, Style::ranged, Style::magic}) {
        if (const size_t at = name.find(name_of(style)); at != std::string::npos) found[at] = style;
    }
    const bool names_its_melee = std::any_of(found.begin(), found.end(), [](auto one) { return is_melee(one.second); });
    if (const size_t at = name.find("melee"); at != std::string::npos && !names_its_melee) found[at] = Style::crush;
    if (name == "icy breath") found[0] = Style::magic;
    std::vector<Style> styles;
    styles.reserve(found.size());
    for (const auto& [at, style] : found) styles.push_back(style);
    return styles;
}

/// The number before the label, as in "31 (Melee) 28 (Magic)", else the first.
std::optional<i32> max_hit_in(std::string_view text, std::string_view label) {
    const size_t at = label.empty() ? std::string::npos : lower_case(text).find(fmt::format("({}", label));
    const std::vector<i32> numbers = numbers_in(text.substr(0, at));
    if (numbers.empty()) return std::nullopt;
    return at != std::string::npos ? numbers.back() : numbers.front();
}

std::optional<AttackOffer> attack_of(const std::string& name, std::string_view max_hit, bool is_first) {
    AttackOffer attack{Style::magic};
    if (name == "dragonfire") {
        attack.fields.set("name", name).set("style", Style::magic).set("dragonfire", true);
        attack.fields.set("max_hit", kDragonfireMaxHit);
        if (!is_first) attack.fields.set("range", 1);
        return attack;
    }
    const std::vector<Style> styles = styles_in(name);
    const bool is_typeless = name.starts_with("typeless");
    if (styles.empty() && !is_typeless) return std::nullopt;
    attack.style = styles.empty() ? Style::crush : styles.back();
    attack.fields.set("style", is_typeless ? Style::typeless : attack.style);
    if (is_typeless ? !styles.empty() : styles.size() > 1) attack.fields.set("rolled_as", styles.front());
    if (is_typeless && is_melee(attack.style)) attack.fields.set("range", 1);
    if (is_typeless || styles.size() > 1 || attack.style == Style::magic) {
        const auto most = max_hit_in(max_hit, is_first ? "" : name_of(attack.style));
        if (most) attack.fields.set("max_hit", *most);
    }
    return attack;
}

}  // namespace

std::vector<AttackOffer> attacks_of(std::span<const std::string> styles, std::string_view max_hit) {
    std::vector<AttackOffer> attacks;
    for (const std::string& style : styles) {
        if (auto attack = attack_of(lower_case(trim(style)), max_hit, attacks.empty())) attacks.push_back(*attack);
    }
    const auto breathes = [](const AttackOffer& attack) { return attack.fields.has("dragonfire"); };
    const bool is_dragon = std::any_of(attacks.begin(), attacks.end(), breathes);
    for (AttackOffer& attack : attacks) {
        if (is_dragon && !breathes(attack)) attack.fields.set("weight", kUsualWeight);
        if (is_melee(attacks.front().style) && !is_melee(attack.style)) attack.fields.set("closes_in", true);
    }
    return attacks;
}

Entry figures_of(JsonView row, std::string_view keys) {
    Entry figures;
    for (const std::string_view pair : split(keys, ' ')) {
        const size_t middle = pair.find('=');
        const std::string_view theirs = middle != std::string_view::npos ? pair.substr(middle + 1) : pair;
        const JsonView figure = row.at(theirs);
        figures.set(pair.substr(0, middle), figure.is_null() ? i16{0} : figure.as<i16>());
    }
    return figures;
}

void set_weapon(Import& job, Entry& item, std::string_view type, std::optional<i64> speed) {
    const auto types = job.catalogue().names(WeaponType::kNoun).all(type);
    if (!types.empty()) item.set("type", job.content().weapon_types[static_cast<size_t>(types.front())].name);
    if (speed > 0) item.set("speed", *speed);
}

void set_weight(Entry& item, JsonView row) {
    constexpr double kMostKilograms = 1e6;
    const auto weight = row.find("weight");
    if (!weight || weight->is_null()) return;
    if (!(std::abs(weight->real()) < kMostKilograms)) weight->reject("it is too heavy");
    item.set("weight", std::lround(weight->real() * 1000));
}

}  // namespace rc
