#pragma once

// Other people's data sets, in their own formats.

#include <functional>

#include "formats/assets/coords.hpp"
#include "libs/json/view.hpp"

namespace rc {

struct Importer;

/// A JSON list of rows, a JSON object whose members are rows, or a table with tabs whose first line names the columns.
struct PublishedFile {
    Path path;
    const Importer* importer = nullptr;
    std::string text;
};

/// `place` is a row's index in the list, its key in the object, or its line.
using UseRow = std::function<void(std::string_view place, JsonView row)>;

/// Reads a row at a time, so that a large file is never a tree in memory. A table's line becomes an object with a
/// string for each cell that is not empty. Fails where the file as a whole is broken, as when it is cut short.
void for_each_row(const PublishedFile& file, const UseRow& use);

/// The text of a file that may be gzipped.
std::string published_text(ByteSpan bytes);

/// Several publishers write numbers as strings. These take both, and give none for what is absent, null or blank.
std::optional<i64> optional_integer(JsonView row, std::string_view key, i64 least = INT32_MIN, i64 most = INT32_MAX);
i32 integer_of(JsonView row, std::string_view key, i32 least = 0, i32 most = INT32_MAX);
/// Blank for what is absent or null.
std::string text_of(JsonView row, std::string_view key);
/// Takes true and "true".
bool flag_of(JsonView row, std::string_view key);
/// From text such as "3222 3218 0".
Tile tile_named_by(JsonView text);
/// All runs of digits, in order.
std::vector<i32> numbers_in(std::string_view text);
/// Trimmed, and without the empty ones.
std::vector<std::string> pieces_of(std::string_view text, char separator);

}  // namespace rc
