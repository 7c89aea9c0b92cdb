#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// A kind of scenery: a wall, a tree, a table.
struct Loc {
    static constexpr Kind kKind = Kind::loc;

    std::string name{kNoName};
    std::vector<ModelId> models;
    /// One for each model, or none: then the models together make a centrepiece.
    std::vector<i32> shapes;
    i32 size_x = 1;
    i32 size_y = 1;
    Options options;
    /// 0 blocks nothing, 2 blocks unless it is a floor decoration, 1 always blocks.
    i32 block_walk = 2;
    bool block_range = true;
    /// Overrides the two above.
    bool hollow = false;
    /// -1 if not stored: see `resolved`.
    i32 interactive = -1;
    /// -1 stays level, 0 follows the ground, and more follows it up to that share (of 65,536) of its height.
    i32 contour = -1;
    bool merge_normals = false;
    bool occludes = false;
    SeqId seq;
    i32 wall_width = 16;
    i32 ambient = 0;
    i32 contrast = 0;
    Swaps recolours;
    Swaps retextures;
    /// The colour of all faces, or -1.
    i32 recolour_all = -1;
    /// A frame of the sprite "mapfunction". Map elements replaced these.
    i32 map_function = -1;
    MapElementId map_element;
    i32 map_scene = -1;
    i32 category = -1;
    bool mirrored = false;
    bool shadow = true;
    /// Both are x, height, y.
    std::array<i32, 3> scale{128, 128, 128};
    std::array<i32, 3> offset{};
    /// The sides from which it cannot be used, before rotation: 1 north, 2 east, 4 south, 8 west.
    i32 approach_mask = 0;
    bool force_decor = false;
    /// -1 if not stored: see `resolved`.
    i32 supports_items = -1;
    i32 thickness = 0;
    VarbitId morph_varbit;
    VarpId morph_varp;
    std::vector<LocId> morphs;
    LocId morph_default;
    SoundId sound;
    i32 sound_range = 0;
    i32 sound_retain = 0;
    std::array<i32, 2> sound_delay{};
    std::vector<SoundId> random_sounds;
    i32 sound_easing = 0;
    /// The curve and the length of the fade in, then of the fade out.
    std::array<i32, 4> sound_fade{0, 300, 0, 300};
    i32 sound_across_worlds = 2;
    bool random_first_frame = true;
    bool keeps_frame_on_change = false;
    bool flag_94 = false;
    std::vector<SubOption> sub_options;
    std::vector<ConditionalOption> conditional_options;
    std::vector<ConditionalOption> conditional_sub_options;
    Params params;

    /// Only revision 317 stores these. The models are those of its low-memory mode.
    std::optional<std::string> examine;
    std::vector<ModelId> low_detail_models;
    std::vector<i32> low_detail_shapes;

    bool operator==(const Loc&) const = default;
};

void describe(OpcodeTable& table, Loc& record);

/// Whether a player can click it, as `interactive` says or else as the client works it out.
bool is_interactive(const Loc& loc);
/// With the values that the client works out after decoding.
Loc resolved(Loc loc);

}  // namespace rc
