#include "formats/compile/collision.hpp"

#include <algorithm>
#include <set>

#include "formats/assets/floor.hpp"
#include "formats/assets/loc.hpp"

namespace rc {

Obstacles Obstacles::of(const Square& square) {
    const Terrain& terrain = *square.terrain;
    Obstacles obstacles{square.id};
    for (size_t i = 0; i < kLevels * kTilesPerLevel; ++i) {
        if ((terrain.tiles[i].flags & kTileBlocked) == 0) continue;
        const auto x = static_cast<int>(i / kSquareSize % kSquareSize);
        const auto y = static_cast<int>(i % kSquareSize);
        const int level = visual_level(terrain, static_cast<int>(i / kTilesPerLevel), x, y);
        if (level != kUnderBridge)
            obstacles.blocked_floor[static_cast<size_t>(level)][static_cast<size_t>(y)] |= u64{1} << x;
    }
    if (!square.placements) return obstacles;
    obstacles.locs.emplace().reserve(square.placements->size());
    for (const Placement& at : *square.placements) {
        obstacles.locs->push_back({at, static_cast<i8>(visual_level(terrain, at.level, at.x, at.y)), square.id});
    }
    return obstacles;
}

void find_floors(const Square& square, const Library& library) {
    std::array<std::vector<bool>, 2> seen{std::vector<bool>(0x10000), std::vector<bool>(0x10000)};
    for (size_t i = 0; i < square.heights.size(); ++i) {
        const TerrainTile& tile = square.terrain->tiles[i];
        if (seen[0][tile.underlay] && seen[1][tile.overlay]) continue;
        seen[0][tile.underlay] = seen[1][tile.overlay] = true;
        library.find(UnderlayId(tile.underlay - 1), square.tile_at(i));
        library.find(OverlayId(tile.overlay - 1), square.tile_at(i));
    }
}

CollisionBuilder::CollisionBuilder(const Library& library) : library_(library) {
    const Library unused_too(library.source());  // A broken definition is a gap only if something is placed with it.
    for (const i32 id : library.source().ids(Kind::loc)) {
        library.source().record(Kind::loc, id);  // A damaged group is one error, not a gap for each of its locs.
        if (const auto loc = unused_too.take(LocId(id)))
            blocking_.emplace(id, LocBlocking::of(*loc, library.source().build_of(Kind::loc)));
    }
}

template <class Mark>
void CollisionBuilder::mark(SquareId square, const PackedLoc& loc, Mark&& mark_tile) const {
    const auto blocking = blocking_.find(loc.placement.loc.value);
    if (blocking == blocking_.end() && loc.square == square) library_.find(loc.placement.loc, loc.stored_tile());
    if (blocking == blocking_.end() || loc.visual_level == kUnderBridge) return;
    const int x = loc.stored_tile().x - square.origin().x;
    const int y = loc.stored_tile().y - square.origin().y;
    for_each_blocked_tile(loc.placement, blocking->second, [&](int dx, int dy, CollisionFlags flags) {
        if (x + dx >= 0 && y + dy >= 0 && x + dx < kSquareSize && y + dy < kSquareSize)
            mark_tile(x + dx, y + dy, flags);
    });
}

std::vector<PackedLoc> CollisionBuilder::spilling_into(SquareId square,
                                                       std::span<const PackedLoc> neighbours_locs) const {
    const Point end(square.origin().x + kSquareSize, square.origin().y + kSquareSize);
    std::vector<PackedLoc> spilled;
    for (const PackedLoc& loc : neighbours_locs) {
        // Only a wall reaches south or west of its tile, and only by one.
        if (loc.stored_tile().x > end.x || loc.stored_tile().y > end.y) continue;
        bool spills = false;
        mark(square, loc, [&](int /*x*/, int /*y*/, CollisionFlags /*flags*/) { spills = true; });
        if (spills) spilled.push_back(loc);
    }
    return spilled;
}

SquareCollision CollisionBuilder::build(const Obstacles& own, std::span<const PackedLoc> spilled) const {
    SquareCollision collision;
    for (size_t level = 0; level < kLevels; ++level) {
        collision.planes[level][kFloorPlane] = collision.planes[level][kSolidPlane] = own.blocked_floor[level];
    }
    for (const auto locs : {own.locs ? std::span(*own.locs) : std::span<const PackedLoc>(), spilled}) {
        for (const PackedLoc& loc : locs) {
            mark(own.id, loc,
                 [&](int x, int y, CollisionFlags flags) { collision.add(loc.visual_level, x, y, flags); });
        }
    }
    for (size_t level = 0; level < kLevels && !own.locs; ++level) {
        for (const size_t plane : kClosingPlanes) collision.planes[level][plane].fill(~u64{0});
    }
    return collision;
}

MapCompiler::MapCompiler(const Library& library, const Regions& regions, const Jobs& jobs)
    : library_(library), regions_(regions), jobs_(jobs) {
    const auto present = library.source().squares();
    std::set<SquareId> wanted;
    for (const SquareId square : regions.select(present)) {
        for (const SquareId near : square.with_neighbours()) {
            if (std::ranges::binary_search(present, near)) wanted.insert(near);
        }
    }
    if (wanted.empty()) fail("the {} has no map squares", library.source().noun());
    wanted_.assign(wanted.begin(), wanted.end());
    obstacles_.resize(wanted_.size());
}

Square MapCompiler::read(size_t index) {
    Square square = library_.source().square(wanted_[index]);
    for (Gap gap : square.gaps) {
        if (!is_chosen(square.id))
            gap.cause += " (the square is not exported, but its walls may reach into one that is)";
        library_.gaps().add(gap);
    }
    if (square.terrain) obstacles_[index] = Obstacles::of(square);
    return square;
}

void MapCompiler::finish(FunctionRef<void(const CompiledSquare&)> use) const {
    std::vector<const Obstacles*> chosen;
    for (const auto& obstacles : obstacles_) {
        if (obstacles && is_chosen(obstacles->id)) chosen.push_back(&*obstacles);
    }
    if (chosen.empty()) {
        const std::vector<Gap> gaps = library_.gaps().sorted();
        const auto first =
            std::ranges::find_if(gaps, [](const Gap& gap) { return gap.subject.starts_with("the terrain"); });
        fail("no square's terrain could be read{}",
             first == gaps.end() ? "" : fmt::format("; {}: {}", first->subject, first->cause));
    }
    const CollisionBuilder builder(library_);
    const auto compile = [&](size_t index) {
        const Obstacles& own = *chosen[index];
        auto square = std::make_unique<CompiledSquare>(CompiledSquare{own.id, own.locs});
        for (const SquareId near : own.id.with_neighbours()) {
            const auto at = std::ranges::lower_bound(wanted_, near);
            if (near == own.id || at == wanted_.end() || *at != near) continue;
            const auto& other = obstacles_[static_cast<size_t>(at - wanted_.begin())];
            if (other && other->locs)
                std::ranges::copy(builder.spilling_into(own.id, *other->locs), std::back_inserter(square->spilled));
        }
        square->collision = builder.build(own, square->spilled);
        return square;
    };
    jobs_.stream("Building collision", chosen.size(), compile, [&](const auto& square) { use(*square); });
}

CompiledCollision::CompiledCollision(const Library& library, const Regions& regions, const Jobs& jobs) {
    MapCompiler compiler(library, regions, jobs);
    jobs.for_each("Reading squares", compiler.wanted().size(), [&](size_t index) { compiler.read(index); });
    compiler.finish([&](const CompiledSquare& square) { tables_.add(square.id, square.collision); });
    planes_ = tables_.planes();
    map_.emplace(planes_, tables_.entries());
}

}  // namespace rc
