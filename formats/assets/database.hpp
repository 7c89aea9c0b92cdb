#pragma once

// The game's small database: tables, their rows, and indexes from values to rows.

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

struct DbColumn {
    i32 column = 0;
    /// A cell is a list of tuples, whose parts have these script types.
    std::vector<i32> types;
    /// A row's cell, or a table's default. Only a table's column may have none.
    std::optional<std::vector<std::vector<Value>>> tuples;

    RC_FIELDS(DbColumn, column, types, tuples);
};

struct DbTable {
    static constexpr Kind kKind = Kind::db_table;

    /// It counts the columns that only the server has, too.
    i32 column_count = 0;
    std::vector<DbColumn> columns;

    bool operator==(const DbTable&) const = default;
};

struct DbRow {
    static constexpr Kind kKind = Kind::db_row;

    i32 table = -1;
    i32 column_count = 0;
    std::vector<DbColumn> columns;

    bool operator==(const DbRow&) const = default;
};

/// Its group is the table. File 0 lists all rows, and file n indexes column n - 1.
struct DbIndex {
    static constexpr Kind kKind = Kind::db_index;

    struct Entry {
        Value key;
        std::vector<i32> rows;

        RC_FIELDS(Entry, key, rows);
    };

    /// One for each part of the column's tuples.
    struct Part {
        ValueType type = ValueType::int32;
        std::vector<Entry> entries;

        RC_FIELDS(Part, type, entries);
    };

    std::vector<Part> parts;

    RC_FIELDS(DbIndex, parts);
};

void describe(OpcodeTable& table, DbTable& record);
void describe(OpcodeTable& table, DbRow& record);
void transfer(Io& io, DbIndex& index);

}  // namespace rc
