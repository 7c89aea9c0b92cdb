#pragma once

// The lit meshes of NPCs, items, players and locs. Each function gives none if there is no model, or a part is a gap.

#include "formats/assets/item.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/placement.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/scene/clip.hpp"

namespace rc {

/// The game's seqs human_ready, human_walk_f and human_running.
inline constexpr std::array kHumanGaits = {SeqId(808), SeqId(819), SeqId(824)};

struct Figure {
    /// In its rest pose, and not yet scaled.
    Mesh mesh;
    /// Applied after posing.
    std::array<i32, 3> scale{128, 128, 128};
    /// Those that its definition names, each with what it is for.
    std::vector<std::pair<std::string, SeqId>> seqs;

    /// Clockwise, after scaling.
    int quarter_turns = 0;

    Mesh at_rest() const;
    Mesh posed(const Clip& clip, size_t step) const;
};

std::optional<Figure> npc_figure(const Library& library, const Npc& npc);
/// The head that talks in a dialogue.
std::optional<Figure> npc_head_figure(const Library& library, const Npc& npc);
std::optional<Figure> item_figure(const Library& library, const Item& item);
std::optional<Figure> spotanim_figure(const Library& library, const Spotanim& spotanim);
std::optional<Figure> model_figure(const Library& library, ModelId id);

/// What a stack of an item looks like: its variant for that count, with a template's looks if it is a note or the like.
std::optional<Item> item_looks(const Library& library, ItemId id, i32 count);

/// As in Kit.
enum class BodyPart : u8 { hair, jaw, torso, arms, hands, legs, feet };
RC_ENUM_NAMES(BodyPart, "hair", "jaw", "torso", "arms", "hands", "legs", "feet");

struct Outfit {
    bool female = false;
    /// Parts of the body that none is given for get the first kit that a player can choose.
    std::vector<KitId> kits;
    std::vector<ItemId> worn;
    /// Those to leave out, besides those that the items' definitions hide.
    std::vector<BodyPart> hidden_parts;
    /// Whether it is just the head that talks in a dialogue.
    bool is_head = false;
};
std::optional<Figure> player_figure(const Library& library, const Outfit& outfit);

/// Not lit yet, since that may depend on its neighbours. `shape` is that of the model. 4 more than a rotation gives the
/// mirrored half of a wall's corner, or a wall decoration's diagonal form.
std::optional<Mesh> loc_mesh(const Library& library, const Loc& loc, Shape shape, int rotation, Tile at = Gap().at);
/// In the first shape that it has.
std::optional<Figure> loc_figure(const Library& library, const Loc& loc);

}  // namespace rc
