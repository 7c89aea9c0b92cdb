#include "formats/edit/record_names.hpp"

#include "formats/assets/component.hpp"
#include "formats/assets/database.hpp"
#include "formats/assets/gameval.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/names.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/script_data.hpp"
#include "formats/edit/scripts/commands.hpp"

namespace rc {
namespace {

template <class T>
std::string shown_name(const Source& source, i32 id) {
    const auto record = Library(source).take(Id<T>(id));
    return record && record->name != kNoName ? without_tags(record->name) : "";
}

/// A row of the table "music" has the title for sorting, then the one that is shown, and later the song.
void add_titles(const Library& library, std::map<i32, std::string>& names) {
    const auto table = Gamevals(library.source()).find(Kind::db_table, "music");
    for (const i32 id : table ? library.source().ids(Kind::db_row) : std::vector<i32>()) {
        const auto row = library.take(Id<DbRow>(id));
        if (!row || row->table != table) continue;
        std::string title;
        for (const DbColumn& column : row->columns) {
            if (column.tuples->empty()) continue;
            const Value& value = column.tuples->front().front();
            if (column.column <= 1 && std::holds_alternative<std::string>(value)) title = std::get<std::string>(value);
            if (cs2::kind_of_type(column.types.front()) == Kind::song) names.emplace(std::get<i64>(value), title);
        }
    }
}

}  // namespace

std::string record_name(const Source& source, Kind kind, i32 id) {
    const std::string name = kind == Kind::item  ? shown_name<Item>(source, id)
                             : kind == Kind::npc ? shown_name<Npc>(source, id)
                             : kind == Kind::loc ? shown_name<Loc>(source, id)
                                                 : "";
    return name.empty() ? gameval_name(source, kind, id) : name;
}

std::string record_title(const Source& source, Kind kind, i32 id) {
    const std::string name = record_name(source, kind, id);
    return fmt::format("{} {}{}", info_of(kind).singular, id, name.empty() ? "" : " (" + name + ")");
}

std::map<i32, std::string> song_names(const CacheSource& source) {
    const Library library(source);
    std::map<i32, std::string> names;
    add_titles(library, names);
    std::map<i32, i32> by_hash;
    for (const GroupEntry* group : source.groups_of(Kind::song)) {
        if (group->name_hash != 0) by_hash.emplace(group->name_hash, group->id);
    }
    const auto try_text = [&](const std::string& text) {
        const auto song = by_hash.find(name_hash(text));
        if (song != by_hash.end()) names.emplace(song->second, text);
    };
    for (const i32 id : source.ids(Kind::enumeration)) {
        const auto table = library.take(Id<Enumeration>(id));
        if (!table || table->storage != ValueType::text) continue;
        for (const Value& value : table->values) try_text(std::get<std::string>(value));
    }
    for (const i32 id : source.ids(Kind::component)) {
        if (const auto component = library.take(ComponentId(id))) try_text(without_tags(component->look.text));
    }
    return names;
}

}  // namespace rc
