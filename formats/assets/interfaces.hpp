#pragma once

// An interface as a tree of components, alike in every build.

#include "formats/assets/component.hpp"
#include "formats/assets/library.hpp"

namespace rc {

struct InterfacePart {
    /// The interface times 65,536, plus the number that its children's `parent` has.
    ComponentId id;
    Component component;
    /// Whether its text goes on in another line where its box ends.
    bool wraps = true;
};

/// In rising order.
std::vector<i32> interface_ids(const Source& source);

/// The components in the order in which they are drawn, or none if there is no such interface. Those of revision 317
/// come with their places, tags and programs in the Old School form, and keep their numbers and sprites' names.
std::vector<InterfacePart> load_interface(const Library& library, i32 interface);

struct SpriteFrame {
    SpriteId sprite;
    size_t frame = 0;
};

/// What a name such as "magicon,3" stands for. The sprite is none if the source has no such name.
SpriteFrame sprite_frame_named(const Source& source, std::string_view name);

/// How many words follow an opcode of ClientScript 1.
size_t program_operands(i32 opcode, Build build);

}  // namespace rc
