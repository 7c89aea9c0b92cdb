#include "formats/assets/names.hpp"

#include <algorithm>

#include "formats/assets/gameval.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "libs/text/folding.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

std::string key_of(std::string_view name) {
    return folded(without_tags(name));
}

template <class T>
std::string name_in(const Source& source, i32 id) {
    try {
        return load<T>(source, id).name;
    } catch (const Error&) {
        return "";  // It can still be asked for by id, which shows the cause.
    }
}

std::string shown_name(const Source& source, Kind kind, i32 id) {
    if (kind == Kind::loc) return name_in<Loc>(source, id);
    return kind == Kind::npc ? name_in<Npc>(source, id) : kind == Kind::item ? name_in<Item>(source, id) : "";
}

std::string list_others(std::span<const i32> ids) {
    constexpr size_t kMostListed = 12;
    std::vector<std::string> listed;
    for (const i32 id : ids.first(std::min(ids.size(), kMostListed))) listed.push_back(std::to_string(id));
    return join(listed, ", ") + (ids.size() > kMostListed ? fmt::format(" and {} more", ids.size() - kMostListed) : "");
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

Names::Table& Names::table(Kind kind) {
    if (const auto found = tables_.find(kind); found != tables_.end()) return found->second;
    Table names;
    const auto add = [&](const std::string& name, i32 id) {
        if (name.empty() || name == kNoName) return;
        Named& named = names.try_emplace(key_of(name), Named{without_tags(name)}).first->second;
        if (named.ids.empty() || named.ids.back() != id) named.ids.push_back(id);
    };
    const auto group = gameval_group(kind);
    const std::vector<i32> gamevals = group ? source_.ids(Kind::gameval) : std::vector<i32>();
    for (const i32 id : source_.ids(kind)) {
        add(shown_name(source_, kind, id), id);
        const auto gameval = group ? info_of(Kind::gameval).home.id_of(*group, id) : std::nullopt;
        if (gameval && std::ranges::binary_search(gamevals, *gameval)) add(name_in<Gameval>(source_, *gameval), id);
    }
    return tables_[kind] = std::move(names);
}

std::vector<i32> Names::all_named(Kind kind, std::string_view name) {
    const Table& names = table(kind);
    const auto found = names.find(key_of(name));
    return found != names.end() ? found->second.ids : std::vector<i32>();
}

i32 Names::resolve(Kind kind, std::string_view text) {
    const std::string_view noun = info_of(kind).singular;
    if (const auto number = parse_integer(trim(text))) {
        const auto id = static_cast<i32>(*number);
        if (id < 0 || id != *number || !source_.record(kind, id))
            fail("there is no {} {} in the {}", noun, *number, source_.noun());
        return id;
    }
    if (const auto id = source_.id_named(kind, trim(text))) return *id;
    Table& names = table(kind);
    const auto found = names.find(key_of(text));
    if (found == names.end()) {
        std::vector<std::string_view> spellings;
        for (const auto& [key, named] : names) spellings.push_back(named.spelling);
        fail("there is no {} named \"{}\" in the {}{}", noun, text, source_.noun(), suggest(text, spellings));
    }
    Named& named = found->second;
    if (named.ids.size() > 1 && !std::exchange(named.noted, true) && notes_) {
        notes_(fmt::format("\"{}\" is {} {} here; it also names {}", text, noun, named.ids.front(),
                           list_others(std::span(named.ids).subspan(1))));
    }
    return named.ids.front();
}

}  // namespace rc
