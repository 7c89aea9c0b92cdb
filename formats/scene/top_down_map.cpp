#include "formats/scene/top_down_map.hpp"

#include <algorithm>

#include "formats/assets/floor.hpp"
#include "formats/assets/map_element.hpp"
#include "formats/assets/texture.hpp"
#include "formats/scene/floors.hpp"
#include "formats/scene/pictures.hpp"

namespace rc {
namespace {

/// The light that maps give to every floor, in 128ths.
constexpr int kMapLight = 96;
/// The scale for which map scenes are drawn.
constexpr double kSceneScale = 4;
constexpr Rgba kWallColour = Rgba::of(0xEEEEEE);
constexpr Rgba kDoorColour = Rgba::of(0xEE0000);

/// Whether the overlay covers a point, in quarters of the tile. A point on its border counts.
bool is_in_overlay(std::span<const FloorTriangle> triangles, double x, double y) {
    return std::ranges::any_of(triangles, [&](const FloorTriangle& triangle) {
        const auto is_left_of = [&](size_t corner) {
            const FloorPoint from = triangle.corners[corner];
            const FloorPoint to = triangle.corners[(corner + 1) % 3];
            return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= 0;
        };
        return triangle.is_overlay && is_left_of(0) && is_left_of(1) && is_left_of(2);
    });
}

void draw_tile(Image& image, PixelBox box, const TerrainTile& tile, Rgba underlay, Rgba overlay) {
    if (tile.overlay == 0 || tile.shape() == 0) return fill(image, box, tile.overlay == 0 ? underlay : overlay);
    const auto triangles = floor_triangles(tile);
    for (int row = 0; row < box.height; ++row) {
        for (int column = 0; column < box.width; ++column) {
            const bool is_covered =
                is_in_overlay(triangles, (column + 0.5) * 4 / box.width, 4 - (row + 0.5) * 4 / box.height);
            image.blend(box.x + column, box.y + row, is_covered ? overlay : underlay);
        }
    }
}

void draw_wall(const Loc& loc, const Placement& placement, Point at, const MapView& view, Image& image) {
    const Rgba colour = resolved(loc).interactive != 0 ? kDoorColour : kWallColour;
    const PixelBox side = view.side(at, placement.rotation);
    const PixelBox next = view.side(at, placement.rotation + 1);
    if (placement.shape == Shape::wall || placement.shape == Shape::wall_corner) fill(image, side, colour);
    if (placement.shape == Shape::wall_corner) fill(image, next, colour);
    if (placement.shape == Shape::wall_square_post) {
        fill(image,
             {std::max(side.x, next.x), std::max(side.y, next.y), std::min(side.width, next.width),
              std::min(side.height, next.height)},
             colour);
    }
    const PixelBox box = view.box(at);
    if (placement.shape != Shape::wall_diagonal || box.width == 0 || box.height == 0) return;
    const bool rises = placement.rotation % 2 == 0;
    image.line(box.x, box.y + (rises ? box.height - 1 : 0), box.x + box.width - 1, box.y + (rises ? 0 : box.height - 1),
               view.line_width(), colour);
}

}  // namespace

TopDownMap::TopDownMap(const Library& library, const Regions& regions, MapStyle style)
    : library_(library),
      style_(style),
      palette_(style.brightness),
      chosen_(regions.select(library.source().squares())),
      cache_(library, regions) {
    if (chosen_.empty()) fail("the {} has no map squares", library.source().noun());
}

Image TopDownMap::draw(const MapView& view) const {
    // Pictures reach over their square's border.
    const Regions near = view.squares(std::max(view.edge(8), 32));
    const Regions inside = view.squares();
    Image image(view.window.width, view.window.height);
    std::vector<std::shared_ptr<const Square>> with_locs;
    for (const SquareId id : chosen_) {
        const auto square = near.contains(id) ? cache_.get(id) : nullptr;
        if (!square) continue;
        const PixelBox box = view.box(id.origin(), kSquareSize, kSquareSize);
        if (inside.contains(id) && box.x < image.width() && box.y < image.height())
            draw_floors(Surroundings(cache_, id), view, image);
        if (square->placements) with_locs.push_back(square);
    }
    std::vector<std::pair<const Loc*, Tile>> scenes;
    std::vector<std::pair<const Loc*, Tile>> icons;
    for (const auto& square : with_locs) {
        const bool has_walls = style_.walls && inside.contains(square->id);
        for_each_loc(*square, [&](const Loc& loc, const Placement& placement, Tile at) {
            if (loc.map_scene >= 0 && !is_wall_decor(placement.shape)) {
                if (style_.scenes) scenes.emplace_back(&loc, at);
            } else if (has_walls && (is_wall(placement.shape) || placement.shape == Shape::wall_diagonal)) {
                draw_wall(loc, placement, at.point(), view, image);
            }
            if (style_.icons && (loc.map_function >= 0 || loc.map_element)) icons.emplace_back(&loc, at);
        });
    }
    for (const auto& [loc, at] : scenes) draw_scene(*loc, at, view, image);
    for (const auto& [loc, at] : icons) draw_icon(*loc, at, view, image);
    return image;
}

/// Whether what is stored on a level belongs on this map.
bool TopDownMap::is_shown(const Terrain& terrain, int level, int x, int y) const {
    const int seen_on = visual_level(terrain, level, x, y);
    if (seen_on == style_.level) return (terrain.at(style_.level, x, y).flags & (kTileVisibleBelow | kTileHidden)) == 0;
    return seen_on == style_.level + 1 && (terrain.at(seen_on, x, y).flags & kTileVisibleBelow) != 0;
}

std::optional<Rgba> TopDownMap::overlay_colour(u16 stored, Tile at) const {
    const Overlay* overlay = library_.find(OverlayId(stored - 1), at);
    if (overlay == nullptr) return std::nullopt;
    const int rgb = overlay->secondary_rgb >= 0 ? overlay->secondary_rgb : overlay->rgb;
    const bool is_textured = overlay->secondary_rgb < 0 && overlay->texture;
    const Texture* texture = is_textured ? library_.find(overlay->texture, at) : nullptr;
    if (is_textured ? texture == nullptr : rgb == Overlay::kInvisible && overlay->secondary_rgb < 0)
        return std::nullopt;
    return Rgba::of(palette_.rgb(
        shade(is_textured ? static_cast<u16>(texture->average_colour) : FloorColour::of(rgb).packed(), kMapLight)));
}

void TopDownMap::draw_floors(const Surroundings& map, const MapView& view, Image& image) const {
    const Square& square = *map.square(0, 0);
    const Terrain& terrain = *square.terrain;
    if (style_.level == 0) fill(image, view.box(square.id.origin(), kSquareSize, kSquareSize), Rgba::of(0));
    std::map<u16, Rgba> overlays;
    for (int level = style_.level; level < std::min(style_.level + 3, kLevels); ++level) {
        std::vector<int> underlays;
        for (size_t i = 0; i < kTilesPerLevel; ++i) {
            const TerrainTile& tile = terrain.tiles[tile_index(level, 0, 0) + i];
            if (tile.underlay == 0 && tile.overlay == 0) continue;
            const Tile at = square.tile_at(tile_index(level, 0, 0) + i);
            const int x = at.x % kSquareSize;
            const int y = at.y % kSquareSize;
            // The water under a bridge shows through the gaps in its deck.
            if (!is_shown(terrain, level, x, y) && visual_level(terrain, level, x, y) != kUnderBridge) continue;
            if (underlays.empty()) underlays = blend_underlays(map, library_, level);
            if (tile.overlay != 0 && !overlays.contains(tile.overlay))
                overlays[tile.overlay] = overlay_colour(tile.overlay, at).value_or(Rgba());
            const Rgba underlay =
                underlays[i] < 0 ? Rgba() : Rgba::of(palette_.rgb(shade(static_cast<u16>(underlays[i]), kMapLight)));
            draw_tile(image, view.box(at.point()), tile, underlay, tile.overlay != 0 ? overlays[tile.overlay] : Rgba());
        }
    }
}

void TopDownMap::for_each_loc(const Square& square, FunctionRef<void(const Loc&, const Placement&, Tile)> visit) const {
    LocId last;
    const Loc* loc = nullptr;
    for (const Placement& placement : *square.placements) {
        if (!is_shown(*square.terrain, placement.level, placement.x, placement.y)) continue;
        if (std::exchange(last, placement.loc) != placement.loc)
            loc = library_.find(placement.loc, square.tile_of(placement));
        if (loc != nullptr) visit(*loc, placement, square.tile_of(placement));
    }
}

const Image* TopDownMap::picture(SpriteId sprite, i32 frame, Tile at) const {
    const std::scoped_lock lock(mutex_);
    if (const auto found = pictures_.find({sprite, frame}); found != pictures_.end()) return &found->second;
    const Sprite* sheet = library_.find(sprite, at);
    if (sheet == nullptr || !canvas_fits(library_, sprite, *sheet)) return nullptr;
    if (frame < std::ssize(sheet->frames))
        return &(pictures_[{sprite, frame}] = canvas_image(*sheet, static_cast<size_t>(frame)));
    library_.gaps().add(
        {GapType::missing, fmt::format("sprite {}", sprite.value), fmt::format("it has no frame {}", frame), at});
    return nullptr;
}

void TopDownMap::draw_scene(const Loc& loc, Tile at, const MapView& view, Image& image) const {
    std::call_once(found_scenes_, [&] { scenes_ = map_scene_sprite(library_); });
    const Image* scene = picture(scenes_, loc.map_scene, at);
    if (scene == nullptr) return;
    // The game centres the frame's own size on the loc, and then still adds its offset.
    const Sprite::Picture& frame = library_.find(scenes_)->frames[static_cast<size_t>(loc.map_scene)];
    const double zoom = view.scale / kSceneScale;
    const auto zoomed = [&](int pixels) { return static_cast<int>(pixels * zoom); };
    const PixelBox box = view.box(at.point(), loc.size_x, loc.size_y);
    const int left = box.x + (box.width - zoomed(frame.width)) / 2;
    const int top = box.y + (box.height - zoomed(frame.height)) / 2;
    for (int y = std::max(-top, 0); y < std::min(zoomed(scene->height()), image.height() - top); ++y) {
        for (int x = std::max(-left, 0); x < std::min(zoomed(scene->width()), image.width() - left); ++x)
            image.blend(left + x, top + y, scene->at(static_cast<int>(x / zoom), static_cast<int>(y / zoom)));
    }
}

void TopDownMap::draw_icon(const Loc& loc, Tile at, const MapView& view, Image& image) const {
    const Image* icon = nullptr;
    if (loc.map_function >= 0) {
        std::call_once(found_icons_, [&] { icons_ = library_.named<Sprite>("mapfunction"); });
        icon = picture(icons_, loc.map_function, at);
    } else if (const MapElement* element = library_.find(loc.map_element, at)) {
        icon = picture(element->sprite, 0, at);
    }
    const PixelBox box = view.box(at.point());
    if (icon != nullptr)
        image.draw(*icon, box.x + (box.width - icon->width()) / 2, box.y + (box.height - icon->height()) / 2);
}

}  // namespace rc
