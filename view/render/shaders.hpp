#pragma once

// The scene's two shaders. SUNKEN is defined for the passes whose faces may lie under the ground.

#include <string_view>

namespace rc::view {

inline constexpr std::string_view kVertexShader = R"(
layout(location = 0) in vec4 a_place;  // And the ground's height.
layout(location = 1) in vec2 a_paint;  // Colour, texture.
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_footprint;
layout(location = 4) in vec2 a_blend;  // Alpha, bias.

uniform vec3 u_origin;  // From the eye.
uniform mat3 u_lens;    // To clip x, y and w.
uniform float u_near;
uniform highp sampler2D u_scrolls;
uniform float u_frames;

out vec3 v_place;
out vec3 v_surface;      // u, v, lightness.
flat out vec4 v_paint;   // Palette row, texture layer, scroll along u, opacity.
#ifdef SUNKEN
out float v_ground;
flat out vec4 v_footprint;
flat out float v_bias;
#endif

void main() {
    v_place = u_origin + a_place.xyz / PLACE_STEPS;
    vec3 clip = u_lens * v_place;
    // There is no far plane.
    gl_Position = vec4(clip.xy, clip.z - 2.0 * u_near * (1.0 + a_blend.y * BIAS_SHARE), clip.z);

    float layer = min(a_paint.y, float(textureSize(u_scrolls, 0).x - 1));
    vec2 scroll = fract(texelFetch(u_scrolls, ivec2(layer, 0), 0).xy * u_frames);
    float row = floor(a_paint.x / 128.0);
    v_surface = vec3(a_uv / TEXTURE_STEPS + vec2(0.0, scroll.y), a_paint.x - row * 128.0);
    v_paint = vec4(row, a_paint.y - 1.0, scroll.x, 1.0 - a_blend.x / 256.0);
#ifdef SUNKEN
    v_ground = u_origin.z + a_place.w / PLACE_STEPS;
    v_footprint = u_origin.xyxy + a_footprint * 128.0;
    v_bias = a_blend.y;
#endif
}
)";

inline constexpr std::string_view kFragmentShader = R"(
uniform highp sampler2D u_palette;
uniform highp sampler2DArray u_textures;
uniform float u_near;
uniform vec4 u_reach;  // Its middle from the eye, its length, and one over that of the haze.
uniform vec3 u_background;

in vec3 v_place;
in vec3 v_surface;
flat in vec4 v_paint;
#ifdef SUNKEN
uniform float u_least_opacity;
in float v_ground;
flat in vec4 v_footprint;
flat in float v_bias;
#endif

out vec4 o_colour;

void main() {
    // As in the game, a texture is clamped along u and repeats along v, and lightness blends before it becomes RGB.
    vec2 uv = vec2(clamp(v_surface.x, 0.002, 0.998) + v_paint.z, v_surface.y);
    vec4 texel = texture(u_textures, vec3(uv, v_paint.y));
    vec3 plain = texelFetch(u_palette, ivec2(clamp(v_surface.z + 0.01, 0.0, 127.0), v_paint.x), 0).rgb;
    bool is_textured = v_paint.y >= 0.0;
    vec2 offset = abs(v_place.xy - u_reach.xy);
    float room = u_reach.z - max(offset.x, offset.y);
    if (room < 0.0 || (is_textured && texel.a < 0.5)) discard;
    vec3 colour = is_textured ? texel.rgb / texel.a * v_surface.z / 128.0 : plain;
    o_colour = vec4(mix(u_background, colour, min(room * u_reach.w, 1.0)), v_paint.w);

#ifdef SUNKEN
    // The game paints a thing after the tiles that it stands on, and before those in front. So what lies under its own
    // tiles takes the depth at which the ray meets them. Deeper faces get less bias, which keeps them in order.
    if (v_paint.w < u_least_opacity) discard;
    float share = 1.0;
    float bias = v_bias;
    float sunk = v_ground - v_place.z;
    if (sunk > 0.0 && v_ground < 0.0) {
        vec2 met = v_place.xy * v_ground / v_place.z;
        if (all(greaterThanEqual(met, v_footprint.xy)) && all(lessThanEqual(met, v_footprint.zw))) {
            share = v_ground / v_place.z;
            bias -= 2.0 * sunk / (sunk + 32.0);
        }
    }
    gl_FragDepth = 1.0 - u_near * gl_FragCoord.w * (1.0 + bias * BIAS_SHARE) / share;
#endif
}
)";

}  // namespace rc::view
