#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// An identity kit: one style of one part of a player's body.
struct Kit {
    static constexpr Kind kKind = Kind::kit;

    /// Hair, jaw, torso, arms, hands, legs, feet: 0 to 6 for men, 7 to 13 for women.
    i32 body_part = -1;
    std::vector<ModelId> models;
    std::array<ModelId, 5> head_models;
    /// The format has opcodes for ten, though the client has room for five.
    std::array<ModelId, 5> further_head_models;
    bool selectable = true;
    Swaps recolours;
    Swaps retextures;

    bool operator==(const Kit&) const = default;
};

void describe(OpcodeTable& table, Kit& record);

}  // namespace rc
