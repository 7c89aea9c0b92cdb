#include "formats/interchange/import/model_import.hpp"

#include <algorithm>

#include <glm/glm.hpp>

#include "formats/assets/record.hpp"
#include "formats/interchange/import/model_guide.hpp"

namespace rc {
namespace {

/// A vertex is stored as its step from the last one, which takes 15 bits.
constexpr double kFarthestVertex = 8191;
constexpr Build kFirstSkinBuild = 202;

class ModelBuilder {
public:
    ModelBuilder(const Triangles& triangles, const ModelImport& options)
        : triangles_(triangles),
          options_(options),
          palette_(triangles.origin ? triangles.origin->brightness : kUsualBrightness) {
        if (options.guide != nullptr && !options.guide->faces.empty()) guide_.emplace(*options.guide, palette_);
    }

    Model run() {
        if (triangles_.all.empty()) fail("it has no triangles");
        check_count(triangles_.all.size(), "triangles");
        std::vector<std::optional<ModelGuide::Match>> matches;
        for (const Triangle& triangle : triangles_.all)
            matches.push_back(guide_ ? guide_->take(corners_of(triangle), triangle) : std::nullopt);
        size_t changed = 0;
        for (size_t i = 0; i < matches.size(); ++i)
            changed += matches[i] && is_as_stored(triangles_.all[i], *matches[i]) ? 0 : 1;
        if (guide_ && changed == 0 && guide_->is_used_up() && has_format(guide_->model().format))
            return guide_->model();

        for (size_t i = 0; i < matches.size(); ++i) add_face(triangles_.all[i], matches[i]);
        if (std::ranges::all_of(model_.vertices, [&](const Vertex& vertex) { return vertex == model_.vertices[0]; }))
            fail("it is smaller than 1/128 of a tile; a tile is {} of its units", options_.units_per_tile);
        drop_unused_lists();
        choose_format();
        if (triangles_.is_baked && changed > 0)
            tell("its colours have the game's light in them, and will be lit twice; export it with --no-lighting");
        if (triangles_.has_own_pictures)
            tell(
                "its pictures became one colour for each triangle; a material called \"texture N\" gets the game's "
                "texture N");
        return std::move(model_);
    }

private:
    using Skin = std::vector<std::array<u8, 2>>;

    void tell(const std::string& text) const {
        if (options_.notes) options_.notes(text);
    }

    bool is_old_school() const { return options_.build.era() == Era::old_school; }
    bool has_format(int format) const {
        return format == 0 || (is_old_school() && (format == 1 || options_.build >= kFirstSkinBuild));
    }

    /// The client of revision 317 has room for fewer than the format.
    void check_count(size_t count, std::string_view what) const {
        const size_t most = is_old_school() ? UINT16_MAX : 4096;
        if (count > most) fail("it has {} {}, and a model of build {} holds {}", count, what, options_.build, most);
    }

    FaceCorners corners_of(const Triangle& triangle) const {
        FaceCorners corners{};
        for (size_t i = 0; i < 3; ++i) {
            for (size_t axis = 0; axis < 3; ++axis) {
                const double fine = triangle.corners[i].position[axis] * 128 / options_.units_per_tile;
                if (!(std::abs(fine) <= 1 << 24)) fail("a vertex is at {}", triangle.corners[i].position[axis]);
                corners[i][axis] = static_cast<i32>(std::lround(axis == 0 ? fine : -fine));
            }
        }
        return corners;
    }

    bool is_as_stored(const Triangle& triangle, const ModelGuide::Match& match) const {
        const Model& guide = guide_->model();
        for (size_t i = 0; i < 3; ++i) {
            const Triangle::Corner& corner = triangle.corners[i];
            if (corner.label && (guide.vertex_labels.empty() || guide.vertex_labels[match.vertices[i]] != corner.label))
                return false;
            if (!corner.skin.empty() &&
                (guide.skin.empty() || !std::ranges::is_permutation(guide.skin[match.vertices[i]], corner.skin)))
                return false;
        }
        return match.has_same_look &&
               (!triangle.priority || triangle.priority == value_of(guide.priorities, match.face, guide.priority));
    }

    template <class List>
    static int value_of(const List& list, size_t index, int fallback = 0) {
        return list.empty() ? fallback : list[index];
    }

    /// Vertices that agree in all become one, so that the game shades across them.
    u16 add_vertex(const Vertex& at, const Triangle::Corner& corner, std::optional<size_t> of_guide) {
        if (std::ranges::any_of(at, [](i32 along) { return std::abs(along) > kFarthestVertex; })) {
            fail(
                "it reaches {:.0f} tiles from its origin, and a model holds 64; a tile is {} of its units, unless "
                "\"units_per_tile\" says otherwise",
                std::max(std::ranges::max(at), -std::ranges::min(at)) / 128.0, options_.units_per_tile);
        }
        int label = 0;
        Skin skin;
        if (guide_) {
            if (!of_guide && !nearest_.contains(at)) nearest_[at] = guide_->nearest_vertex(at);
            const size_t vertex = of_guide ? *of_guide : nearest_[at];
            label = value_of(guide_->model().vertex_labels, vertex);
            if (!guide_->model().skin.empty()) skin = guide_->model().skin[vertex];
        }
        has_labels_ = has_labels_ || corner.label || (guide_ && !guide_->model().vertex_labels.empty());
        const std::tuple key(at, corner.label.value_or(label), corner.skin.empty() ? skin : corner.skin);
        const auto [entry, is_new] = numbers_.emplace(key, static_cast<u16>(numbers_.size()));
        if (!is_new) return entry->second;
        check_count(numbers_.size(), "vertices or more");
        model_.vertices.push_back(at);
        model_.vertex_labels.push_back(static_cast<u8>(std::get<1>(key)));
        model_.skin.push_back(std::get<2>(key));
        return entry->second;
    }

    u16 nearest_colour(const Triangle& triangle) {
        const auto mean = [&](u8 Rgba::*channel) {
            return static_cast<u8>((triangle.corners[0].colour.*channel + triangle.corners[1].colour.*channel +
                                    triangle.corners[2].colour.*channel + 1) /
                                   3);
        };
        const Rgba wanted{mean(&Rgba::r), mean(&Rgba::g), mean(&Rgba::b)};
        const auto [entry, is_new] = colours_.try_emplace(wanted.rgb());
        // The last colour stands for none in some builds.
        for (int colour = 0, least = INT32_MAX; is_new && colour < UINT16_MAX && least > 0; ++colour) {
            const Rgba own = Rgba::of(palette_.rgb(static_cast<u16>(colour)));
            const int distance = (own.r - wanted.r) * (own.r - wanted.r) + (own.g - wanted.g) * (own.g - wanted.g) +
                                 (own.b - wanted.b) * (own.b - wanted.b);
            if (distance < least) std::tie(least, entry->second) = std::pair(distance, static_cast<u16>(colour));
        }
        return entry->second;
    }

    /// The game lays a texture by three vertices: where its origin is, and the ends of its two axes.
    FaceCorners texture_axes(const Triangle& triangle, const FaceCorners& corners) const {
        glm::dmat3 points;
        glm::dmat3 places;
        for (int i = 0; i < 3; ++i) {
            const auto corner = static_cast<size_t>(i);
            points[i] = {triangle.corners[corner].texture_point[0], triangle.corners[corner].texture_point[1], 1};
            places[i] = {corners[corner][0], corners[corner][1], corners[corner][2]};
        }
        const glm::dmat3 axes = places * glm::inverse(points) * glm::dmat3(0, 0, 1, 1, 0, 1, 0, 1, 1);
        FaceCorners ends{};
        for (int i = 0; i < 3; ++i) {
            // Where all corners have one texture point, the face's own corners have to do.
            if (!glm::all(glm::lessThanEqual(glm::abs(axes[i]), glm::dvec3(kFarthestVertex)))) return corners;
            const glm::ivec3 whole(glm::round(axes[i]));
            ends[static_cast<size_t>(i)] = {whole.x, whole.y, whole.z};
        }
        return ends;
    }

    i16 add_texture_map(const Triangle& triangle, const FaceCorners& corners, const Face& face,
                        const std::optional<ModelGuide::Match>& match) {
        const int stored = match && match->has_same_look ? value_of(guide_->model().face_maps, match->face, -1) : -1;
        const auto& maps = stored >= 0 ? guide_->model().texture_maps : model_.texture_maps;
        const bool is_kept =
            stored >= 0 && stored < std::ssize(maps) && maps[static_cast<size_t>(stored)].type == 0 &&
            std::ranges::max(maps[static_cast<size_t>(stored)].vertices) < guide_->model().vertices.size();
        const FaceCorners ends = texture_axes(triangle, corners);
        if (!is_kept && ends == corners && is_old_school()) return -1;
        TextureMap map;
        for (size_t i = 0; i < 3; ++i) {
            const u16 own = is_kept ? maps[static_cast<size_t>(stored)].vertices[i] : 0;
            map.vertices[i] = is_kept           ? add_vertex(guide_->model().vertices[own], {}, own)
                              : ends == corners ? face[i]
                                                : add_vertex(ends[i], triangle.corners[0], std::nullopt);
        }
        const auto found = std::ranges::find(model_.texture_maps, map);
        const auto number = static_cast<i16>(found - model_.texture_maps.begin());
        const int most = is_old_school() ? UINT8_MAX : 64;
        if (number >= most)
            fail("its textures lie in over {0} planes or ways, and a model of build {1} holds {0}", most,
                 options_.build);
        if (found == model_.texture_maps.end()) model_.texture_maps.push_back(map);
        return number;
    }

    void add_face(const Triangle& triangle, const std::optional<ModelGuide::Match>& match) {
        static const Model kNoGuide;
        const Model& guide = guide_ ? guide_->model() : kNoGuide;
        const FaceCorners corners = corners_of(triangle);
        Face face{};
        for (size_t i = 0; i < 3; ++i)
            face[i] = add_vertex(corners[i], triangle.corners[i],
                                 match ? std::optional<size_t>(match->vertices[i]) : std::nullopt);
        const bool is_same = match && match->has_same_look;
        const bool needs_nearest = !match && !(guide.priorities.empty() && guide.face_labels.empty());
        const size_t like = needs_nearest ? guide_->nearest_face(corners) : match ? match->face : 0;
        model_.faces.push_back(face);
        model_.colours.push_back(is_same            ? guide.colours[like]
                                 : triangle.texture ? Model::kTexturedColour
                                                    : nearest_colour(triangle));
        // The two highest alphas have meanings of their own.
        model_.alphas.push_back(static_cast<u8>(is_same ? value_of(guide.alphas, like)
                                                        : std::min(255 - triangle.corners[0].colour.a, 253)));
        model_.shadings.push_back(static_cast<u8>(match ? value_of(guide.shadings, like) : 0));
        model_.depth_offsets.push_back(static_cast<i8>(match ? value_of(guide.depth_offsets, like) : 0));
        model_.priorities.push_back(
            static_cast<u8>(triangle.priority.value_or(value_of(guide.priorities, like, guide.priority))));
        if (!guide.face_labels.empty()) model_.face_labels.push_back(guide.face_labels[like]);
        model_.textures.push_back(static_cast<i16>(triangle.texture.value));
        model_.face_maps.push_back(triangle.texture ? add_texture_map(triangle, corners, face, match) : i16{-1});
    }

    void drop_unused_lists() {
        const auto drop_if_all = [](auto& list, const auto& value) {
            if (std::ranges::count(list, value) == std::ssize(list)) list.clear();
        };
        const u8 priority = model_.priorities.front();
        drop_if_all(model_.priorities, priority);
        model_.priority = model_.priorities.empty() ? priority : 0;
        drop_if_all(model_.shadings, 0);
        drop_if_all(model_.alphas, 0);
        drop_if_all(model_.depth_offsets, 0);
        drop_if_all(model_.textures, -1);
        drop_if_all(model_.skin, Skin());
        if (model_.textures.empty()) model_.face_maps.clear();
        if (!has_labels_) model_.vertex_labels.clear();
    }

    void choose_format() {
        bool needs_full = std::ranges::any_of(model_.shadings, [](u8 shading) { return shading > 1; });
        for (size_t i = 0; i < model_.textures.size(); ++i)
            needs_full =
                needs_full || (model_.textures[i] != -1 && (model_.face_maps[i] < 0 || model_.face_maps[i] > 63));
        const bool is_new = options_.build >= kFirstSkinBuild;
        if (!is_new && !model_.skin.empty()) fail("it has bones, which models have from build {} on", kFirstSkinBuild);
        if (!is_new) model_.depth_offsets.clear();
        model_.format = (is_new ? 2 : 0) + (needs_full ? 1 : 0);
        within("it is too large for the format, which holds 65,535 bytes of each axis and of all corners", [&] {
            if (has_format(model_.format)) encode(model_, options_.build);
        });
    }

    const Triangles& triangles_;
    const ModelImport& options_;
    Palette palette_;
    std::optional<ModelGuide> guide_;
    Model model_;
    bool has_labels_ = false;
    std::map<std::tuple<Vertex, int, Skin>, u16> numbers_;
    std::map<Vertex, size_t> nearest_;
    std::map<int, u16> colours_;
};

}  // namespace

Model model_from(const Triangles& triangles, const ModelImport& options) {
    return ModelBuilder(triangles, options).run();
}

}  // namespace rc
