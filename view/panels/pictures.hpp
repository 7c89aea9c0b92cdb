#pragma once

#include <imgui.h>

#include "formats/scene/materials.hpp"
#include "formats/scene/top_down_map.hpp"
#include "libs/base/function_ref.hpp"
#include "view/play/wardrobe.hpp"
#include "view/render/atlas.hpp"
#include "view/stage/batch.hpp"

namespace rc::view {

/// A part of an atlas. It is valid for one frame.
struct Picture {
    ImTextureID texture = nullptr;
    ImVec2 from;
    ImVec2 to;
    /// In its own pixels.
    ImVec2 size;

    explicit operator bool() const { return texture != nullptr; }
    /// In the middle of a box, as large as fits but at most `most_scale` times its size.
    void draw(ImDrawList& list, ImVec2 corner, ImVec2 box, float most_scale = 100) const;
};

/// Every picture that panels show, each drawn when it is first asked for. A gap gives an empty one.
class Pictures {
public:
    /// A model, or the figure of a loc, NPC, item or spotanim.
    struct ModelView {
        Kind kind = Kind::model;
        i32 id = 0;
        SeqId seq;
        i64 frames = 0;
        int yaw = 256;
        int pitch = 128;
        int size = 64;
    };

    explicit Pictures(const Materials& materials) : materials_(materials) {}

    void next_frame();
    /// For `owner`, see Atlas.
    Picture model(const ModelView& view, u64 owner = 0);
    /// Null if it has no model. It is valid for one frame.
    Costume* costume(Kind kind, i32 id);
    Picture icon(ItemId item, i32 count);
    Picture sprite(SpriteId id, int frame = 0);
    /// By the sprite's name. One that the pack lacks is no gap.
    Picture named_sprite(const std::string& name, int frame);
    Picture texture(TextureId id);
    /// `version` tells states apart.
    Picture interface(i32 id, Point size, const GameState& state, i64 version);
    /// A square from above. Only a few are drawn in one frame, unless `is_patient`.
    Picture map(SquareId square, int level, int scale);

    bool is_patient = false;

private:
    Picture find(Atlas& atlas, const Atlas::Key& key, FunctionRef<Image()> draw, u64 owner = 0);

    const Materials& materials_;
    Atlas models_{2048};
    Atlas icons_{1024};
    Atlas flat_{2048};
    Atlas maps_{2048};
    std::map<std::pair<Kind, i32>, std::optional<Costume>> costumes_;
    std::map<std::string, SpriteId> sprite_ids_;
    std::optional<TopDownMap> top_down_;
    int top_down_level_ = -1;
    int maps_drawn_ = 0;
};

}  // namespace rc::view
