#pragma once

#include "formats/interchange/scene_nodes.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/materials.hpp"
#include "libs/files/input.hpp"

namespace rc {

/// Writes a skeletal figure with its bones, which are named "bone 0" and so on. The first skeletal seq gives the
/// skeleton and its bind pose. Seqs of frames, or with another skeleton or bind pose, are gaps. Fails if none is left.
ExportSummary write_rigged_figure(const Path& path, const Materials& materials, const std::string& name,
                                  const Figure& figure, std::span<const SeqId> seqs, bool baked);

}  // namespace rc
