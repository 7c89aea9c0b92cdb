#include "formats/assets/loc.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

void in_256ths(Io& io, i32& value) {
    if (!io.reading() && value % 256 != 0) fail("{} is not a multiple of 256", value);
    i32 stored = value / 256;
    uint8(io, stored);
    if (io.reading()) value = stored * 256;
}

/// Revision 317 has up to two lists of models, each under opcode 1 with shapes or under opcode 5 without.
constexpr auto model_lists(bool has_shapes) {
    return [=](Io& io, std::vector<ModelId>& models, std::vector<i32>& shapes, std::vector<ModelId>& low_models,
               std::vector<i32>& low_shapes) {
        const auto one = [&](bool is_shaped, std::vector<ModelId>& ids, std::vector<i32>& their_shapes) {
            if (is_shaped) return list(uint8, each(uint16, uint8))(io, ids, their_shapes);
            size_to(io, 0, their_shapes);
            list(uint8, uint16)(io, ids);
        };
        if (io.reading() && !models.empty()) return one(has_shapes, low_models, low_shapes);
        one(has_shapes, models, shapes);
        if (io.reading() || low_models.empty()) return;
        io.out->write_u8(low_shapes.empty() ? 5 : 1);
        one(!low_shapes.empty(), low_models, low_shapes);
    };
}

}  // namespace

void describe(OpcodeTable& table, Loc& record) {
    const auto sounds = list(uint8, uint16);
    for (const int opcode : {1, 5}) {
        table.add(opcode, kOnly317, model_lists(opcode == 1), RC_FIELD(models), RC_FIELD(shapes),
                  RC_FIELD(low_detail_models), RC_FIELD(low_detail_shapes));
    }
    table.add(1, Builds{1, 236}, list(uint8, each(uint16, uint8)), RC_FIELD(models), RC_FIELD(shapes));
    table.add(2, text, RC_FIELD(name));
    table.add(3, kOnly317, text, RC_FIELD(examine));
    table.add(5, Builds{1, 236}, list(uint8, uint16), RC_FIELD(models));
    table.add(6, since(237), list(uint8, each(int32, uint8)), RC_FIELD(models), RC_FIELD(shapes));
    table.add(7, since(237), list(uint8, int32), RC_FIELD(models));
    table.add(14, uint8, RC_FIELD(size_x));
    table.add(15, uint8, RC_FIELD(size_y));
    table.add(17, kOnly317, constant(0), RC_FIELD(block_walk));
    table.add(17, kOldSchool, each(constant(0), no), RC_FIELD(block_walk), RC_FIELD(block_range));
    table.add(18, no, RC_FIELD(block_range));
    table.add(19, uint8, RC_FIELD(interactive));
    table.add(21, constant(0), RC_FIELD(contour));
    table.add(22, yes, RC_FIELD(merge_normals));
    table.add(23, yes, RC_FIELD(occludes));
    table.add(24, id16, RC_FIELD(seq));
    table.add(27, kOldSchool, constant(1), RC_FIELD(block_walk));
    table.add(28, uint8, RC_FIELD(wall_width));
    table.add(29, int8, RC_FIELD(ambient));
    table.add_each(30, {}, text, RC_FIELD(options));
    table.add(39, int8, RC_FIELD(contrast));
    describe_swaps(table, record);
    table.add(42, since(241), uint16, RC_FIELD(recolour_all));
    table.add(60, before(140), uint16, RC_FIELD(map_function));
    table.add(61, since(197), uint16, RC_FIELD(category));
    table.add(62, yes, RC_FIELD(mirrored));
    table.add(64, no, RC_FIELD(shadow));
    table.add_each(65, {}, uint16, RC_FIELD(scale));
    table.add(68, uint16, RC_FIELD(map_scene));
    table.add(69, uint8, RC_FIELD(approach_mask));
    table.add_each(70, {}, int16, RC_FIELD(offset));
    table.add(73, yes, RC_FIELD(force_decor));
    table.add(74, yes, RC_FIELD(hollow));
    table.add(75, uint8, RC_FIELD(supports_items));
    describe_morphs(table, record, 77, 92);
    table.add(78, Builds{1, 219}, each(uint16, uint8), RC_FIELD(sound), RC_FIELD(sound_range));
    table.add(78, since(220), each(uint16, uint8, uint8), RC_FIELD(sound), RC_FIELD(sound_range),
              RC_FIELD(sound_retain));
    table.add(79, Builds{1, 219}, each(every(uint16), uint8, sounds), RC_FIELD(sound_delay), RC_FIELD(sound_range),
              RC_FIELD(random_sounds));
    table.add(79, since(220), each(every(uint16), uint8, uint8, sounds), RC_FIELD(sound_delay), RC_FIELD(sound_range),
              RC_FIELD(sound_retain), RC_FIELD(random_sounds));
    table.add(81, kOldSchool, in_256ths, RC_FIELD(contour));
    table.add(82, since(140), uint16, RC_FIELD(map_element));
    table.add(89, since(193), no, RC_FIELD(random_first_frame));
    table.add(90, since(223), yes, RC_FIELD(keeps_frame_on_change));
    table.add(91, since(232), uint8, RC_FIELD(sound_easing));
    table.add(93, since(232), sound_fade, RC_FIELD(sound_fade));
    table.add(94, since(234), yes, RC_FIELD(flag_94));
    table.add(95, since(235), uint8, RC_FIELD(sound_across_worlds));
    table.add(96, since(236), uint8, RC_FIELD(thickness));
    describe_further_options(table, record, 100);
    table.add(249, since(140), params, RC_FIELD(params));
}

bool is_interactive(const Loc& loc) {
    if (loc.interactive != -1) return loc.interactive == 1;
    const bool is_centrepiece = !loc.models.empty() && (loc.shapes.empty() || loc.shapes.front() == 10);
    return is_centrepiece || std::ranges::any_of(loc.options, [](const auto& option) { return option.has_value(); });
}

Loc resolved(Loc loc) {
    loc.options = without_hidden(loc.options);
    if (loc.interactive == -1) loc.interactive = is_interactive(loc) ? 1 : 0;
    if (loc.supports_items == -1) loc.supports_items = loc.block_walk != 0 ? 1 : 0;
    if (loc.hollow) {
        loc.block_walk = 0;
        loc.block_range = false;
    }
    return loc;
}

template Codec make_codec<Loc>();

}  // namespace rc
