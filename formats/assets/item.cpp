#include "formats/assets/item.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

void to_json(JsonWriter& out, const StackVariants& variants) {
    out.value(std::span(variants.data(), variants == StackVariants{} ? 0 : variants.size()));
}

void from_json(JsonView view, StackVariants& variants) {
    if (view.size() > variants.size()) view.reject("there are at most {} stack variants", variants.size());
    for (size_t i = 0; i < view.size(); ++i) view[i].read(variants[i]);
}

void describe(OpcodeTable& table, Item& record) {
    // Build 237 gave every model a second opcode, with a wider id.
    const auto model = [&](int narrow, int wide, ModelId& field) {
        table.add(narrow, before(237), uint16, field);
        table.add(wide, since(237), int32, field);
    };
    const auto raised_model = [&](int narrow, int wide, ModelId& field, i32& offset) {
        table.add(narrow, kOnly317, each(uint16, int8), field, offset);
        table.add(narrow, Builds{1, 236}, each(uint16, uint8), field, offset);
        table.add(wide, since(237), each(int32, uint8), field, offset);
    };
    model(1, 44, RC_FIELD(model));
    table.add(2, text, RC_FIELD(name));
    table.add(3, kOnly317, text, RC_FIELD(examine));
    table.add(3, since(221), text, RC_FIELD(examine));
    table.add(4, uint16, RC_FIELD(icon_zoom));
    table.add(5, uint16, RC_FIELD(icon_rotation)[0]);
    table.add(6, uint16, RC_FIELD(icon_rotation)[1]);
    table.add_each(7, {}, int16, RC_FIELD(icon_offset));
    table.add(9, since(197), text, RC_FIELD(text_9));
    table.add(10, kOnly317, uint16, RC_FIELD(value_10));
    table.add(11, yes, RC_FIELD(stackable));
    table.add(12, int32, RC_FIELD(value));
    table.add(13, since(209), uint8, RC_FIELD(wear_slots)[0]);
    table.add(14, since(209), uint8, RC_FIELD(wear_slots)[1]);
    table.add(15, since(238), no, RC_FIELD(tradeable));
    table.add(16, yes, RC_FIELD(members));
    raised_model(23, 45, RC_FIELD(male_models)[0], RC_FIELD(male_offset));
    model(24, 46, RC_FIELD(male_models)[1]);
    raised_model(25, 48, RC_FIELD(female_models)[0], RC_FIELD(female_offset));
    model(26, 49, RC_FIELD(female_models)[1]);
    table.add(27, since(209), uint8, RC_FIELD(wear_slots)[2]);
    table.add_each(30, {}, text, RC_FIELD(ground_options));
    table.add_each(35, {}, text, RC_FIELD(inventory_options));
    describe_swaps(table, record);
    table.add(42, since(135), int8, RC_FIELD(shift_click_option));
    table.add_repeated(43, since(224), fields(uint8, until(0, fields(uint8, text))), RC_FIELD(inventory_sub_menus));
    table.add(65, since(68), yes, RC_FIELD(on_exchange));
    table.add(75, since(209), int16, RC_FIELD(weight));
    model(78, 47, RC_FIELD(male_models)[2]);
    model(79, 50, RC_FIELD(female_models)[2]);
    model(90, 51, RC_FIELD(male_head_models)[0]);
    model(91, 53, RC_FIELD(female_head_models)[0]);
    model(92, 52, RC_FIELD(male_head_models)[1]);
    model(93, 54, RC_FIELD(female_head_models)[1]);
    table.add(94, since(197), uint16, RC_FIELD(category));
    table.add(95, uint16, RC_FIELD(icon_rotation)[2]);
    table.add(97, uint16, RC_FIELD(note_link));
    table.add(98, uint16, RC_FIELD(note_template));
    table.add(99, since(241), uint16, RC_FIELD(recolour_all));
    table.add_each(100, {}, every(uint16), RC_FIELD(stack_variants));
    table.add_each(110, {}, uint16, RC_FIELD(scale));
    table.add(113, int8, RC_FIELD(ambient));
    table.add(114, int8, RC_FIELD(contrast));
    table.add(115, uint8, RC_FIELD(team));
    table.add(139, since(76), uint16, RC_FIELD(bought_link));
    table.add(140, since(76), uint16, RC_FIELD(bought_template));
    table.add(148, since(112), uint16, RC_FIELD(placeholder_link));
    table.add(149, since(112), uint16, RC_FIELD(placeholder_template));
    table.add(160, since(239), yes, RC_FIELD(never_stackable));
    table.add(161, since(241), list(uint16, uint16), RC_FIELD(kept_during_seqs));
    describe_further_options(table, record, 200);
    table.add(249, since(140), params, RC_FIELD(params));
    table.add(251, since(241), yes, RC_FIELD(unlockable));
}

Item resolved(Item item) {
    item.ground_options = without_hidden(item.ground_options);
    return item;
}

bool offers_to_wear(const Item& item) {
    return std::ranges::any_of(item.inventory_options, [](const auto& option) {
        return option == "Wear" || option == "Wield" || option == "Equip";
    });
}

std::vector<i32> stack_pictures_of(i32 id, const Item& item) {
    std::vector<i32> ids;
    for (const auto& [picture, least] : item.stack_variants) {
        if (least != 0 && picture != id) ids.push_back(picture);
    }
    return ids;
}

template Codec make_codec<Item>();

}  // namespace rc
