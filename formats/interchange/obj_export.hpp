#pragma once

// Wavefront OBJ, with glTF's axes and scale. It has a material for each colour, without the game's light, and no
// animations. NAME.mtl and the textures, NAME-texture-ID.png, go beside the file.

#include "formats/interchange/model_origin.hpp"
#include "formats/interchange/scene_nodes.hpp"
#include "formats/scene/materials.hpp"
#include "libs/files/input.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

ExportSummary write_obj_scene(const Path& path, const Materials& materials, const SceneOptions& options,
                              const Jobs& jobs);
void write_obj_mesh(const Path& path, const Materials& materials, const std::string& name, const Mesh& mesh,
                    const std::optional<ModelOrigin>& origin = {});

}  // namespace rc
