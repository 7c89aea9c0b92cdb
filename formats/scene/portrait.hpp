#pragma once

#include "formats/scene/materials.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

struct PortraitView {
    static constexpr int kLongestSide = 4096;

    Point size{512, 512};
    /// In degrees. With a yaw of 0 the camera looks north, at a figure's face, and with a pitch of 90 down.
    double yaw = 25;
    double pitch = 15;
};

/// A lit mesh by itself on a transparent background, as large as fits, with smooth edges. Its faces are sorted as in
/// the game.
Image draw_portrait(Mesh mesh, const Materials& materials, const PortraitView& view);

}  // namespace rc
