#include "formats/scene/scenery.hpp"

#include <algorithm>

#include "formats/scene/angles.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/shared_light.hpp"

namespace rc {
namespace {

bool has_labels(const Mesh& mesh) {
    constexpr int kNone = 255;
    return !mesh.skin.empty() || std::ranges::any_of(mesh.labels, [](u8 label) { return label != kNone; }) ||
           std::ranges::any_of(mesh.faces, [](const MeshFace& face) { return face.label >= 0 && face.label != kNone; });
}

/// How far outside the square a loc can stand and still touch one of the square's own.
constexpr int kMargin = 6;
constexpr int kUsualWallWidth = 16;
constexpr int kWallShadow = 50;
/// A tile's corners, clockwise from the south-west. Side r runs from corner r to the next.
constexpr std::array<Point, 4> kCorners = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};

/// A placement in the middle square's coordinates.
struct Site {
    Placement placement;
    const Loc* loc = nullptr;
    int x = 0;
    int y = 0;
    int width = 1;
    int length = 1;
    bool is_own = false;
};

/// One model of a loc. A wall's corner has two, and so does a decoration on both sides of a wall.
struct Piece {
    Shape model_shape = Shape::centrepiece;
    int rotation = 0;
    Point offset;
};

std::vector<Piece> pieces_of(const Placement& placement, int wall_width) {
    constexpr std::array<Point, 4> kInward = {{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
    const int turn = placement.rotation;
    const Point away = kInward[placement.rotation];
    const Point next = kInward[static_cast<size_t>((turn + 1) % 4)];
    const Piece outside{
        Shape::decor, turn + 4, {(away.x + next.x) * (wall_width / 2), (away.y + next.y) * (wall_width / 2)}};
    const Piece inside{Shape::decor, (turn + 2) % 4 + 4};
    switch (placement.shape) {
        case Shape::wall_corner: return {{Shape::wall_corner, turn + 4}, {Shape::wall_corner, (turn + 1) % 4}};
        case Shape::decor_outside: return {{Shape::decor, turn, {away.x * wall_width, away.y * wall_width}}};
        case Shape::decor_diagonal_outside: return {outside};
        case Shape::decor_diagonal_inside: return {inside};
        case Shape::decor_diagonal_both: return {outside, inside};
        case Shape::centrepiece_diagonal: return {{Shape::centrepiece, turn}};
        default: return {{placement.shape, turn}};
    }
}

std::vector<i32> sag_between(const Mesh& level, const Mesh& bent) {
    std::vector<i32> sag(level.vertices.size());
    for (size_t i = 0; i < sag.size(); ++i) sag[i] = bent.vertices[i][1] - level.vertices[i][1];
    return sag;
}

class SceneryBuilder {
public:
    SceneryBuilder(const Surroundings& map, const Library& library, const GameState& state)
        : map_(map), library_(library), around_(library.source()), state_(state) {}

    Scenery build() {
        for (int dx = -1; dx <= 1; ++dx) {
            for (int dy = -1; dy <= 1; ++dy) add_sites(dx, dy);
        }
        for (size_t i = 0; i < sites_.size(); ++i) place(i);
        light_together(touching_);
        return std::move(scenery_);
    }

    std::vector<SceneLoc> build_one(const Placement& at) {
        add_site(at, 0, 0);
        if (!sites_.empty()) place(0);
        light_together(touching_);
        return std::move(scenery_.locs);
    }

private:
    struct Look {
        std::shared_ptr<const Mesh> mesh;
        std::shared_ptr<const LocMotion> motion;
    };
    /// What is missing around the square is no gap of the square.
    const Library& library_for(const Site& site) const { return site.is_own ? library_ : around_; }
    Tile tile_of(const Site& site) const {
        return Tile(map_.id().origin(), site.placement.level).moved(site.x, site.y);
    }

    void add_sites(int dx, int dy) {
        const Square* square = map_.square(dx, dy);
        if (square == nullptr || !square->placements) return;
        for (const Placement& at : *square->placements) add_site(at, dx, dy);
    }

    void add_site(const Placement& at, int dx, int dy) {
        Site site{at, nullptr, at.x + dx * kSquareSize, at.y + dy * kSquareSize, 1, 1, dx == 0 && dy == 0};
        if (std::max(site.x, site.y) >= kSquareSize + kMargin || std::min(site.x, site.y) < -4 * kMargin) return;
        site.loc = library_for(site).find(at.loc, tile_of(site));
        if (site.loc == nullptr) return;
        site.width = at.rotation % 2 == 0 ? site.loc->size_x : site.loc->size_y;
        site.length = at.rotation % 2 == 0 ? site.loc->size_y : site.loc->size_x;
        if (std::min(site.x + site.width, site.y + site.length) < -kMargin) return;
        if (is_wall(at.shape) || at.shape == Shape::wall_diagonal)
            wall_widths_[{at.level, site.x, site.y}] = site.loc->wall_width;
        sites_.push_back(site);
    }

    static bool shares_light(const Site& site) {
        return site.loc->merge_normals && !site.loc->seq && site.loc->morphs.empty() &&
               !is_wall_decor(site.placement.shape);
    }

    /// Lit and posed, unless it shares light. Null if it has no model.
    Look look_for(const Site& site, const Loc& shown, const Piece& piece) {
        const auto [entry, is_new] = meshes_.try_emplace(
            {site.placement.loc.value, static_cast<int>(piece.model_shape), piece.rotation, site.is_own ? 1 : 0});
        if (!is_new) return entry->second;
        const Library& library = library_for(site);
        auto mesh = loc_mesh(library, shown, piece.model_shape, piece.rotation, tile_of(site));
        if (!mesh) return {};
        if (!shares_light(site))
            light_mesh(*mesh, Light::for_loc(shown.ambient, shown.contrast, library_.source().build_of(Kind::loc)));
        // Some locs kept their seq when they got a model without labels, and the game draws those still.
        const SeqId seq = !has_labels(*mesh) ? SeqId() : site.loc->seq ? site.loc->seq : shown.seq;
        if (const auto clip = Clip::load(library, seq, *mesh, fmt::format("loc {}", site.placement.loc.value))) {
            mesh->turn_quarters(-piece.rotation);
            if (clip->size() > 1)
                entry->second.motion = std::make_shared<const LocMotion>(LocMotion{seq, *mesh, piece.rotation});
            clip->pose(*mesh, 0);
            mesh->turn_quarters(piece.rotation);
        }
        entry->second.mesh = std::make_shared<const Mesh>(std::move(*mesh));
        return entry->second;
    }

    Vertex centre_of(const Site& site) const {
        int sum = 0;
        for (const Point corner : kCorners)
            sum += map_.height(site.placement.level, site.x + (site.width + corner.x) / 2,
                               site.y + (site.length + corner.y) / 2);
        return {site.x * 128 + site.width * 64, sum >> 2, site.y * 128 + site.length * 64};
    }

    void follow_ground(Mesh& mesh, int level, const Vertex& centre, int up_to) const {
        constexpr int kReach = (kSquareSize - 1) * 128;
        const auto nearby = [](int fine) { return std::clamp(fine, -kReach, 2 * kReach); };
        const int height = std::max(mesh.height(), 1);
        for (Vertex& vertex : mesh.vertices) {
            const i64 rise =
                map_.height_at(level, nearby(centre[0] + vertex[0]), nearby(centre[2] + vertex[2])) - centre[1];
            const i64 share = i64{-vertex[1]} * 65536 / height;
            if (up_to == 0 || share < up_to)
                vertex[1] += static_cast<i32>(up_to == 0 ? rise : rise * (up_to - share) / up_to);
        }
    }

    void cast_shadow(const Site& site, const Mesh* mesh) {
        const Placement& at = site.placement;
        const auto darken = [&](int corner) {
            const Point offset = kCorners[static_cast<size_t>(corner % 4)];
            scenery_.shadows.cast(at.level, site.x + offset.x, site.y + offset.y, kWallShadow);
        };
        if (at.shape == Shape::wall) darken(at.rotation);
        if (is_wall(at.shape) && at.shape != Shape::wall_corner) darken(at.rotation + 1);
        if (at.shape != Shape::centrepiece && at.shape != Shape::centrepiece_diagonal) return;
        const bool changes = site.loc->seq || !site.loc->morphs.empty();
        if (mesh == nullptr && !changes) return;
        const int depth = changes || site.loc->merge_normals ? 15 : std::min(mesh->radius() / 4, 30);
        for (int x = 0; x <= site.width; ++x) {
            for (int y = 0; y <= site.length; ++y) scenery_.shadows.cast(at.level, site.x + x, site.y + y, depth);
        }
    }

    void place(size_t index) {
        const Site& site = sites_[index];
        const Placement& at = site.placement;
        const Loc* shown = state_.morphed(library_for(site), site.loc);
        const auto wall = wall_widths_.find({at.level, site.x, site.y});
        const Vertex centre = centre_of(site);
        std::shared_ptr<const Mesh> mesh;
        for (const Piece& piece : pieces_of(at, wall != wall_widths_.end() ? wall->second : kUsualWallWidth)) {
            const Look look = shown != nullptr ? look_for(site, *shown, piece) : Look();
            mesh = look.mesh;
            if (mesh == nullptr) continue;
            SceneLoc placed{at,          map_.shown_from(at.level, site.x, site.y),
                            shown->name, {centre[0] + piece.offset.x, centre[1], centre[2] + piece.offset.y},
                            mesh,        {site.width, site.length},
                            look.motion};
            if (shown->contour >= 0 || shares_light(site) || at.shape == Shape::centrepiece_diagonal) {
                const auto own = std::make_shared<Mesh>(*mesh);
                if (shown->contour >= 0) follow_ground(*own, at.level, centre, shown->contour);
                if (look.motion) placed.sag = sag_between(*mesh, *own);
                if (at.shape == Shape::centrepiece_diagonal) own->turn(kFullTurn / 8);
                if (shares_light(site)) {
                    touching_.push_back(
                        {own, centre,
                         Light::for_loc(shown->ambient, shown->contrast, library_.source().build_of(Kind::loc)), index,
                         at.level, at.shape == Shape::floor_decor});
                }
                placed.mesh = own;
            }
            if (site.is_own) scenery_.locs.push_back(std::move(placed));
        }
        if (site.loc->shadow) cast_shadow(site, mesh.get());
    }

    const Surroundings& map_;
    const Library& library_;
    const Library around_;
    const GameState& state_;
    std::vector<Site> sites_;
    std::map<std::array<int, 3>, int> wall_widths_;
    std::map<std::array<int, 4>, Look> meshes_;
    std::vector<TouchingMesh> touching_;
    Scenery scenery_;
};

}  // namespace

Mesh SceneLoc::posed(const Clip& clip, size_t step) const {
    Mesh result = motion->rest;
    clip.pose(result, step);
    result.turn_quarters(motion->rotation);
    for (size_t i = 0; i < sag.size(); ++i) result.vertices[i][1] += sag[i];
    if (placement.shape == Shape::centrepiece_diagonal) result.turn(kFullTurn / 8);
    return result;
}

std::vector<SceneLoc> build_loc(const Surroundings& map, const Library& library, const GameState& state,
                                const Placement& placement) {
    return SceneryBuilder(map, library, state).build_one(placement);
}

void Shadows::cast(int level, int x, int y, int depth) {
    if (std::min(x, y) < -1 || std::max(x, y) >= kSide - 1) return;
    u8& value = values_[index(level, x, y)];
    value = std::max(value, static_cast<u8>(depth));
}

Scenery build_scenery(const Surroundings& map, const Library& library, const GameState& state) {
    return SceneryBuilder(map, library, state).build();
}

}  // namespace rc
