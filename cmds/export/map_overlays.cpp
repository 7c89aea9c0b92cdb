#include "cmds/export/map_overlays.hpp"

#include <algorithm>

namespace rc::exports {
namespace {

void draw_flags(CollisionFlags flags, Point tile, const MapView& view, Image& image) {
    const auto colour = [&](CollisionFlags blocker, int alpha) {
        return Rgba::of((flags & for_projectiles(blocker)) != 0 ? 0xE0202A : 0xFFD21F, alpha);
    };
    if ((flags & kLocFills) != 0) {
        fill(image, view.box(tile), colour(kLocFills, 120));
    } else if ((flags & kSolid) != 0) {
        fill(image, view.box(tile), Rgba::of(0x101860, 90));
    }
    for (int rotation = 0; rotation < 4; ++rotation) {
        const CollisionFlags wall = wall_toward(side_of(rotation).x, side_of(rotation).y);
        if ((flags & wall) != 0) fill(image, view.side(tile, rotation), colour(wall, 255));
    }
}

}  // namespace

void draw_collision(const CollisionMap& map, std::span<const SquareId> squares, int level, const MapView& view,
                    Image& image) {
    const Regions inside = view.squares();
    for (const SquareId id : squares) {
        if (!inside.contains(id) || !map.is_loaded({id.origin(), level})) continue;
        const std::vector<CollisionFlags> flags = map.square(id).flags();
        for (int i = 0; i < kSquareSize * kSquareSize; ++i) {
            const CollisionFlags here = flags[static_cast<size_t>(level * kSquareSize * kSquareSize + i)];
            if (here != 0)
                draw_flags(here, {id.origin().x + i % kSquareSize, id.origin().y + i / kSquareSize}, view, image);
        }
    }
}

void draw_path(std::span<const Tile> path, int level, const MapView& view, Image& image) {
    const auto stroke = [&](Tile from, Tile to, int width, int rgb) {
        const PixelBox a = view.box(from.point());
        const PixelBox b = view.box(to.point());
        if (from.level != level || to.level != level) return;
        image.line(a.x + a.width / 2, a.y + a.height / 2, b.x + b.width / 2, b.y + b.height / 2, width, Rgba::of(rgb));
    };
    for (const auto& [extra, rgb] : {std::pair(2, 0x00202C), std::pair(0, 0x30F0FF)}) {
        for (size_t i = 1; i < path.size(); ++i) {
            const int distance = std::max(std::abs(path[i].x - path[i - 1].x), std::abs(path[i].y - path[i - 1].y));
            if (distance > 0 && distance <= 2)
                stroke(path[i - 1], path[i], view.line_width() + extra, rgb);  // Anything more is a teleport.
        }
    }
    if (path.empty()) return;
    stroke(path.front(), path.front(), view.line_width() * 3 + 2, 0x20FF40);
    stroke(path.back(), path.back(), view.line_width() * 3 + 2, 0xFF30E0);
}

}  // namespace rc::exports
