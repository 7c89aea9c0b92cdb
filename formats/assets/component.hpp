#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

enum class ComponentType : u8 {
    layer,
    unused,
    inventory,
    rectangle,
    text,
    sprite,
    model,
    inventory_text,
    tooltip,
    line,
    circle
};
RC_ENUM_NAMES(ComponentType, "layer", "unused", "inventory", "rectangle", "text", "sprite", "model", "inventory_text",
              "tooltip", "line", "circle");

/// One box of an interface, in the old format (with ClientScript 1) or in the scripted one, "if3". Its id is the
/// interface times 65,536, plus its number. A field that its format and type do not store keeps its default.
///
/// Revision 317 numbers all components in one row. There an interface is a layer, whose id is the `parent` of all its
/// components, and layers list their `children`.
struct Component {
    static constexpr Kind kKind = Kind::component;

    /// The old format's test of one program's result: 1 equal, 2 less, 3 greater, 4 not equal.
    struct Condition {
        i32 comparison = 1;
        i32 operand = 0;

        RC_FIELDS(Condition, comparison, operand);
    };

    /// What an empty inventory slot shows.
    struct Slot {
        i32 x = 0;
        i32 y = 0;
        SpriteId sprite;

        /// As in Look.
        std::string sprite_name;

        RC_FIELDS(Slot, x, y, sprite, sprite_name);
    };

    /// What differs between the inactive and the active state of an old component. If3 has only the first.
    struct Look {
        std::string text;
        i32 rgb = 0;
        i32 hover_rgb = 0;
        SpriteId sprite;
        ModelId model;
        SeqId seq;

        /// Revision 317 has this in place of `sprite`: a name and a frame, as in "magicon,3".
        std::string sprite_name;

        RC_FIELDS(Look, text, rgb, hover_rgb, sprite, model, seq, sprite_name);
    };

    /// Where a layer of revision 317 puts a component.
    struct Child {
        i32 id = 0;
        i32 x = 0;
        i32 y = 0;

        RC_FIELDS(Child, id, x, y);
    };

    /// The ClientScript 2 script, and then its arguments, that run on an event.
    struct Hook {
        std::string event;
        std::vector<Value> call;

        RC_FIELDS(Hook, event, call);
    };

    bool if3 = false;
    ComponentType type = ComponentType::layer;
    i32 button_type = 0;
    i32 client_code = 0;
    /// The number of its layer within the interface.
    i32 parent = -1;
    i32 hover_layer = -1;
    std::array<i32, 2> position{};
    std::array<i32, 2> size{};
    /// Position: 0 from the start, 1 centred, 2 from the end, 3 to 5 the same in 16,384ths of the parent.
    std::array<i32, 2> position_modes{};
    /// Size: 0 fixed, 1 the parent's less this, 2 in 16,384ths of the parent.
    std::array<i32, 2> size_modes{};
    bool hidden = false;
    i32 transparency = 0;
    std::vector<Condition> conditions;
    std::vector<std::vector<i32>> programs;
    Look look;
    Look active_look;
    std::array<i32, 2> scroll_size{};
    bool blocks_clicks = false;
    bool filled = false;
    FontId font;
    std::array<i32, 2> text_alignment{};
    i32 line_height = 0;
    bool text_shadow = false;
    i32 sprite_angle = 0;
    bool tiled = false;
    i32 outline = 0;
    i32 shadow_rgb = 0;
    /// Vertically and horizontally.
    std::array<bool, 2> flipped{};
    std::array<i32, 2> model_offset{};
    std::array<i32, 3> model_rotation{};
    i32 model_zoom = 100;
    bool orthographic = false;
    /// The size at which `model_zoom` holds, when the size is not fixed.
    std::array<i32, 2> model_size{};
    i32 line_width = 1;
    bool line_rises = false;
    std::array<i32, 2> arc{};
    /// For inventories: draggable, has options, usable, swaps by replacing.
    std::array<bool, 4> item_flags{};
    std::array<i32, 2> slot_gap{};
    std::vector<std::optional<Slot>> slots;
    std::vector<std::string> options;
    std::string name;
    std::string target_verb;
    std::string button_text;
    /// If3's event mask, or the old format's target mask.
    i32 events = 0;
    /// Dead zone, dead time, and how it is drawn meanwhile.
    std::array<i32, 3> drag{};
    std::vector<Hook> hooks;
    /// The varps, inventories and skills whose changes run a hook.
    std::array<std::vector<i32>, 3> triggers;
    /// Values that the game skips.
    std::array<i32, 2> unused{};
    /// In the order in which they are drawn.
    std::vector<Child> children;

    RC_FIELDS(Component, if3, type, button_type, client_code, parent, hover_layer, position, size, position_modes,
              size_modes, hidden, transparency, conditions, programs, look, active_look, scroll_size, blocks_clicks,
              filled, font, text_alignment, line_height, text_shadow, sprite_angle, tiled, outline, shadow_rgb, flipped,
              model_offset, model_rotation, model_zoom, orthographic, model_size, line_width, line_rises, arc,
              item_flags, slot_gap, slots, options, name, target_verb, button_text, events, drag, hooks, triggers,
              unused, children);
};

void transfer(Io& io, Component& component);

}  // namespace rc
