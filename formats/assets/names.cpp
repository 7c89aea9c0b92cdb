#include "formats/assets/names.hpp"

#include <algorithm>

#include "formats/assets/gameval.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

bool has_option(const Options& options) {
    return std::ranges::any_of(without_hidden(options), [](const auto& option) { return option.has_value(); });
}

Fitness fitness_of(const Item& item) {
    return {!item.note_template && !item.placeholder_template && !item.bought_template, item.on_exchange,
            offers_to_wear(item)};
}

Fitness fitness_of(const Npc& npc) {
    return {!npc.models.empty() || !npc.morphs.empty(), is_attackable(npc), has_stats(npc)};
}

Fitness fitness_of(const Loc& loc) {
    return {!loc.models.empty() || !loc.morphs.empty(), false, has_option(loc.options)};
}

template <class T>
void add_names(const Source& source, NameTable& names, std::map<i32, Fitness>& fitness) {
    std::vector<i32> pictures;
    for (const i32 id : source.ids(T::kKind)) {
        try {
            const T record = load<T>(source, id);
            if (!record.name.empty() && record.name != kNoName) names.add(without_tags(record.name), id);
            fitness[id] = fitness_of(record);
            if constexpr (std::is_same_v<T, Item>)
                std::ranges::copy(stack_pictures_of(id, record), std::back_inserter(pictures));
        } catch (const Error&) {
            continue;  // It can still be asked for by id, which shows the cause.
        }
    }
    for (const i32 id : pictures) fitness[id].is_original = false;
}

}  // namespace

std::string without_tags(std::string_view text) {
    std::string plain;
    while (true) {
        const size_t open = text.find('<');
        const size_t close = text.find('>', open);
        if (close == std::string_view::npos) break;
        plain += text.substr(0, open);
        text.remove_prefix(close + 1);
    }
    plain += text;
    return plain;
}

std::optional<i32> Gamevals::find(Kind kind, std::string_view name) const {
    const std::scoped_lock lock(mutex_);
    const auto [table, is_new] = tables_.try_emplace(kind);
    const auto group = gameval_group(kind, source_->build_of(Kind::gameval));
    const Home& home = info_of(Kind::gameval).home;
    for (const i32 id : is_new&& group ? source_->ids(Kind::gameval) : std::vector<i32>()) {
        if (home.group_of(id) == *group)
            table->second.emplace(lower_case(load<Gameval>(*source_, id).name), home.file_of(id));
    }
    const auto found = table->second.find(lower_case(name));
    return found != table->second.end() ? std::optional(found->second) : std::nullopt;
}

const NameTable& Names::table(Kind kind) {
    if (const auto found = tables_.find(kind); found != tables_.end()) return found->second;
    const auto fitness = std::make_shared<std::map<i32, Fitness>>();
    NameTable names(std::string(info_of(kind).singular),
                    {[fitness](i32 id) { return (*fitness)[id]; },
                     [this, kind](std::string_view name) {
                         return kind != Kind::component ? gamevals_.find(kind, name) : std::nullopt;
                     },
                     fmt::format(" in the {}", source_.noun())});
    if (kind == Kind::item) add_names<Item>(source_, names, *fitness);
    if (kind == Kind::npc) add_names<Npc>(source_, names, *fitness);
    if (kind == Kind::loc) add_names<Loc>(source_, names, *fitness);
    return tables_.emplace(kind, std::move(names)).first->second;
}

std::vector<i32> Names::all_named(Kind kind, std::string_view name) {
    const std::span<const i32> ids = table(kind).all(without_tags(name));
    return {ids.begin(), ids.end()};
}

std::vector<i32> Names::matching(Kind kind, std::string_view pattern) {
    std::vector<i32> ids = table(kind).matching(pattern);
    const std::string key = name_key(pattern);
    // Where players see no name, the gamevals are what there is.
    if (kind != Kind::item && kind != Kind::npc && kind != Kind::loc) {
        for (const i32 id : source_.ids(kind)) {
            const std::string name = gameval_name(source_, kind, id);
            if (!name.empty() && fits_pattern(name_key(name), key)) ids.push_back(id);
        }
    }
    if (ids.empty())
        fail("no {} has a name like \"{:.60}\" in the {}", info_of(kind).singular, pattern, source_.noun());
    return ids;
}

i32 Names::resolve(Kind kind, std::string_view text, const NameTable::Suits& suits) {
    const std::string_view noun = info_of(kind).singular;
    if (const auto number = parse_integer(trim(text))) {
        const auto id = static_cast<i32>(*number);
        if (id < 0 || id != *number || !source_.record(kind, id))
            fail("there is no {} {} in the {}", noun, *number, source_.noun());
        return id;
    }
    if (const auto id = source_.id_named(kind, trim(text))) return *id;
    return table(kind).resolve(without_tags(trim(text)), notes_, suits);
}

}  // namespace rc
