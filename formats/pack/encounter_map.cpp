#include "formats/pack/encounter_map.hpp"

#include <set>

namespace rc {
namespace {

std::set<SquareId> squares_under(const Encounter& encounter) {
    std::set<SquareId> squares;
    for (const Arena* arena : encounter.arenas()) {
        const SquareId first = SquareId::of(arena->origin.point());
        const SquareId last = SquareId::of(arena->spot(arena->width - 1, arena->height - 1).point());
        for (int x = first.x(); x <= last.x(); ++x) {
            for (int y = first.y(); y <= last.y(); ++y) squares.insert(SquareId::at(x, y));
        }
    }
    return squares;
}

/// The floor is flat and of the pack's first underlay. Nothing else is there to be drawn.
Square square_of(const Encounter& encounter, SquareId id, SquareCollision& collision) {
    constexpr i16 kNoHeight = 1;
    Square square{.id = id, .terrain = Terrain(), .placements = Placements()};
    for (size_t i = 0; i < square.terrain->tiles.size(); ++i) {
        const Tile at = square.tile_at(i);
        const Arena& arena = encounter.arena_at(at.point());
        const char letter = at.level == arena.origin.level ? arena.letter_at(at.point()) : Arena::kPit;
        TerrainTile& tile = square.terrain->tiles[i];
        tile.height = kNoHeight;
        if (letter == Arena::kFloor) {
            tile.underlay = 1;
            continue;
        }
        tile.flags = kTileBlocked;
        collision.add(at.level, at.x % kSquareSize, at.y % kSquareSize,
                      letter == Arena::kWall ? kLocFills | for_projectiles(kLocFills) : u32{kFloorBlocked});
    }
    square.heights = terrain_heights(*square.terrain, id);
    return square;
}

}  // namespace

std::shared_ptr<const Pack> pack_for_encounter(const Pack& base, std::shared_ptr<const Content> content,
                                               Pack::Loader load_released) {
    const Encounter& encounter = *encounter_in(*content);
    const Arena& arena = encounter.arena;
    const std::set<SquareId> squares = squares_under(encounter);
    const auto is_there = [&](SquareId id) { return base.collision().is_loaded({id.origin(), 0}); };
    if (arena.real && std::all_of(squares.begin(), squares.end(), is_there))
        return std::make_shared<const Pack>(base.file(), std::move(content), nullptr, std::move(load_released));
    auto map = std::make_shared<OwnMap>();
    CollisionTables tables;
    for (const SquareId id : squares) {
        const auto collision = std::make_unique<SquareCollision>();
        map->squares.push_back(square_of(encounter, id, *collision));
        tables.add(id, *collision);
    }
    map->planes = tables.planes();
    map->entries = tables.entries();
    map->start = arena.start;
    return std::make_shared<const Pack>(base.file(), std::move(content), std::move(map), std::move(load_released));
}

}  // namespace rc
