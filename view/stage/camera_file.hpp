#pragma once

#include "formats/assets/colour.hpp"
#include "libs/files/input.hpp"
#include "view/stage/camera.hpp"

namespace rc::view {

/// A view of the world as the game's client would take it. schemas/camera.schema.json defines the file.
struct CameraFile {
    CameraShot shot;
    double brightness = kUsualBrightness;
    /// Of the place that is looked at.
    int level = 0;
    /// How far ahead that place is.
    double distance = 1200;

    /// Errors name the file and the field.
    static CameraFile load(const Path& path);
    std::string text() const;
};

}  // namespace rc::view
