#include "formats/assets/database.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

void types_and_tuples(Io& io, DbColumn& column, bool has_tuples) {
    list(uint8, smart)(io, column.types);
    if (present(io, column.tuples, has_tuples) != has_tuples) fail("a row's column needs tuples");
    if (!column.tuples) return;
    list(smart, [&](Io& inner, std::vector<Value>& tuple) {
        if (column.types.empty()) fail("column {} has tuples but no types", column.column);
        size_to(inner, std::ssize(column.types), tuple);
        for (size_t i = 0; i < tuple.size(); ++i) value_as(inner, storage_of(column.types[i]), tuple[i]);
    })(io, *column.tuples);
}

void table_column(Io& io, DbColumn& column) {
    constexpr int kHasDefault = 0x80;
    int header = column.column | (column.tuples ? kHasDefault : 0);
    uint8(io, header);
    if (io.reading()) column.column = header & ~kHasDefault;
    types_and_tuples(io, column, (header & kHasDefault) != 0);
}

void row_column(Io& io, DbColumn& column) {
    uint8(io, column.column);
    types_and_tuples(io, column, true);
}

void index_part(Io& io, DbIndex::Part& part) {
    uint8(io, part.type);
    if (part.type > ValueType::text) io.in->reject("the key type {} is unknown", number_in(part.type));
    const auto key = [&](Io& inner, Value& value) { value_as(inner, part.type, value); };
    list(varint, fields(key, list(varint, varint)))(io, part.entries);
}

}  // namespace

void describe(OpcodeTable& table, DbTable& record) {
    table.add(1, each(uint8, until(255, table_column)), RC_FIELD(column_count), RC_FIELD(columns));
}

void describe(OpcodeTable& table, DbRow& record) {
    table.add(4, varint, RC_FIELD(table));
    table.add(3, each(uint8, until(255, row_column)), RC_FIELD(column_count), RC_FIELD(columns));
}

void transfer(Io& io, DbIndex& index) {
    list(varint, index_part)(io, index.parts);
}

template Codec make_codec<DbTable>();
template Codec make_codec<DbRow>();
template Codec make_codec<DbIndex>();

}  // namespace rc
