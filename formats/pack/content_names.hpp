#pragma once

#include <map>

#include "formats/assets/names.hpp"
#include "formats/pack/content.hpp"

namespace rc {

/// A name as it is compared: in lower case, with spaces for underscores and hyphens, and none before a bracket.
std::string name_key(std::string_view name);

/// Whether a key fits the key of a pattern in which * stands for any text.
bool fits_pattern(std::string_view key, std::string_view pattern);

/// The names of one kind of thing in content.
class NameTable {
public:
    explicit NameTable(std::string noun) : noun_(std::move(noun)) {}

    /// Where several share a name, the first that is added is meant, unless a later one is `preferred`.
    void add(std::string_view name, i32 id, bool preferred = false);
    /// The one that is meant comes first.
    std::span<const i32> all(std::string_view name) const;
    /// Those whose name fits a pattern in which * stands for any text.
    std::vector<i32> matching(std::string_view pattern) const;
    /// Fails if nothing has that id. It looks through all names.
    const std::string& name_of(i32 id) const;
    /// Fails with the near matches. `notes` hears once of the others with that name.
    i32 resolve(std::string_view name, const Notes& notes = {}) const;

private:
    struct Named {
        std::string spelling;
        std::vector<i32> ids;
        /// Ids mostly come in rising order, and then need not be looked for.
        i32 highest = -1;
        mutable bool needs_note = true;
    };

    std::string noun_;
    std::map<std::string, Named, std::less<>> named_;
};

/// Turns what people type into the numbers of content, by noun: "item", "npc", "prayer", "skill", "style" and so on.
/// A noun's table is made when it is first asked for.
class ContentNames {
public:
    explicit ContentNames(const Content& content, Notes notes = {}) : content_(content), notes_(std::move(notes)) {}

    NameTable& table(std::string_view noun);
    /// Items and NPCs can also be given by id. A note's name is its item's, and then " (noted)".
    i32 resolve(std::string_view noun, std::string_view text);

private:
    const Content& content_;
    Notes notes_;
    std::map<std::string, NameTable, std::less<>> tables_;
};

/// The name of an item in messages and files.
std::string name_of(const Content& content, ItemId item);

/// Adds each row's name, with its place in the table.
template <class T>
void add_rows(NameTable& names, const std::vector<T>& table) {
    for (size_t i = 0; i < table.size(); ++i) names.add(table[i].name, static_cast<i32>(i));
}

template <NamedEnum E>
void add_enum(NameTable& names) {
    i32 number = 0;
    for (const std::string_view name : enum_names(E{})) names.add(name, number++);
}

}  // namespace rc
