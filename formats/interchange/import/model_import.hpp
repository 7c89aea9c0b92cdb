#pragma once

#include "formats/assets/name_table.hpp"
#include "formats/interchange/import/triangles.hpp"

namespace rc {

struct ModelImport {
    Build build = kTargetBuild;
    /// How many of the file's units a tile has.
    double units_per_tile = 1;
    /// What the file does not say is taken from this model: labels, bones and priorities, each from the nearest vertex
    /// or face. It may be null.
    const Model* guide = nullptr;
    Notes notes;
};

/// Colours become the nearest of the game's. A triangle that the guide has too keeps all that the guide stores of it,
/// and if that holds for all of both, the result is the guide itself. Fails if the model is past the format's limits.
Model model_from(const Triangles& triangles, const ModelImport& options);

}  // namespace rc
