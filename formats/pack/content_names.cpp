#include "formats/pack/content_names.hpp"

#include "formats/pack/activities.hpp"
#include "formats/pack/stories.hpp"
#include "libs/text/folding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::string listed_name(const ItemStats& item) {
    return item.note_of ? item.name + " (noted)" : item.name;
}

void fill(NameTable& names, const Content& content, std::string_view noun) {
    if (noun == "item") {
        for (const ItemStats& item : content.items) names.add(listed_name(item), item.id.value, item.preferred);
    }
    if (noun == "npc") {
        for (const NpcStats& npc : content.npcs) names.add(npc.name, npc.id.value);
    }
    if (noun == "tag") {
        for (size_t i = 0; i < content.tags.size(); ++i) names.add(content.tags[i], static_cast<i32>(i));
    }
    if (noun == WeaponType::kNoun) add_rows(names, content.weapon_types);
    if (noun == GearEffect::kNoun) add_rows(names, content.gear_effects);
    if (noun == Special::kNoun) add_rows(names, content.specials);
    if (noun == Consumable::kNoun) add_rows(names, content.consumables);
    if (noun == Prayer::kNoun) add_rows(names, content.prayers);
    if (noun == Spell::kNoun) add_rows(names, content.spells);
    if (noun == Routine::kNoun) add_rows(names, content.routines);
    add_activity_names(names, activities_of(content), noun);
    add_story_names(names, content, noun);
    if (noun == "variable") add_rows(names, content.variables);
    if (noun == "skill") add_enum<Skill>(names);
    if (noun == "style") add_enum<Style>(names);
    if (noun == "stance") add_enum<Stance>(names);
    if (noun == "slot") add_enum<Slot>(names);
    if (noun == "splat") add_enum<Splat>(names);
    if (noun == "area kind") add_enum<AreaKind>(names);
}

}  // namespace

std::string name_key(std::string_view name) {
    std::string key;
    for (const char letter : folded(name)) {
        if (letter == '(' && key.ends_with(' ')) key.pop_back();
        key += letter == '_' || letter == '-' ? ' ' : letter;
    }
    return key;
}

bool fits_pattern(std::string_view key, std::string_view pattern) {
    size_t star = pattern.find('*');
    if (star == std::string_view::npos) return key == pattern;
    if (!key.starts_with(pattern.substr(0, star))) return false;
    for (key.remove_prefix(star);; key.remove_prefix(star)) {
        pattern.remove_prefix(star + 1);
        star = pattern.find('*');
        if (star == std::string_view::npos) return key.ends_with(pattern);
        const size_t found = key.find(pattern.substr(0, star));
        if (found == std::string_view::npos) return false;
        key.remove_prefix(found);
    }
}

std::vector<i32> NameTable::matching(std::string_view pattern) const {
    const std::string key = name_key(pattern);
    const std::string prefix = key.substr(0, key.find('*'));
    std::vector<i32> ids;
    for (auto at = named_.lower_bound(prefix); at != named_.end() && at->first.starts_with(prefix); ++at) {
        if (fits_pattern(at->first, key)) ids.insert(ids.end(), at->second.ids.begin(), at->second.ids.end());
    }
    return ids;
}

void NameTable::add(std::string_view name, i32 id, bool preferred) {
    Named& named = named_[name_key(name)];
    if (named.ids.empty()) named.spelling = name;
    if (id <= named.highest) std::erase(named.ids, id);
    named.highest = std::max(named.highest, id);
    named.ids.insert(preferred ? named.ids.begin() : named.ids.end(), id);
    named.needs_note = named.needs_note && !preferred;
}

std::span<const i32> NameTable::all(std::string_view name) const {
    const auto found = named_.find(name_key(name));
    return found != named_.end() ? std::span<const i32>(found->second.ids) : std::span<const i32>();
}

const std::string& NameTable::name_of(i32 id) const {
    for (const auto& [key, named] : named_) {
        if (std::find(named.ids.begin(), named.ids.end(), id) != named.ids.end()) return named.spelling;
    }
    fail("there is no {} {}", noun_, id);
}

i32 NameTable::resolve(std::string_view name, const Notes& notes) const {
    const auto found = named_.find(name_key(name));
    if (found == named_.end()) {
        std::vector<std::string_view> known;
        for (const auto& [key, named] : named_) known.push_back(named.spelling);
        fail("there is no {} named \"{:.60}\"{}", noun_, name, suggest(name, known));
    }
    const Named& named = found->second;
    if (named.ids.size() > 1 && notes && std::exchange(named.needs_note, false)) {
        constexpr size_t kMostListed = 12;
        std::vector<std::string> others;
        for (size_t i = 1; i < std::min(named.ids.size(), kMostListed + 1); ++i)
            others.push_back(std::to_string(named.ids[i]));
        notes(fmt::format("\"{}\" is {} {}; the name is shared by {}{}", named.spelling, noun_, named.ids.front(),
                          join(others, ", "), named.ids.size() > kMostListed + 1 ? " and more" : ""));
    }
    return named.ids.front();
}

NameTable& ContentNames::table(std::string_view noun) {
    if (const auto found = tables_.find(noun); found != tables_.end()) return found->second;
    NameTable& names = tables_.emplace(noun, NameTable(std::string(noun))).first->second;
    fill(names, content_, noun);
    return names;
}

i32 ContentNames::resolve(std::string_view noun, std::string_view text) {
    if (const auto id = activity_id_in(activities_of(content_), noun, text)) return *id;
    const auto number = noun == "item" || noun == "npc" ? parse_integer(text) : std::nullopt;
    if (!number) return table(noun).resolve(text, notes_);
    const auto id = static_cast<i32>(std::clamp<i64>(*number, -1, INT32_MAX));
    if (noun == "item" ? content_.find(ItemId(id)) == nullptr : content_.find(NpcId(id)) == nullptr)
        fail("there is no {} {}", noun, *number);
    return id;
}

std::string name_of(const Content& content, ItemId item) {
    const ItemStats* stats = content.find(item);
    return stats != nullptr ? listed_name(*stats) : std::to_string(item.value);
}

}  // namespace rc
