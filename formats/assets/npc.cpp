#include "formats/assets/npc.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

/// A bit for each slot in use, and then the icons.
void head_icons(Io& io, std::vector<HeadIcon>& icons) {
    int slots = 0;
    if (io.reading()) icons.clear();
    for (const HeadIcon& icon : icons) {
        if (icon.slot < 0 || icon.slot > 7 || slots >> icon.slot != 0) fail("slots must rise, from 0 to 7");
        slots |= 1 << icon.slot;
    }
    uint8(io, slots);
    for (int slot = 0; io.reading() && slot < 8; ++slot) {
        if ((slots >> slot & 1) != 0) icons.push_back({.slot = slot});
    }
    for (HeadIcon& icon : icons) each(big_id, plus(1, smart))(io, icon.sprite, icon.frame);
}

}  // namespace

void describe(OpcodeTable& table, Npc& record) {
    const auto gait = each(id16, every(id16));
    table.add(1, before(237), list(uint8, uint16), RC_FIELD(models));
    table.add(2, text, RC_FIELD(name));
    table.add(3, kOnly317, text, RC_FIELD(examine));
    table.add(12, uint8, RC_FIELD(size));
    table.add(13, id16, RC_FIELD(stand_seq));
    table.add(14, id16, RC_FIELD(walk_seq));
    table.add_each(15, kOldSchool, id16, RC_FIELD(turn_seqs));
    table.add(17, gait, RC_FIELD(walk_seq), RC_FIELD(walk_turn_seqs));
    table.add(18, since(195), uint16, RC_FIELD(category));
    table.add_each(30, {}, text, RC_FIELD(options));
    describe_swaps(table, record);
    table.add(42, since(241), uint16, RC_FIELD(recolour_all));
    table.add(60, before(237), list(uint8, uint16), RC_FIELD(head_models));
    table.add(61, since(237), list(uint8, int32), RC_FIELD(models));
    table.add(62, since(237), list(uint8, int32), RC_FIELD(head_models));
    table.add_each(74, since(223), uint16, RC_FIELD(stats));
    table.add_each(90, kOnly317, uint16, RC_FIELD(values_90));
    table.add(93, no, RC_FIELD(on_minimap));
    table.add(95, uint16, RC_FIELD(combat_level));
    table.add_each(97, {}, uint16, RC_FIELD(scale));
    table.add(99, yes, RC_FIELD(always_on_top));
    table.add(100, int8, RC_FIELD(ambient));
    table.add(101, int8, RC_FIELD(contrast));
    table.add(102, before(210), uint16, RC_FIELD(head_icon));
    table.add(102, since(210), head_icons, RC_FIELD(head_icons));
    table.add(103, uint16, RC_FIELD(turn_speed));
    describe_morphs(table, record, 106, 118);
    table.add(107, no, RC_FIELD(interactive));
    table.add(109, kOldSchool, no, RC_FIELD(walk_smoothing));
    table.add(111, Builds{46, 219}, yes, RC_FIELD(follower));
    table.add(111, since(233), yes, RC_FIELD(always_below));
    table.add(112, Builds{62, 117}, uint8, RC_FIELD(health_bar_segments));
    table.add(114, since(205), id16, RC_FIELD(run_seq));
    table.add(115, since(205), gait, RC_FIELD(run_seq), RC_FIELD(run_turn_seqs));
    table.add(116, since(205), id16, RC_FIELD(crawl_seq));
    table.add(117, since(205), gait, RC_FIELD(crawl_seq), RC_FIELD(crawl_turn_seqs));
    table.add(122, since(220), yes, RC_FIELD(follower));
    table.add(123, since(220), yes, RC_FIELD(low_priority_options));
    table.add(124, since(223), uint16, RC_FIELD(overhead_height));
    table.add(126, since(231), uint16, RC_FIELD(footprint));
    table.add(129, since(234), yes, RC_FIELD(flag_129));
    table.add(130, since(236), yes, RC_FIELD(stands_while_animating));
    table.add(145, since(235), yes, RC_FIELD(hides_under_worlds));
    table.add(146, since(235), uint16, RC_FIELD(hidden_colour));
    table.add(147, since(236), yes, RC_FIELD(flag_147));
    table.add(148, since(238), each(uint16, uint8, uint8), RC_FIELD(sound), RC_FIELD(sound_range),
              RC_FIELD(sound_retain));
    table.add(149, since(238), uint8, RC_FIELD(sound_easing));
    table.add(150, since(238), sound_fade, RC_FIELD(sound_fade));
    table.add(151, since(238), uint8, RC_FIELD(sound_across_worlds));
    table.add(152, since(238), each(every(uint16), uint8, uint8, list(uint8, uint16)), RC_FIELD(sound_delay),
              RC_FIELD(sound_range), RC_FIELD(sound_retain), RC_FIELD(random_sounds));
    table.add(249, since(160), params, RC_FIELD(params));
    describe_further_options(table, record, 251);
}

Npc resolved(Npc npc) {
    npc.options = without_hidden(npc.options);
    return npc;
}

bool is_attackable(const Npc& npc) {
    return std::ranges::count(npc.options, "Attack") > 0;
}

bool has_stats(const Npc& npc) {
    constexpr size_t kHitpoints = 3;
    return npc.stats != decltype(npc.stats){1, 1, 1, 1, 1, 1} && npc.stats[kHitpoints] > 0;
}

template Codec make_codec<Npc>();

}  // namespace rc
