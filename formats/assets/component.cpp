#include "formats/assets/component.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

using Type = ComponentType;

constexpr int kIf3Marker = 255;
constexpr Build kFirstResizableBuild = 79;
constexpr std::array<std::string_view, 18> kHookEvents = {
    "load",         "mouse_over", "mouse_leave",   "target_leave", "target_enter", "varp_change",  "inventory_change",
    "skill_change", "timer",      "option",        "mouse_repeat", "click",        "click_repeat", "release",
    "hold",         "drag",       "drag_complete", "scroll_wheel"};

bool is_of_317(const Io& io) {
    return io.build.era() != Era::old_school;
}

/// Revision 317 stores 256 more than the id, or one zero byte for none.
constexpr auto old_id = [](Io& io, auto& id) {
    if (!is_of_317(io)) return id16(io, id);
    if (!io.reading() && number_in(id) < -1) fail("{} is no id", number_in(id));
    if (io.reading() ? io.in->peek() != 0 : number_in(id) != -1) return plus(256, uint16)(io, id);
    marker(io, 0);
};

void model_id(Io& io, ModelId& model) {
    io.build >= 237 ? int32(io, model) : old_id(io, model);
}

constexpr auto old_sprite = [](Io& io, auto& holder) {
    is_of_317(io) ? text(io, holder.sprite_name) : int32(io, holder.sprite);
};

void old_font(Io& io, FontId& font) {
    is_of_317(io) ? uint8(io, font) : id16(io, font);
}

void component_type(Io& io, Type& type) {
    uint8(io, type);
    if (type > Type::circle) io.in->reject("the component type {} is unknown", number_in(type));
}

void slot(Io& io, std::optional<Component::Slot>& background) {
    bool stored = background.has_value();
    boolean(io, stored);
    if (present(io, background, stored)) each(int16, int16, old_sprite)(io, background->x, background->y, *background);
}

void item_options(Io& io, Component& c) {
    size_to(io, 5, c.options);
    every(text)(io, c.options);
}

void old_text_style(Io& io, Component& c) {
    uint8(io, c.text_alignment[0]);
    if (!is_of_317(io)) each(uint8, uint8)(io, c.text_alignment[1], c.line_height);
    each(old_font, boolean)(io, c.font, c.text_shadow);
}

void old_colours(Io& io, Component& c) {
    each(int32, int32, int32, int32)(io, c.look.rgb, c.active_look.rgb, c.look.hover_rgb, c.active_look.hover_rgb);
}

void old_body(Io& io, Component& c) {
    switch (c.type) {
        case Type::layer:
            each(uint16, boolean)(io, c.scroll_size[1], c.hidden);
            if (is_of_317(io)) list(uint16, fields(uint16, int16, int16))(io, c.children);
            return;
        case Type::unused:
            each(uint16, uint8)(io, c.unused[0], c.unused[1]);
            old_text_style(io, c);
            return int32(io, c.look.rgb);
        case Type::inventory:
            each(every(boolean), every(uint8))(io, c.item_flags, c.slot_gap);
            size_to(io, 20, c.slots);
            every(slot)(io, c.slots);
            return item_options(io, c);
        case Type::rectangle: boolean(io, c.filled); return old_colours(io, c);
        case Type::text:
            old_text_style(io, c);
            each(text, text)(io, c.look.text, c.active_look.text);
            return old_colours(io, c);
        case Type::sprite: return each(old_sprite, old_sprite)(io, c.look, c.active_look);
        case Type::model:
            each(model_id, model_id, old_id, old_id)(io, c.look.model, c.active_look.model, c.look.seq,
                                                     c.active_look.seq);
            return each(uint16, uint16, uint16)(io, c.model_zoom, c.model_rotation[0], c.model_rotation[1]);
        case Type::inventory_text:
            each(uint8, old_font, boolean, int32)(io, c.text_alignment[0], c.font, c.text_shadow, c.look.rgb);
            each(every(int16), boolean)(io, c.slot_gap, c.item_flags[1]);
            return item_options(io, c);
        case Type::tooltip: return text(io, c.look.text);
        default: return;
    }
}

void old_format(Io& io, Component& c) {
    if (is_of_317(io)) id16(io, c.parent);
    each(component_type, uint8, uint16)(io, c.type, c.button_type, c.client_code);
    if (!is_of_317(io)) every(int16)(io, c.position);
    each(every(uint16), uint8)(io, c.size, c.transparency);
    if (!is_of_317(io)) id16(io, c.parent);
    old_id(io, c.hover_layer);
    list(uint8, fields(uint8, uint16))(io, c.conditions);
    list(uint8, list(uint16, id16))(io, c.programs);
    old_body(io, c);
    if (c.button_type == 2 || c.type == Type::inventory) each(text, text, uint16)(io, c.target_verb, c.name, c.events);
    if (c.button_type == 1 || (c.button_type >= 4 && c.button_type <= 6)) text(io, c.button_text);
}

void if3_model(Io& io, Component& c) {
    each(model_id, every(int16), every(uint16))(io, c.look.model, c.model_offset, c.model_rotation);
    each(uint16, id16, boolean)(io, c.model_zoom, c.look.seq, c.orthographic);
    if (io.build < kFirstResizableBuild) return;
    uint16(io, c.unused[0]);
    if (c.size_modes[0] != 0 || c.size_modes[1] != 0) every(uint16)(io, c.model_size);
}

void if3_body(Io& io, Component& c) {
    const bool resizable = io.build >= kFirstResizableBuild;
    switch (c.type) {
        case Type::layer:
            every(uint16)(io, c.scroll_size);
            if (resizable) boolean(io, c.blocks_clicks);
            return;
        case Type::rectangle: return each(int32, boolean, uint8)(io, c.look.rgb, c.filled, c.transparency);
        case Type::text:
            each(id16, text, uint8, every(uint8))(io, c.font, c.look.text, c.line_height, c.text_alignment);
            return each(boolean, int32)(io, c.text_shadow, c.look.rgb);
        case Type::sprite:
            each(int32, uint16, boolean, uint8)(io, c.look.sprite, c.sprite_angle, c.tiled, c.transparency);
            return each(uint8, int32, every(boolean))(io, c.outline, c.shadow_rgb, c.flipped);
        case Type::model: return if3_model(io, c);
        case Type::line:
            each(uint8, int32)(io, c.line_width, c.look.rgb);
            if (resizable) boolean(io, c.line_rises);
            return;
        case Type::circle:
            each(int32, boolean, uint8, every(uint16))(io, c.look.rgb, c.filled, c.transparency, c.arc);
            if (!c.filled) uint8(io, c.line_width);
            return;
        default: return;
    }
}

void hook_argument(Io& io, Value& value) {
    int is_text = std::holds_alternative<std::string>(value) ? 1 : 0;
    uint8(io, is_text);
    if (is_text > 1) io.in->reject("the argument kind {} is unknown", is_text);
    value_as(io, is_text == 1 ? ValueType::text : ValueType::int32, value);
}

/// A call for every event, most of them empty.
void hooks(Io& io, std::vector<Component::Hook>& all) {
    for (const Component::Hook& hook : all) {
        if (std::ranges::find(kHookEvents, hook.event) == kHookEvents.end())
            fail("the event \"{}\" is unknown", hook.event);
    }
    for (const std::string_view event : kHookEvents) {
        const auto found = std::ranges::find(all, event, &Component::Hook::event);
        std::vector<Value> call = found != all.end() ? found->call : std::vector<Value>();
        list(uint8, hook_argument)(io, call);
        if (io.reading() && !call.empty()) all.push_back({std::string(event), std::move(call)});
    }
}

void if3_format(Io& io, Component& c) {
    marker(io, kIf3Marker);
    each(component_type, uint16, every(int16), uint16)(io, c.type, c.client_code, c.position, c.size[0]);
    c.type == Type::line ? int16(io, c.size[1]) : uint16(io, c.size[1]);
    if (io.build >= kFirstResizableBuild) each(every(int8), every(int8))(io, c.size_modes, c.position_modes);
    each(id16, boolean)(io, c.parent, c.hidden);
    if3_body(io, c);
    each(uint24, text, list(uint8, text), every(uint8), text)(io, c.events, c.name, c.options, c.drag, c.target_verb);
    hooks(io, c.hooks);
    every(list(uint8, int32))(io, c.triggers);
}

}  // namespace

void transfer(Io& io, Component& component) {
    if (io.reading()) component.if3 = !is_of_317(io) && io.in->peek() == kIf3Marker;
    if (component.if3 && is_of_317(io)) fail("if3: build {} has only the old format", io.build);
    component.if3 ? if3_format(io, component) : old_format(io, component);
}

template Codec make_codec<Component>();

}  // namespace rc
