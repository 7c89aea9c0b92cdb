#pragma once

// Reads JSON into the structs of content. It differs from JsonView::read in that it looks names up, compiles scripts
// and knows the short forms in terms.hpp. Members that are absent keep their values, so a later file overrides field
// by field; a list is replaced whole.

#include "formats/compile/content/hooks.hpp"
#include "formats/language/scripts.hpp"

namespace rc {

void read_content(Catalogue& catalogue, JsonView source, ItemId& item);
void read_content(Catalogue& catalogue, JsonView source, NpcId& npc);
void read_content(Catalogue& catalogue, JsonView source, TagId& tag);
void read_content(Catalogue& catalogue, JsonView source, TextId& text);
void read_content(Catalogue& catalogue, JsonView source, ItemSetId& set);
/// These three take an id or a gameval.
void read_content(Catalogue& catalogue, JsonView source, SeqId& seq);
void read_content(Catalogue& catalogue, JsonView source, SpotanimId& spotanim);
void read_content(Catalogue& catalogue, JsonView source, SoundId& sound);
void read_content(Catalogue& catalogue, JsonView source, Formula& formula);
void read_content(Catalogue& catalogue, JsonView source, Condition& condition);
void read_content(Catalogue& catalogue, JsonView source, Effects& effects);
void read_content(Catalogue& catalogue, JsonView source, Chance& chance);
void read_content(Catalogue& catalogue, JsonView source, Experience& experience);
void read_content(Catalogue& catalogue, JsonView source, Range& range);
void read_content(Catalogue& catalogue, JsonView source, ItemStack& stack);
void read_content(Catalogue& catalogue, JsonView source, std::vector<SkillLevel>& levels);

/// Why nobody can stand on the tile, if that is so.
std::optional<std::string> why_blocked(const Pack& pack, Tile tile);

/// The patterns of an item set.
std::vector<std::string> patterns_in(JsonView source);

/// The number of what `source` names, or -1 for null.
i32 read_name(Catalogue& catalogue, JsonView source, std::string_view noun);

template <class T>
void read_content(Catalogue& catalogue, JsonView source, T& value);

/// Unknown members are an error, unless they are among `others`. Fields among `others` are not read.
template <HasFields T>
void read_members(Catalogue& catalogue, JsonView source, T& record, std::vector<std::string_view> others = {}) {
    const auto skipped = static_cast<std::ptrdiff_t>(others.size());
    bool is_sound = true;
    for_each_field(record, [&](std::string_view name, auto& field) {
        if (std::count(others.begin(), others.begin() + skipped, name) > 0) return;
        others.push_back(name);
        const auto member = source.find(name);
        if (!member) return;
        std::optional<rcs::Override<rcs::Signature>> signature;
        if constexpr (requires { signature_in(record, name); })
            signature.emplace(catalogue.workspace.signature, signature_in(record, name));
        is_sound = catalogue.attempt([&] { read_content(catalogue, *member, field); }) && is_sound;
    });
    source.allow_only(others);
    if (!is_sound) throw AlreadyReported();
}

template <class T>
inline constexpr std::string_view kNounOfId;
template <class Row>
requires requires {
    Row::kNoun;
}
inline constexpr std::string_view kNounOfId<Id<Row>> = Row::kNoun;

template <class T>
void read_content(Catalogue& catalogue, JsonView source, T& value) {
    if constexpr (!kNounOfId<T>.empty()) {
        value = T(read_name(catalogue, source, kNounOfId<T>));
    } else if constexpr (HasFields<T> && !requires { from_json(source, value); }) {
        read_members(catalogue, source, value);
    } else if constexpr (kIsA<T, std::vector>) {
        renew(value, source.size());
        bool is_sound = true;
        for (size_t i = 0; i < value.size(); ++i)
            is_sound = catalogue.attempt([&] { read_content(catalogue, source[i], value[i]); }) && is_sound;
        if (!is_sound) throw AlreadyReported();
    } else {
        source.read(value);
    }
}

/// A table whose rows have names. First the names of all files are declared, so that rows can refer to any other.
template <class T>
void declare_rows(Catalogue& catalogue, JsonView root, std::string_view key, std::vector<T>& table) {
    catalogue.each_row(root, key, [&](JsonView entry) { catalogue.row_named(table, entry.at("name").string()); });
}

template <class T>
void read_rows(Catalogue& catalogue, JsonView root, std::string_view key, std::vector<T>& table,
               const std::vector<std::string_view>& others = {}) {
    catalogue.each_row(root, key, [&](JsonView entry) {
        T& row = table[catalogue.row_named(table, entry.at("name").string())];
        read_members(catalogue, entry, row, others);
        if constexpr (requires { attach_handlers(catalogue, row); }) attach_handlers(catalogue, row);
    });
}

}  // namespace rc
