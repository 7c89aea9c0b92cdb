#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// The ground's own colour, which blends with that of the tiles around.
struct Underlay {
    static constexpr Kind kKind = Kind::underlay;

    i32 rgb = 0;

    bool operator==(const Underlay&) const = default;
};

/// A path, a floor or water, laid over the underlay with sharp edges.
struct Overlay {
    static constexpr Kind kKind = Kind::overlay;
    /// As `rgb`, this leaves a hole in the ground.
    static constexpr i32 kInvisible = 0xFF00FF;

    i32 rgb = 0;
    TextureId texture;
    bool hide_underlay = true;
    /// Its colour on maps, if that differs.
    i32 secondary_rgb = -1;
    bool flag_8 = false;
    i32 water = -1;
    /// Only revision 317 stores these, and its client skips them.
    bool flag_3 = false;
    std::optional<std::string> debug_name;

    bool operator==(const Overlay&) const = default;
};

void describe(OpcodeTable& table, Underlay& record);
void describe(OpcodeTable& table, Overlay& record);

}  // namespace rc
