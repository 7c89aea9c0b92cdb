#pragma once

#include "formats/assets/colour.hpp"
#include "formats/assets/model.hpp"

namespace rc {

/// The record that a file was exported from. It travels in the file, for all that glTF and OBJ have no place for:
/// labels, priorities, hidden faces, the order of vertices, and which of two equal colours a face has.
struct ModelOrigin {
    Model model;
    double brightness = kUsualBrightness;

    /// One line without quotes.
    std::string text() const;
    static ModelOrigin parse(std::string_view text);
};

/// Its key among the extras of a glTF mesh, and the first word of its comment in an OBJ file.
inline constexpr std::string_view kOriginKey = "rc_tools_model";

}  // namespace rc
