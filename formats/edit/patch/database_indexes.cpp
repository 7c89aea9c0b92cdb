#include <algorithm>
#include <set>

#include "formats/assets/database.hpp"
#include "formats/assets/library.hpp"
#include "formats/edit/patch/apply_patch.hpp"

namespace rc {
namespace {

using RowsByKey = std::map<Value, std::vector<i32>>;

RowsByKey rows_by_key(const Library& library, const DbTable& table, std::span<const i32> rows, i32 column,
                      size_t part) {
    RowsByKey all;
    for (const i32 id : rows) {
        // The index of no column has every row under the key 0.
        if (column < 0) all[i64{0}].push_back(id);
        const DbColumn* cell = nullptr;
        for (const auto* columns : {&table.columns, &library.find(Id<DbRow>(id))->columns}) {
            const auto found = std::ranges::find(*columns, column, &DbColumn::column);
            if (found != columns->end() && found->tuples) cell = &*found;
        }
        if (cell == nullptr || part >= cell->types.size()) continue;
        // A row that has a key several times is listed as often.
        for (const std::vector<Value>& tuple : *cell->tuples) all[tuple[part]].push_back(id);
    }
    return all;
}

/// Keys keep their order, and new ones go last.
void update(DbIndex::Part& part, RowsByKey rows) {
    std::erase_if(part.entries, [&](const DbIndex::Entry& entry) { return !rows.contains(entry.key); });
    for (DbIndex::Entry& entry : part.entries) {
        if (auto node = rows.extract(entry.key)) entry.rows = std::move(node.mapped());
    }
    for (auto& [key, ids] : rows) part.entries.push_back({key, std::move(ids)});
}

}  // namespace

void update_database_indexes(PatchedSource& source) {
    const Library library(source);
    const Library before(source.base());
    std::map<i32, std::vector<i32>> rows_by_table;
    for (const auto& [key, bytes] : source.records()) {
        if (key.first == Kind::db_table && bytes) rows_by_table[key.second];
        for (const Library* side : {&library, &before}) {
            if (const DbRow* row = key.first == Kind::db_row ? side->find(Id<DbRow>(key.second)) : nullptr)
                rows_by_table[row->table];
        }
    }
    if (rows_by_table.empty()) return;
    for (const i32 id : source.ids(Kind::db_row)) {
        const DbRow* row = library.find(Id<DbRow>(id));
        if (row != nullptr && rows_by_table.contains(row->table)) rows_by_table[row->table].push_back(id);
    }
    const Home& home = info_of(Kind::db_index).home;
    for (const i32 id : source.base().ids(Kind::db_index)) {
        const auto rows = rows_by_table.find(home.group_of(id));
        if (rows == rows_by_table.end() || source.records().contains({Kind::db_index, id})) continue;
        auto index = load<DbIndex>(source, id);
        const auto table = load<DbTable>(source, rows->first);
        for (size_t part = 0; part < index.parts.size(); ++part)
            update(index.parts[part], rows_by_key(library, table, rows->second, home.file_of(id) - 1, part));
        source.put(Kind::db_index, id, within(fmt::format("the index of database table {}", rows->first), [&] {
                       return encode(index, source.build_of(Kind::db_index));
                   }));
    }
}

}  // namespace rc
