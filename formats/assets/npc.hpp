#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

struct HeadIcon {
    /// From 0 to 7.
    i32 slot = 0;
    SpriteId sprite;
    i32 frame = -1;

    RC_FIELDS(HeadIcon, slot, sprite, frame);
};

/// A kind of non-player character.
struct Npc {
    static constexpr Kind kKind = Kind::npc;

    std::string name{kNoName};
    i32 size = 1;
    std::vector<ModelId> models;
    std::vector<ModelId> head_models;
    Options options;
    i32 combat_level = -1;
    /// Attack, defence, strength, hitpoints, ranged and magic.
    std::array<i32, 6> stats{1, 1, 1, 1, 1, 1};
    i32 category = -1;
    SeqId stand_seq;
    std::array<SeqId, 2> turn_seqs;
    /// Each gait has three more seqs: backward, and to either side.
    SeqId walk_seq;
    std::array<SeqId, 3> walk_turn_seqs;
    SeqId run_seq;
    std::array<SeqId, 3> run_turn_seqs;
    SeqId crawl_seq;
    std::array<SeqId, 3> crawl_turn_seqs;
    Swaps recolours;
    Swaps retextures;
    /// The colour of all faces, or -1.
    i32 recolour_all = -1;
    bool on_minimap = true;
    /// Horizontal and vertical, in 128ths.
    std::array<i32, 2> scale{128, 128};
    bool always_on_top = false;
    bool always_below = false;
    i32 ambient = 0;
    i32 contrast = 0;
    /// A frame of the sprite "headicons_prayer". `head_icons` replaced it.
    i32 head_icon = -1;
    std::vector<HeadIcon> head_icons;
    i32 turn_speed = 32;
    bool interactive = true;
    bool walk_smoothing = true;
    bool follower = false;
    bool low_priority_options = false;
    i32 health_bar_segments = -1;
    i32 overhead_height = -1;
    i32 footprint = -1;
    bool flag_129 = false;
    bool stands_while_animating = false;
    bool hides_under_worlds = false;
    i32 hidden_colour = -1;
    bool flag_147 = false;
    VarbitId morph_varbit;
    VarpId morph_varp;
    std::vector<NpcId> morphs;
    NpcId morph_default;
    /// As in Loc.
    SoundId sound;
    i32 sound_range = 0;
    i32 sound_retain = 0;
    std::array<i32, 2> sound_delay{};
    std::vector<SoundId> random_sounds;
    i32 sound_easing = 0;
    std::array<i32, 4> sound_fade{0, 300, 0, 300};
    i32 sound_across_worlds = 2;
    std::vector<SubOption> sub_options;
    std::vector<ConditionalOption> conditional_options;
    std::vector<ConditionalOption> conditional_sub_options;
    Params params;

    /// Only revision 317 stores these. Its client skips the three values.
    std::optional<std::string> examine;
    std::array<i32, 3> values_90{-1, -1, -1};

    bool operator==(const Npc&) const = default;
};

void describe(OpcodeTable& table, Npc& record);
Npc resolved(Npc npc);
bool is_attackable(const Npc& npc);
/// Whether it stores its levels, as fighters do from build 223 on.
bool has_stats(const Npc& npc);

}  // namespace rc
