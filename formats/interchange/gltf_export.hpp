#pragma once

#include "formats/interchange/model_origin.hpp"
#include "formats/interchange/scene_nodes.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/game_state.hpp"
#include "formats/scene/materials.hpp"
#include "libs/files/input.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

ExportSummary write_scene(const Path& path, const Materials& materials, const SceneOptions& options, const Jobs& jobs);

/// A seq that cannot be played on the figure is a gap, and is left out.
ExportSummary write_figure(const Path& path, const Materials& materials, const std::string& name, const Figure& figure,
                           std::span<const SeqId> seqs, bool baked, const std::optional<ModelOrigin>& origin = {});

/// Such as "walk (seq 819)".
std::string animation_name(const Figure& figure, SeqId id);

}  // namespace rc
