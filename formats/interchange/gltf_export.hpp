#pragma once

#include "formats/scene/figures.hpp"
#include "formats/scene/game_state.hpp"
#include "formats/scene/materials.hpp"
#include "libs/files/input.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

struct SceneOptions {
    Regions regions;
    /// As they are seen, so a bridge is on level 0. Empty for all.
    std::vector<int> levels;
    bool roofs = true;
    bool baked = true;
    /// One mesh for each level of a square, in place of a node for each loc.
    bool merged = false;
    GameState state;
};

struct GltfSummary {
    size_t squares = 0;
    size_t locs = 0;
    size_t animations = 0;
    u64 bytes = 0;
};

/// The origin is the south-west corner of the box around the squares.
GltfSummary write_scene(const Path& path, const Materials& materials, const SceneOptions& options, const Jobs& jobs);

/// A seq that cannot be played on the figure is a gap, and is left out.
GltfSummary write_figure(const Path& path, const Materials& materials, const std::string& name, const Figure& figure,
                         std::span<const SeqId> seqs, bool baked);

}  // namespace rc
