#include "formats/reference/published.hpp"

#include <algorithm>
#include <cmath>

#include "formats/reference/entry.hpp"
#include "formats/reference/table_header.hpp"
#include "libs/codec/compression.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/real_number.hpp"
#include "libs/text/strings.hpp"
#include "libs/text/table.hpp"

namespace rc {
namespace {

/// A spreadsheet can write 15 as 15.0 or 1.5E+01.
std::optional<i64> whole_number_in(std::string_view text) {
    if (const auto plain = parse_integer(text)) return plain;
    const auto number = parse_real(text);
    if (!number || !(std::abs(*number) < 0x1p53) || *number != std::trunc(*number)) return std::nullopt;
    return static_cast<i64>(*number);
}

void for_each_line(std::string_view text, const UseRow& use) {
    const auto header = TableHeader::find(text);
    if (!header) fail("no row near its start names the columns");
    i64 line = 1 + std::ranges::count(text.substr(0, header->end), '\n');
    for (std::string_view rest = text.substr(header->end); !rest.empty();) {
        const std::string_view before = rest;
        const std::vector<std::string> cells = take_row(rest, header->separator);
        const std::string place = fmt::format("line {}", line);
        line += std::ranges::count(before.substr(0, before.size() - rest.size()), '\n');
        const auto first = std::ranges::find_if_not(cells, &std::string::empty);
        if (first == cells.end() || first->starts_with('#')) continue;
        Entry row;
        for (size_t column = 0; column < cells.size(); ++column) {
            const bool is_named = column < header->columns.size() && !header->columns[column].empty();
            if (!cells[column].empty())
                row.set(is_named ? header->columns[column] : std::to_string(column + 1), cells[column]);
        }
        use(place, row.view());
    }
}

}  // namespace

void for_each_row(const PublishedFile& file, const UseRow& use) {
    const std::string_view text = trim(file.text);
    text.starts_with('[') || text.starts_with('{') ? for_each_json_entry(file.text, use)
                                                   : for_each_line(file.text, use);
}

std::string published_text(ByteSpan bytes) {
    return is_gzip(bytes) ? decode_text(gunzip_file(bytes)) : decode_text(bytes);
}

std::optional<i64> optional_integer(JsonView row, std::string_view key, i64 least, i64 most) {
    const auto member = row.find(key);
    if (!member || member->is_null()) return std::nullopt;
    if (!member->is_string()) return member->integer(least, most);
    if (trim(member->string()).empty()) return std::nullopt;
    const auto number = whole_number_in(trim(member->string()));
    if (!number || *number < least || *number > most)
        member->reject("expected a whole number from {} to {}, found {:.60}", least, most, member->text());
    return number;
}

i32 integer_of(JsonView row, std::string_view key, i32 least, i32 most) {
    const auto number = optional_integer(row, key, least, most);
    if (!number) row.reject("\"{}\" is missing", key);
    return static_cast<i32>(*number);
}

std::string text_of(JsonView row, std::string_view key) {
    const auto member = row.find(key);
    if (!member || member->is_null()) return "";
    return member->is_number() ? member->text() : member->string();
}

bool flag_of(JsonView row, std::string_view key) {
    const auto member = row.find(key);
    if (!member || member->is_null()) return false;
    return member->is_string() ? member->string() == "true" : member->boolean();
}

Tile tile_named_by(JsonView text) {
    const std::vector<i32> place = numbers_in(text.string());
    if (place.size() != 3 || place[0] >= kWorldSize || place[1] >= kWorldSize || place[2] >= kLevels)
        text.reject("expected x, y and a level");
    return {place[0], place[1], place[2]};
}

std::vector<std::string> pieces_of(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (const std::string_view piece : split(text, separator)) {
        if (!trim(piece).empty()) pieces.emplace_back(trim(piece));
    }
    return pieces;
}

std::vector<i32> numbers_in(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789";
    std::vector<i32> numbers;
    for (size_t at = text.find_first_of(kDigits); at != std::string_view::npos; at = text.find_first_of(kDigits, at)) {
        const std::string_view digits = text.substr(at, text.find_first_not_of(kDigits, at) - at);
        const i64 number = parse_integer(digits).value_or(INT64_MAX);
        if (number > INT32_MAX) fail("{:.30} is too large", digits);
        numbers.push_back(static_cast<i32>(number));
        at += digits.size();
    }
    return numbers;
}

}  // namespace rc
