#include "view/stage/staged_square.hpp"

#include <algorithm>

#include "formats/scene/ground.hpp"

namespace rc::view {
namespace {

constexpr int kZoneTiles = 4;
constexpr int kZonesAcross = kSquareSize / kZoneTiles;

size_t zone_of(int level, int x, int y) {
    const auto along = [](int tile) { return std::clamp(tile / kZoneTiles, 0, kZonesAcross - 1); };
    return static_cast<size_t>((level * kZonesAcross + along(x)) * kZonesAcross + along(y));
}

/// A tile is drawn as flat triangles, which lie up to a quarter of its twist above the smooth height.
float highest_ground(const Surroundings& map, int level, glm::vec3 place) {
    const glm::ivec2 fine(glm::clamp(glm::vec2(place), -60.0F * kTileSize, 120.0F * kTileSize));
    const glm::ivec2 tile = fine >> 7;
    const glm::vec2 share = glm::vec2(fine & 127) / float{kTileSize};
    const auto up = [&](int dx, int dy) { return static_cast<float>(-map.height(level, tile.x + dx, tile.y + dy)); };
    const std::array corners = {up(0, 0), up(1, 0), up(0, 1), up(1, 1)};
    return glm::mix(glm::mix(corners[0], corners[1], share.x), glm::mix(corners[2], corners[3], share.x), share.y) +
           std::abs(corners[0] + corners[3] - corners[1] - corners[2]) / 4;
}

class Stager {
public:
    Stager(const Surroundings& map, const Library& library, StagedSquare& square)
        : map_(map), library_(library), square_(square), contents_(zone_of(kLevels, 0, 0)) {}

    void stage(const GameState& state) {
        Scenery scenery = build_scenery(map_, library_, state);
        const auto ground = build_ground(map_, library_, scenery.shadows);
        for (int level = 0; level < kLevels; ++level) sort_ground(ground[static_cast<size_t>(level)], level);
        for (SceneLoc& loc : scenery.locs) {
            add_table(loc);
            if (loc.motion) {
                add_moving(std::move(loc));
            } else {
                contents_[zone_of(loc.shown_from, loc.placement.x, loc.placement.y)].locs.push_back(&loc);
            }
        }
        for (size_t zone = 0; zone < contents_.size(); ++zone) {
            const size_t level = zone / zone_of(1, 0, 0);
            add_zone(contents_[zone], static_cast<int>(level), ground[level]);
        }
        add_emitters(state);
    }

private:
    struct Contents {
        std::vector<MeshFace> ground;
        std::vector<const SceneLoc*> locs;
    };

    void sort_ground(const Mesh& ground, int level) {
        for (const MeshFace& face : ground.faces) {
            glm::vec3 sum{};
            for (const u16 corner : face.corners) sum += place_of(ground.vertices[corner]);
            const glm::ivec3 tile(sum / (3.0F * kTileSize));
            contents_[zone_of(level, tile.x, tile.y)].ground.push_back(face);
        }
    }

    void add_zone(const Contents& contents, int level, const Mesh& ground) {
        Batch& batch = square_.batch;
        StagedSquare::Zone zone{.first_part = static_cast<u32>(batch.parts.size())};
        if (!contents.ground.empty()) batch.add({}, level, ground, contents.ground, {});
        for (const SceneLoc* loc : contents.locs) {
            const auto height = [&](glm::vec3 place) { return highest_ground(map_, loc->placement.level, place); };
            batch.add(Thing::loc(loc->placement, batch.origin), level, *loc->mesh, loc->mesh->faces,
                      {.at = place_of(loc->position), .size = loc->size, .ground = height});
        }
        zone.end_part = static_cast<u32>(batch.parts.size());
        for (u32 part = zone.first_part; part < zone.end_part; ++part) zone.bounds.add(batch.parts[part].bounds);
        if (!zone.bounds.empty()) square_.zones.push_back(zone);
    }

    void add_moving(SceneLoc loc) {
        auto& [clip, radius] = motions_[loc.motion.get()];
        if (!clip) {
            // Scenery has loaded this clip once already.
            clip =
                std::make_shared<const Clip>(Clip::load(library_, loc.motion->seq, loc.motion->rest, "a loc").value());
            for (size_t step = 0; step < clip->size(); ++step) {
                Mesh pose = loc.motion->rest;
                clip->pose(pose, step);
                for (const Vertex& vertex : pose.vertices) radius = std::max(radius, glm::length(place_of(vertex)));
            }
        }
        i32 sag = 0;
        for (const i32 one : loc.sag) sag = std::max(sag, std::abs(one));
        const float reach = std::max<float>(radius + static_cast<float>(sag + 2),
                                            static_cast<float>((std::max(loc.size.x, loc.size.y) + 1) * kTileSize) / 2);
        const glm::vec3 at = place_of(loc.position);
        const Loc* definition = library_.find(loc.placement.loc);
        const int lead = definition->random_first_frame ? (loc.placement.x * 73 + loc.placement.y * 151) % 997 : 0;
        square_.moving.push_back({std::move(loc), clip, {at - reach, at + reach}, lead});
    }

    void add_table(const SceneLoc& loc) {
        const Placement& at = loc.placement;
        const Loc& definition = *library_.find(at.loc);
        const bool supports_items =
            definition.supports_items >= 0 ? definition.supports_items == 1 : definition.block_walk != 0;
        if (!supports_items || (at.shape != Shape::centrepiece && at.shape != Shape::centrepiece_diagonal)) return;
        const int height = loc.mesh->height();
        for (int x = at.x; x < std::min(at.x + loc.size.x, kSquareSize); ++x) {
            for (int y = at.y; y < std::min(at.y + loc.size.y, kSquareSize); ++y)
                square_.tables[tile_index(at.level, x, y)] = height;
        }
    }

    void add_emitters(const GameState& state) {
        const Square* own = map_.square(0, 0);
        if (own == nullptr || !own->placements) return;
        for (const Placement& at : *own->placements) {
            const Loc* stored = library_.find(at.loc);
            if (stored != nullptr && !stored->morphs.empty())
                square_.morphing.push_back(Thing::loc(at, square_.batch.origin));
            const Loc* loc = state.morphed(library_, stored);
            if (loc == nullptr || (!loc->sound && loc->random_sounds.empty())) continue;
            const Tile tile(own->tile_of(at).point(), std::max(visual_level(*own->terrain, at.level, at.x, at.y), 0));
            square_.emitters.push_back(
                {loc, tile, at.rotation % 2 == 0 ? Point(loc->size_x, loc->size_y) : Point(loc->size_y, loc->size_x)});
        }
    }

    const Surroundings& map_;
    const Library& library_;
    StagedSquare& square_;
    std::vector<Contents> contents_;
    /// The clip of each, and how far its poses reach.
    std::map<const LocMotion*, std::pair<std::shared_ptr<const Clip>, float>> motions_;
};

}  // namespace

int StagedSquare::table_height(Tile stored) const {
    if (SquareId::of(stored.point()) != id) return 0;
    const auto found = tables.find(tile_index(stored.level, stored.x % kSquareSize, stored.y % kSquareSize));
    return found != tables.end() ? found->second : 0;
}

size_t StagedSquare::size_in_bytes() const {
    size_t bytes =
        sizeof *this + 2 * batch.size_in_bytes() + zones.size() * sizeof(Zone) + occluders.size() * sizeof(Occluder);
    for (const MovingLoc& one : moving) bytes += sizeof one + one.loc.motion->rest.faces.size() * sizeof(MeshFace);
    return bytes;
}

StagedSquare stage_square(const Surroundings& map, const Materials& materials, const GameState& state) {
    StagedSquare square{map.id(), {map.id().origin()}};
    Stager(map, materials.library(), square).stage(state);
    square.batch.vertices.shrink_to_fit();
    square.batch.parts.shrink_to_fit();
    for (auto& list : square.batch.indices) list.shrink_to_fit();
    square.occluders = find_occluders(square.batch, materials);
    return square;
}

}  // namespace rc::view
