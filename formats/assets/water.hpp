#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// How the high-detail renderer draws a kind of water. What is not stored is null, as its default is not public.
struct Water {
    static constexpr Kind kKind = Kind::water;
    using Whole = std::optional<i32>;
    using Real = std::optional<float>;
    using Pair = std::optional<std::array<float, 2>>;

    /// One of six moving layers of the normal map. The meaning of its values is not public.
    struct Layer {
        Whole enabled;
        std::array<Real, 3> first_values;
        std::array<Pair, 2> pairs;
        std::array<Real, 2> last_values;

        RC_FIELDS(Layer, enabled, first_values, pairs, last_values);
    };

    std::array<Whole, 3> normal_maps;
    std::array<Whole, 3> normal_map_scales;
    std::array<Layer, 6> layers;
    Whole reflection;
    Whole foam_scale;
    Whole foam_texture_scale;
    Whole foam_depth;
    Whole shininess;
    Whole specular;
    Real still_normal_strength;
    Real flow_noise;
    Real fresnel_bias;
    Whole overrides_default;
    Whole glow_texture;
    Whole glow_texture_scale;
    Pair glow_uv_scale;
    Whole glow_rgb;
    Real glow_scale;
    Real glow_refraction_depth;
    Whole glow_mode;
    Real glow_source;
    Real glow_flow_speed;
    Real glow_flow_degrees;
    Whole glow_uv_mode;
    Real glow_blend;
    std::optional<std::array<float, 3>> extinction_depths;
    Whole opaque_colour;
    Real visibility;
    /// Scale, refraction scale, depth cut-off, depth scale, and the start and end of the fades at edges and over water.
    std::array<Real, 8> caustics;

    bool operator==(const Water&) const = default;
};

void describe(OpcodeTable& table, Water& record);

}  // namespace rc
