#include "formats/assets/water.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

constexpr auto stored(auto wire) {
    return [=](Io& io, auto& optional) {
        if (present(io, optional, true)) wire(io, *optional);
    };
}

}  // namespace

void describe(OpcodeTable& table, Water& record) {
    const auto byte = stored(uint8);
    const auto whole = stored(uint16);
    const auto colour = stored(int32);
    const auto real = stored(float32);
    const auto reals = stored(every(float32));
    table.add(2, whole, RC_FIELD(normal_map_scales)[0]);
    table.add(4, whole, RC_FIELD(normal_map_scales)[1]);
    table.add(5, whole, RC_FIELD(reflection));
    table.add(9, whole, RC_FIELD(foam_scale));
    table.add(10, whole, RC_FIELD(foam_texture_scale));
    table.add(14, whole, RC_FIELD(foam_depth));
    table.add(25, whole, RC_FIELD(shininess));
    table.add(27, whole, RC_FIELD(specular));
    table.add_each(29, {}, whole, RC_FIELD(normal_maps));
    table.add(32, whole, RC_FIELD(normal_map_scales)[2]);
    int first = 33;
    for (Water::Layer& layer : RC_FIELD(layers)) {
        table.add(first, byte, layer.enabled);
        table.add_each(first + 1, {}, real, layer.first_values);
        table.add_each(first + 4, {}, reals, layer.pairs);
        table.add_each(first + 6, {}, real, layer.last_values);
        first += 8;
    }
    table.add(81, real, RC_FIELD(still_normal_strength));
    table.add(82, real, RC_FIELD(flow_noise));
    table.add(83, real, RC_FIELD(fresnel_bias));
    table.add(85, byte, RC_FIELD(overrides_default));
    table.add(86, whole, RC_FIELD(glow_texture));
    table.add(87, whole, RC_FIELD(glow_texture_scale));
    table.add(88, reals, RC_FIELD(glow_uv_scale));
    table.add(89, colour, RC_FIELD(glow_rgb));
    table.add(90, real, RC_FIELD(glow_scale));
    table.add(91, real, RC_FIELD(glow_refraction_depth));
    table.add(92, byte, RC_FIELD(glow_mode));
    table.add(93, real, RC_FIELD(glow_source));
    table.add(94, real, RC_FIELD(glow_flow_speed));
    table.add(95, real, RC_FIELD(glow_flow_degrees));
    table.add(96, byte, RC_FIELD(glow_uv_mode));
    table.add(97, reals, RC_FIELD(extinction_depths));
    table.add(98, colour, RC_FIELD(opaque_colour));
    table.add(99, real, RC_FIELD(visibility));
    table.add_each(100, {}, real, RC_FIELD(caustics));
    table.add(108, real, RC_FIELD(glow_blend));
}

template Codec make_codec<Water>();

}  // namespace rc
