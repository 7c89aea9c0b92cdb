#include "cmds/cache_decode/diff_printer.hpp"

#include <algorithm>

#include "formats/edit/record_names.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

constexpr size_t kMostLines = 20;

template <class T, class Show>
void show_first(std::span<const T> all, std::string_view rest, Show&& show) {
    for (const T& one : all.first(std::min(kMostLines, all.size()))) show(one);
    if (all.size() > kMostLines) say("    and {} more{}; --json lists them all", all.size() - kMostLines, rest);
}

template <class T>
std::span<const T> of_square(const std::map<SquareId, std::vector<T>>& all, SquareId square) {
    return all.contains(square) ? all.at(square) : std::span<const T>();
}

void write_fields(JsonWriter& out, std::span<const FieldChange> fields) {
    out.key("fields").list([&] {
        for (const FieldChange& field : fields) {
            out.object([&] {
                out.field("field", field.field);
                if (field.before) out.key("old").raw(*field.before);
                if (field.after) out.key("new").raw(*field.after);
                if (!field.name_before.empty()) out.field("old_name", field.name_before);
                if (!field.name_after.empty()) out.field("new_name", field.name_after);
            });
        }
    });
}

void print_line_of(const RecordChange& change, const std::function<void(JsonWriter&)>& more = {}) {
    JsonWriter out;
    out.object([&] {
        out.field("change", change.type);
        out.field("kind", change.kind);
        out.field("id", change.id);
        out.field("record", change.record);
        if (!change.name.empty()) out.field("name", change.name);
        write_fields(out, change.fields);
        if (more) more(out);
    });
    out.end_line();
    write_output(out.text());
}

void write_places(JsonWriter& out, const MapChanges& map, SquareId square) {
    out.key("locs").list([&] {
        for (const PlacementChange& change : of_square(map.locs, square)) {
            out.object([&] {
                out.field("loc", change.loc);
                out.field("old", change.before);
                out.field("new", change.after);
            });
        }
    });
    out.key("tiles").list([&] {
        for (const TileChange& change : of_square(map.tiles, square)) {
            out.object([&] {
                out.field("at", change.at);
                write_fields(out, change.fields);
            });
        }
    });
}

std::string field_text(const FieldChange& field) {
    const auto side = [](const std::optional<std::string>& value, const std::string& name) {
        return fmt::format("{:.100}{}", value.value_or("(none)"), name.empty() ? "" : fmt::format(" ({:.100})", name));
    };
    return fmt::format("{}: {} -> {}", field.field, side(field.before, field.name_before),
                       side(field.after, field.name_after));
}

std::string move_text(const WorldPlacement& from, const WorldPlacement& to) {
    std::string text = from.at == to.at ? "at " + to_string(to.at)
                                        : fmt::format("moved from {} to {}", to_string(from.at), to_string(to.at));
    if (from.shape != to.shape) text += fmt::format(", shape: {} -> {}", from.shape, to.shape);
    if (from.rotation != to.rotation) text += fmt::format(", rotation: {} -> {}", from.rotation, to.rotation);
    return text;
}

/// A line for each field, but one for all of a list that has gained or lost many entries.
std::vector<std::string> lines_of(std::span<const FieldChange> fields) {
    constexpr size_t kMostEntries = 8;
    std::vector<std::string> lines;
    while (!fields.empty()) {
        const auto is_another = [&](const FieldChange& other) { return other.field != fields.front().field; };
        const auto same = fields.first(static_cast<size_t>(std::ranges::find_if(fields, is_another) - fields.begin()));
        const auto added =
            std::ranges::count_if(same, [](const FieldChange& field) { return field.after.has_value(); });
        if (same.size() > kMostEntries) {
            lines.push_back(
                fmt::format("{}: {} added, {} removed", same.front().field, added, std::ssize(same) - added));
        } else {
            std::ranges::transform(same, std::back_inserter(lines), field_text);
        }
        fields = fields.subspan(same.size());
    }
    return lines;
}

RecordChange as_record(const GroupChange& group) {
    RecordChange change{
        ChangeType::changed, "groups", fmt::format("group {}/{}", group.place.first, group.place.second),
        i64{group.place.first} << 32 | group.place.second, group.square ? "square " + to_string(*group.square) : ""};
    if (group.versions[0] != group.versions[1])
        change.fields.push_back({"version", json_text(group.versions[0]), json_text(group.versions[1])});
    if (group.is_encrypted[0] != group.is_encrypted[1])
        change.fields.push_back({"encrypted", json_text(group.is_encrypted[0]), json_text(group.is_encrypted[1])});
    if (group.has_other_key) change.fields.push_back({"key", json_text("one"), json_text("another")});
    return change;
}

}  // namespace

void DiffPrinter::print(const RecordChange& change) const {
    if (is_json_) return print_line_of(change);
    say("{} {}{}", "+-~"[static_cast<size_t>(change.type)], change.record,
        change.name.empty() ? "" : fmt::format(" ({})", change.name));
    show_first<std::string>(lines_of(change.fields), "", [](const std::string& line) { say("    {}", line); });
}

void DiffPrinter::print_places(const MapChanges& map, SquareId square) const {
    show_first(of_square(map.locs, square), " locs of square " + to_string(square), [&](const PlacementChange& change) {
        const std::string title = record_title(change.after ? after_ : before_, Kind::loc, change.loc.value);
        if (change.before && change.after) return say("~ {} {}", title, move_text(*change.before, *change.after));
        const WorldPlacement& only = change.after ? *change.after : *change.before;
        say("{} {} at {}, shape {}, rotation {}", change.after ? '+' : '-', title, to_string(only.at), only.shape,
            only.rotation);
    });
    show_first(of_square(map.tiles, square), " tiles of square " + to_string(square), [](const TileChange& change) {
        std::vector<std::string> fields;
        std::ranges::transform(change.fields, std::back_inserter(fields), field_text);
        say("~ tile {}, {}", to_string(change.at), join(fields, ", "));
    });
}

void DiffPrinter::print_squares(std::span<const RecordChange> changes) const {
    std::vector<SquareId> squares;
    for (const RecordChange& change : changes) squares.push_back({static_cast<u16>(change.id)});
    const MapChanges map = map_changes(before_, after_, squares);
    for (RecordChange change : changes) {
        const SquareId square{static_cast<u16>(change.id)};
        if (is_json_) {
            print_line_of(change, [&](JsonWriter& out) { write_places(out, map, square); });
            continue;
        }
        // What is left is a part that only one side can read, or the level under water.
        const bool has_tiles = !of_square(map.tiles, square).empty();
        std::erase_if(change.fields, [&](const FieldChange& field) {
            return field.field.starts_with("placements[") || (has_tiles && field.field.ends_with(']')) ||
                   (field.field == "placements" && field.before != "null" && field.after != "null");
        });
        if (change.type != ChangeType::changed || !change.fields.empty()) print(change);
        print_places(map, square);
    }
}

void DiffPrinter::print_groups(std::span<const GroupChange> changes) const {
    std::vector<RecordChange> records;
    for (const GroupChange& group : changes) {
        if (RecordChange change = as_record(group); !change.fields.empty()) records.push_back(std::move(change));
    }
    if (is_json_) {
        for (const RecordChange& change : records) print_line_of(change);
        return;
    }
    // Encryption matters more, and so comes before the many versions of an update.
    std::stable_partition(records.begin(), records.end(),
                          [](const RecordChange& change) { return change.fields.back().field != "version"; });
    show_first<RecordChange>(records, " groups", [](const RecordChange& change) {
        std::vector<std::string> fields;
        for (const FieldChange& field : change.fields)
            fields.push_back(field.field == "key" ? "another key" : field_text(field));
        say("~ {}{}, {}", change.record, change.name.empty() ? "" : fmt::format(" ({})", change.name),
            join(fields, ", "));
    });
}

}  // namespace rc::cache_decode
