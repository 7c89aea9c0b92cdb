#include <algorithm>

#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/edit/patch/apply_patch.hpp"
#include "formats/edit/record_names.hpp"

namespace rc {
namespace {

class MapPatcher {
public:
    MapPatcher(PatchNames& names, PatchedSource& source) : names_(names), source_(source) {}

    void run(const PatchFiles& files) {
        each(files.squares, &MapPatcher::edit_square);
        each(files.tiles, &MapPatcher::edit_tiles);
        // All that goes, goes first, so that the order of lines makes no difference.
        each(files.placements, &MapPatcher::take_away);
        each(files.placements, &MapPatcher::put_down);
        for (auto& [id, square] : squares_) source_.put(std::move(square));
    }

private:
    template <size_t N>
    static void allow(JsonView object, const std::string_view (&keys)[N]) {
        object.allow_only(keys);
    }

    void each(std::span<const PatchLine> lines, void (MapPatcher::*edit)(const PatchLine&)) {
        for (const PatchLine& line : lines) within(line.place, [&] { (this->*edit)(line); });
    }

    static void expect_readable(const Square& square, bool needs_locs) {
        if (square.terrain && (square.placements || !needs_locs)) return;
        if (square.gaps.empty()) fail("there is no square {} in the cache", to_string(square.id));
        fail("{}", square.gaps.front().subject + ": " + square.gaps.front().cause);
    }

    Square& square_of(SquareId id) {
        const auto found = squares_.find(id);
        return found != squares_.end() ? found->second : squares_[id] = source_.base().square(id);
    }

    Square& square_at(Tile tile, bool needs_locs) {
        Square& square = square_of(SquareId::of(tile.point()));
        within(to_string(tile), [&] { expect_readable(square, needs_locs); });
        return square;
    }

    static SquareId square_in(JsonView value) {
        if (!value.is_list()) return {static_cast<u16>(value.integer(0, UINT16_MAX))};
        const auto [x, y] = value.as<std::array<u8, 2>>();
        return SquareId::at(x, y);
    }

    /// [x, y] is on level 0.
    static Tile tile_in(JsonView value, int level = 0) {
        return value.size() == 2 ? Tile(value.as<Point>(), level) : value.as<Tile>();
    }

    i32 listed(Kind kind, JsonView value) {
        const i32 id = names_.id_in(kind, value);
        if (id != -1 && !source_.lists(kind, id))
            value.reject("there is no {} {} in the {}", info_of(kind).singular, id, source_.noun());
        return id;
    }

    Square copy_of_square(SquareId from, SquareId to) const {
        Square square = source_.base().square(from);
        expect_readable(square, true);
        // A height that is not stored follows from the place in the world. A stored 1 means 0.
        for (size_t i = 0; i < kTilesPerLevel && from != to; ++i) {
            if (square.terrain->tiles[i].height == -1)
                square.terrain->tiles[i].height = static_cast<i16>(-square.heights[i] / 8);
        }
        square.id = to;
        return square;
    }

    void edit_square(const PatchLine& line) {
        const JsonView json = line.json.root();
        allow(json, {"region", "x", "y", "like", "remove", "terrain", "placements"});
        const SquareId id = json.find("region") ? square_in(json.at("region"))
                                                : SquareId::at(json.at("x").as<u8>(), json.at("y").as<u8>());
        edited_.claim("square " + to_string(id), line.place);
        Square& square = square_of(id);
        const bool is_listed = std::ranges::binary_search(source_.base().squares(), id);
        if (json.get("remove", false)) {
            if (!is_listed) fail("there is no square {} in the cache", to_string(id));
            square = {id};
            return;
        }
        if (const auto like = json.find("like")) {
            square = within("like", [&] { return copy_of_square(square_in(*like), id); });
        } else if (!is_listed) {
            square = {id, Terrain(), {}, Placements()};
        }
        if (const auto terrain = json.find("terrain")) square.terrain = terrain->as<Terrain>();
        if (const auto placements = json.find("placements")) square.placements = placements->as<Placements>();
        expect_readable(square, false);
        check_square(square, json);
    }

    void check_square(const Square& square, JsonView json) const {
        const auto expect_listed = [&](Kind kind, i32 id) {
            if (id != -1 && !source_.lists(kind, id))
                fail("there is no {} {} in the {}", info_of(kind).singular, id, source_.noun());
        };
        for (const Placement& placement : json.find("placements") ? *square.placements : Placements())
            expect_listed(Kind::loc, placement.loc.value);
        for (const TerrainTile& tile : json.find("terrain") ? square.terrain->tiles : std::vector<TerrainTile>()) {
            expect_listed(Kind::underlay, tile.underlay - 1);
            expect_listed(Kind::overlay, tile.overlay - 1);
        }
    }

    std::function<void(TerrainTile&)> tile_change(std::string_view field, JsonView value) {
        const bool is_wide = source_.base().dialect().terrain >= kFirstWideTerrainBuild;
        const auto floor = [&](Kind kind, i32 most) {
            const i32 id = listed(kind, value);
            if (id > most) value.reject("the terrain of this build holds no {} above {}", info_of(kind).singular, most);
            return static_cast<u16>(id + 1);
        };
        if (field == "underlay")
            return [id = floor(Kind::underlay, is_wide ? 65453 : 173)](TerrainTile& tile) { tile.underlay = id; };
        if (field == "overlay") {
            return [id = floor(Kind::overlay, is_wide ? 65534 : 254)](TerrainTile& tile) {
                tile.overlay = id;
                if (id == 0) tile.form = 0;
            };
        }
        if (field == "height")
            return [height = value.is_null() ? -1 : value.integer(-1, UINT8_MAX)](TerrainTile& tile) {
                tile.height = static_cast<i16>(height);
            };
        if (field == "flags")
            return [flags = value.integer(0, 31)](TerrainTile& tile) { tile.flags = static_cast<u8>(flags); };
        if (field == "shape")
            return [shape = value.integer(0, 11)](TerrainTile& tile) {
                tile.form = static_cast<u8>(shape << 2 | tile.rotation());
            };
        return [rotation = value.integer(0, 3)](TerrainTile& tile) {
            tile.form = static_cast<u8>(tile.shape() << 2 | rotation);
        };
    }

    void edit_tiles(const PatchLine& line) {
        constexpr int kLongestSide = 512;
        const JsonView json = line.json.root();
        allow(json, {"at", "to", "height", "underlay", "overlay", "shape", "rotation", "flags"});
        const Tile from = tile_in(json.at("at"));
        const Tile to = json.find("to") ? tile_in(json.at("to"), from.level) : from;
        if (to.level != from.level || std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) >= kLongestSide)
            json.at("to").reject("a box is on one level, and up to {} tiles a side", kLongestSide);
        for (const auto& [field, value] : json.members()) {
            if (field == "at" || field == "to") continue;
            const auto change = tile_change(field, value);
            for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
                for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
                    const Tile tile(x, y, from.level);
                    edited_.claim(fmt::format("the {} of tile {}", field, to_string(tile)), line.place);
                    change(square_at(tile, false).terrain->at(tile.level, x % kSquareSize, y % kSquareSize));
                }
            }
        }
    }

    static std::optional<i32> number_up_to(JsonView object, std::string_view key, i32 most) {
        const auto value = object.find(key);
        return value ? std::optional(static_cast<i32>(value->integer(0, most))) : std::nullopt;
    }

    static std::optional<i32> shape_in(JsonView object) {
        return number_up_to(object, "shape", static_cast<i32>(Shape::floor_decor));
    }

    std::string listing_of(const Square& square, Tile tile) const {
        std::string text;
        for (const Placement& one : *square.placements) {
            if (square.tile_of(one).point() != tile.point()) continue;
            text += fmt::format("{}{} on level {} with shape {} and rotation {}", text.empty() ? "; there is " : ", ",
                                record_title(source_.base(), Kind::loc, one.loc.value), one.level,
                                static_cast<int>(one.shape), one.rotation);
        }
        return text;
    }

    void take_away(const PatchLine& line) {
        const JsonView json = line.json.root();
        allow(json, {"add", "remove", "move", "to", "rotation"});
        const size_t keys = json.members().size() -
                            (json.find("move") ? (json.find("to") ? 1 : 0) + (json.find("rotation") ? 1 : 0) : 0);
        if (keys != 1 || !(json.find("add") || json.find("remove") || json.find("move")))
            fail(R"(expected one of "add", "remove" and "move")");
        if (json.find("add")) return;
        const JsonView which = json.find("move") ? json.at("move") : json.at("remove");
        allow(which, {"loc", "at", "shape", "rotation"});
        const Tile at = tile_in(which.at("at"));
        const std::vector<i32> locs = names_.all_in(Kind::loc, which.at("loc"));
        Square& square = square_at(at, true);
        const auto fits = [&, shape = shape_in(which),
                           rotation = number_up_to(which, "rotation", 3)](const Placement& one) {
            return square.tile_of(one) == at && std::ranges::count(locs, one.loc.value) > 0 &&
                   shape.value_or(static_cast<i32>(one.shape)) == static_cast<i32>(one.shape) &&
                   rotation.value_or(one.rotation) == one.rotation;
        };
        const auto found = std::ranges::find_if(*square.placements, fits);
        if (found == square.placements->end()) {
            for (const auto& [other, gone] : taken_) {
                if (gone.first == square.id && fits(gone.second))
                    fail("this placement is edited twice; the other edit is in {}", other->place);
            }
            fail("no such loc is at {}{}", to_string(at), listing_of(square, at));
        }
        if (std::ranges::any_of(*square.placements, [&](const Placement& one) { return fits(one) && one != *found; }))
            fail("several at {} fit, so give the id and the shape{}", to_string(at), listing_of(square, at));
        taken_[&line] = {square.id, *found};
        square.placements->erase(found);
    }

    /// A wall's decoration has one model for all its shapes, and a centrepiece for both.
    Shape shape_for(LocId id, std::optional<i32> wanted) const {
        const Loc loc = load<Loc>(source_, id.value);
        const std::vector<i32> shapes =
            loc.shapes.empty() ? std::vector{static_cast<i32>(Shape::centrepiece)} : loc.shapes;
        const auto shape = static_cast<Shape>(wanted.value_or(shapes.front()));
        const Shape of_model = is_wall_decor(shape)                   ? Shape::decor
                               : shape == Shape::centrepiece_diagonal ? Shape::centrepiece
                                                                      : shape;
        if (shape > Shape::floor_decor ||
            (!loc.models.empty() && std::ranges::count(shapes, static_cast<i32>(of_model)) == 0))
            fail("{} has no model for shape {}; its shapes are {}", record_title(source_, Kind::loc, id.value),
                 static_cast<int>(shape), json_text(shapes));
        return shape;
    }

    void put_down(const PatchLine& line) {
        const JsonView json = line.json.root();
        if (json.find("remove")) return;
        Placement placement;
        Tile at;
        if (const auto added = json.find("add")) {
            allow(*added, {"loc", "at", "shape", "rotation"});
            placement.loc = LocId(listed(Kind::loc, added->at("loc")));
            placement.shape = shape_for(placement.loc, shape_in(*added));
            placement.rotation = static_cast<u8>(number_up_to(*added, "rotation", 3).value_or(0));
            at = tile_in(added->at("at"));
        } else {
            placement = taken_.at(&line).second;
            placement.rotation = static_cast<u8>(number_up_to(json, "rotation", 3).value_or(placement.rotation));
            at = tile_in(json.find("to") || !json.find("rotation") ? json.at("to") : json.at("move").at("at"),
                         placement.level);
        }
        placement = {placement.loc,
                     static_cast<u8>(at.level),
                     static_cast<u8>(at.x % kSquareSize),
                     static_cast<u8>(at.y % kSquareSize),
                     placement.shape,
                     placement.rotation};
        Placements& placements = *square_at(at, true).placements;
        if (std::ranges::count(placements, placement) > 0)
            fail("{} is at {} already", record_title(source_, Kind::loc, placement.loc.value), to_string(at));
        placements.push_back(placement);
    }

    PatchNames& names_;
    PatchedSource& source_;
    std::map<SquareId, Square> squares_;
    EditedValues edited_;
    std::map<const PatchLine*, std::pair<SquareId, Placement>> taken_;
};

}  // namespace

void patch_map(const PatchFiles& files, PatchNames& names, PatchedSource& source) {
    MapPatcher(names, source).run(files);
}

}  // namespace rc
