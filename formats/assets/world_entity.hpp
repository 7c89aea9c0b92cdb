#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

/// A piece of map that moves through the world, such as a boat.
struct WorldEntity {
    static constexpr Kind kKind = Kind::world_entity;

    std::string name{kNoName};
    Options options;
    bool interactive = false;
    i32 category = -1;
    i32 main_level = 0;
    /// These three are x and y in fine units.
    std::array<i32, 2> pivot{};
    std::array<i32, 2> bounds_offset{};
    std::array<i32, 2> bounds_size{};
    /// What a click is for: 0 the world, 1 the contents, 2 both, 3 nothing.
    i32 click_target = -1;
    /// What can be done with its contents: 1 nothing, 2 examine, 3 all.
    i32 contents_mode = -1;
    SeqId seq;
    SpriteId minimap_sprite;
    i32 hidden_colour = -1;

    bool operator==(const WorldEntity&) const = default;
};

void describe(OpcodeTable& table, WorldEntity& record);

}  // namespace rc
