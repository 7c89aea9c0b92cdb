#pragma once

// An artist's file as a list of triangles, in glTF's axes and whatever unit the file has.

#include "formats/interchange/gltf_geometry.hpp"
#include "formats/interchange/model_origin.hpp"
#include "libs/files/input.hpp"

namespace rc {

/// From 0 to 1.
inline u8 byte_of(double share) {
    return share > 0 ? static_cast<u8>(std::lround(std::min(share, 1.0) * 255)) : 0;
}

/// The same for a share of light, which becomes sRGB.
inline u8 from_linear(double share) {
    return byte_of(share <= 0.0031308 ? share * 12.92 : 1.055 * std::pow(share, 1 / 2.4) - 0.055);
}

/// What the names of a triangle's material, object and group say, as in "blade priority_3 label_27".
struct NameTags {
    std::optional<i32> texture;
    std::optional<i32> priority;
    std::optional<i32> label;
    std::optional<i32> bone;

    /// Later names win. Fails on a number that is out of range.
    void read(std::string_view name);
};

struct Triangle {
    struct Corner {
        std::array<double, 3> position{};
        /// From the picture's top left corner.
        std::array<double, 2> texture_point{};
        Rgba colour = Rgba::of(0xFFFFFF);
        std::optional<i32> label;
        /// [bone, weight in 255ths].
        std::vector<std::array<u8, 2>> skin;
    };

    std::array<Corner, 3> corners;
    TextureId texture;
    std::optional<i32> priority;

    /// Takes the tags. A picture that is no texture of the game tints the corners with its colour at their middle.
    void finish(const NameTags& tags, const Image* picture);
};

struct Triangles {
    /// Far more than the game takes, which keeps a file that repeats its meshes within memory.
    static constexpr size_t kMost = size_t{1} << 18;

    std::vector<Triangle> all;
    std::optional<ModelOrigin> origin;
    /// Whether the colours seem to have the game's light in them.
    bool is_baked = false;
    bool has_own_pictures = false;

    Triangle& add();
};

/// Gives a file that another names, such as its materials or a picture.
using FileBeside = std::function<Bytes(const std::string& name)>;
/// Reads from the file's folder, and from none above it.
FileBeside files_beside(const Path& file);

/// Either takes untrusted bytes. glTF may be binary or text.
Triangles read_gltf(ByteSpan bytes, const FileBeside& beside);
Triangles read_obj(ByteSpan bytes, const FileBeside& beside);

}  // namespace rc
