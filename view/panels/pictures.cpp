#include "view/panels/pictures.hpp"

#include "formats/scene/draw_mesh.hpp"
#include "formats/scene/icons.hpp"
#include "formats/scene/interface.hpp"
#include "formats/scene/pictures.hpp"

namespace rc::view {
namespace {

constexpr size_t kMostCostumes = 600;
constexpr int kMapsInAFrame = 3;

std::optional<Figure> figure_of(const Library& library, Kind kind, i32 id) {
    const GameState state;
    if (kind == Kind::model) return model_figure(library, ModelId(id));
    if (kind == Kind::item) {
        const auto looks = item_looks(library, ItemId(id), 1);
        return looks ? item_figure(library, *looks) : std::nullopt;
    }
    if (kind == Kind::npc) {
        const Npc* npc = state.morphed(library, library.find(NpcId(id)));
        return npc != nullptr ? npc_figure(library, *npc) : std::nullopt;
    }
    if (kind == Kind::loc) {
        const Loc* loc = state.morphed(library, library.find(LocId(id)));
        return loc != nullptr ? loc_figure(library, *loc) : std::nullopt;
    }
    const Spotanim* spotanim = library.find(Id<Spotanim>(id));
    return spotanim != nullptr ? spotanim_figure(library, *spotanim) : std::nullopt;
}

/// The camera is set by the first pose, so that an animation does not pump.
Image draw_view(Costume& costume, const Pictures::ModelView& view, const Materials& materials) {
    Bounds bounds;
    for (const auto& mesh : {costume.pose({}, 0), costume.pose(view.seq, 0)}) {
        for (const Vertex& vertex : mesh->vertices) bounds.add(glm::vec3(vertex[0], vertex[1], vertex[2]));
    }
    Image image(view.size, view.size);
    if (bounds.empty()) return image;
    const glm::ivec3 middle(-bounds.middle());
    Mesh mesh = *costume.pose(view.seq, view.frames);
    mesh.move({middle.x, middle.y, middle.z});
    const float radius = glm::length(bounds.high - bounds.low) / 2 + 1;
    const auto distance = static_cast<i32>(radius * (0.3F + 1024.0F / static_cast<float>(view.size)));
    draw_mesh(image, mesh, {{view.size / 2, view.size / 2}, {view.pitch, view.yaw, 0}, distance}, materials);
    return image;
}

}  // namespace

void Picture::draw(ImDrawList& list, ImVec2 corner, ImVec2 box, float most_scale) const {
    if (texture == nullptr) return;
    const float scale = std::min({box.x / size.x, box.y / size.y, most_scale});
    const ImVec2 start(std::floor(corner.x + (box.x - size.x * scale) / 2),
                       std::floor(corner.y + (box.y - size.y * scale) / 2));
    list.AddImage(texture, start, {start.x + size.x * scale, start.y + size.y * scale}, from, to);
}

void Pictures::next_frame() {
    for (Atlas* atlas : {&models_, &icons_, &flat_, &maps_}) atlas->next_frame();
    if (costumes_.size() > kMostCostumes) costumes_.clear();
    maps_drawn_ = 0;
}

Picture Pictures::find(Atlas& atlas, const Atlas::Key& key, FunctionRef<Image()> draw, u64 owner) {
    const auto draw_or_note = [&] {
        try {
            return draw();
        } catch (const Error& error) {
            materials_.library().gaps().add({GapType::undecodable, "a picture", error.what()});
            return Image();
        }
    };
    const auto slot = atlas.find(key, draw_or_note, owner);
    if (!slot) return {};
    const auto share = [&](int x, int y) {
        return ImVec2(static_cast<float>(x) / static_cast<float>(atlas.side()),
                      static_cast<float>(y) / static_cast<float>(atlas.side()));
    };
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui keeps a texture's name in a pointer.
    return {reinterpret_cast<ImTextureID>(uintptr_t{atlas.texture()}),
            share(slot->x, slot->y),
            share(slot->x + slot->width, slot->y + slot->height),
            {static_cast<float>(slot->width), static_cast<float>(slot->height)}};
}

Costume* Pictures::costume(Kind kind, i32 id) {
    const auto [entry, is_new] = costumes_.try_emplace({kind, id});
    const std::string name = is_new ? fmt::format("{} {}", info_of(kind).singular, id) : "";
    try {
        if (auto figure = is_new ? figure_of(materials_.library(), kind, id) : std::nullopt)
            entry->second.emplace(materials_.library(), std::move(*figure), name);
    } catch (const Error& error) {
        materials_.library().gaps().add({GapType::misfit, name, error.what()});
    }
    return entry->second ? &*entry->second : nullptr;
}

Picture Pictures::model(const ModelView& view, u64 owner) {
    Costume* shown = costume(view.kind, view.id);
    if (shown == nullptr) return {};
    const Clip* clip = shown->clip(view.seq);
    const i64 pose = clip != nullptr ? clip->pose_key(clip->step_at(view.frames)) : -1;
    return find(
        models_,
        {static_cast<i64>(view.kind) << 32 | view.id, clip != nullptr ? view.seq.value : -1, pose,
         view.yaw & (kFullTurn - 1), view.pitch, view.size},
        [&] { return draw_view(*shown, view, materials_); }, owner);
}

Picture Pictures::icon(ItemId item, i32 count) {
    return find(icons_, {item.value, count}, [&] { return draw_icon(materials_, item, count).value_or(Image()); });
}

Picture Pictures::sprite(SpriteId id, int frame) {
    return find(flat_, {static_cast<i64>(Kind::sprite), id.value, frame}, [&] {
        const auto record = materials_.library().take(id);
        return record && static_cast<size_t>(frame) < record->frames.size()
                   ? canvas_image(*record, static_cast<size_t>(frame))
                   : Image();
    });
}

Picture Pictures::named_sprite(const std::string& name, int frame) {
    const auto [entry, is_new] = sprite_ids_.try_emplace(name);
    if (is_new) entry->second = SpriteId(materials_.library().source().id_named(Kind::sprite, name).value_or(-1));
    return sprite(entry->second, frame);
}

Picture Pictures::texture(TextureId id) {
    return find(flat_, {static_cast<i64>(Kind::texture), id.value}, [&] {
        const Image* image = materials_.texture(id);
        return image != nullptr ? *image : Image();
    });
}

Picture Pictures::interface(i32 id, Point size, const GameState& state, i64 version) {
    return find(
        flat_, {static_cast<i64>(Kind::component), id, size.x, size.y, version},
        [&] { return draw_interface(materials_, id, size, state); }, 1);
}

Picture Pictures::map(SquareId square, int level, int scale) {
    const Atlas::Key key = {square.value, level, scale};
    if (!maps_.has(key) && !is_patient && ++maps_drawn_ > kMapsInAFrame) return {};
    return find(maps_, key, [&] {
        if (std::exchange(top_down_level_, level) != level)
            top_down_.emplace(materials_.library(), Regions(), MapStyle{.level = level});
        MapView view{static_cast<double>(scale), {}};
        view.window = view.box(square.origin(), kSquareSize, kSquareSize);
        return top_down_->draw(view);
    });
}

}  // namespace rc::view
