#include "view/play/catalogue.hpp"

#include <algorithm>

#include "formats/assets/interfaces.hpp"
#include "formats/audio/recorded.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc::view {
namespace {

template <class T>
std::string name_of_record(const Library& library, i32 id) {
    const auto record = library.take(Id<T>(id));
    return record && record->name != kNoName ? without_tags(record->name) : "";
}

std::vector<Catalogue::Entry> read_entries(const Source& source, Kind kind) {
    const Library library(source);
    std::vector<Catalogue::Entry> entries;
    for (const i32 id : kind == Kind::component ? interface_ids(source)
                        : kind == Kind::sound   ? sound_ids(source)
                                                : source.ids(kind)) {
        entries.push_back({id, kind == Kind::loc    ? name_of_record<Loc>(library, id)
                               : kind == Kind::npc  ? name_of_record<Npc>(library, id)
                               : kind == Kind::item ? name_of_record<Item>(library, id)
                                                    : ""});
    }
    return entries;
}

}  // namespace

std::vector<Catalogue::Entry> Catalogue::find(Kind kind, std::string_view text) {
    if (!entries_.contains(kind)) entries_[kind] = read_entries(source_, kind);
    const std::string wanted = lower_case(trim(plain_typography(text)));
    if (wanted.empty()) return entries_[kind];
    // Sprites and songs keep only a hash of their names.
    const std::optional<i64> hashed = source_.id_named(kind, wanted);
    const std::optional<i64> number = parse_integer(wanted);
    std::vector<Entry> whole;
    std::vector<Entry> partial;
    for (const Entry& entry : entries_[kind]) {
        const std::string name = lower_case(entry.name);
        if (entry.id == hashed) {
            whole.push_back({entry.id, wanted});
        } else if (entry.id == number || name == wanted) {
            whole.push_back(entry);
        } else if (name.find(wanted) != std::string::npos) {
            partial.push_back(entry);
        }
    }
    whole.insert(whole.end(), partial.begin(), partial.end());
    return whole;
}

std::vector<Thing> places_of(Observer& observer, Kind kind, i32 id) {
    std::vector<Thing> places;
    for (const Performer& actor : observer.session.cast().npcs) {
        if (kind == Kind::npc && actor.thing.id == id) places.push_back(actor.thing);
    }
    for (const SquareId square : kind == Kind::loc ? observer.pack->squares() : std::span<const SquareId>()) {
        for (const PackedLoc& loc : observer.pack->locs(square).value_or(std::vector<PackedLoc>())) {
            if (loc.placement.loc.value == id) places.push_back(Thing::loc(loc.placement, square.origin()));
        }
    }
    const auto distance = [&](const Thing& thing) {
        return glm::distance(middle_of(thing.at.point()), Vec2(observer.rig.focus));
    };
    std::stable_sort(places.begin(), places.end(),
                     [&](const Thing& a, const Thing& b) { return distance(a) < distance(b); });
    return places;
}

Tile parse_place(const Pack& pack, std::string_view text) {
    std::string words = lower_case(trim(plain_typography(text)));
    bool is_square = words.starts_with("square") || words.find('_') != std::string::npos;
    if (words.starts_with("square")) words.erase(0, 6);
    std::ranges::replace_if(
        words, [](char c) { return std::string_view(",_\t()[]").find(c) != std::string_view::npos; }, ' ');
    std::vector<int> numbers;
    for (const std::string_view word : split(words, ' ')) {
        const auto number = parse_integer(word);
        if (!word.empty())
            numbers.push_back(number && *number >= 0 && *number <= UINT16_MAX ? static_cast<int>(*number) : -1);
    }
    if (numbers.size() == 1 && numbers[0] >= 0) {
        numbers = {numbers[0] >> 8, numbers[0] & 0xFF};
        is_square = true;
    }
    if (numbers.size() == 2) numbers.push_back(0);
    if (numbers.size() != 3 || std::ranges::min(numbers) < 0 || std::max(numbers[0], numbers[1]) >= kWorldSize ||
        numbers[2] >= kLevels)
        fail("expected a tile X,Y or X,Y,LEVEL (levels are 0 to 3), or a square such as 50_53; found \"{:.40}\"", text);
    const Tile tile(numbers[0], numbers[1], numbers[2]);
    if (!is_square && pack.collision().is_loaded(tile)) return tile;
    if (std::max(tile.x, tile.y) < kWorldSquares) {
        const Tile middle =
            Tile(SquareId::at(tile.x, tile.y).origin(), tile.level).moved(kSquareSize / 2, kSquareSize / 2);
        if (pack.collision().is_loaded(middle)) return middle;
    }
    const auto squares = pack.squares();
    fail("{} {},{} is not in {}{}", is_square ? "square" : "tile", tile.x, tile.y, pack.file().name(),
         squares.empty()
             ? ""
             : fmt::format(", whose squares run from {} to {}", to_string(squares.front()), to_string(squares.back())));
}

}  // namespace rc::view
