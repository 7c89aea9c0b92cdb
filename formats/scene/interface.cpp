#include "formats/scene/interface.hpp"

#include <algorithm>
#include <numbers>

#include "formats/assets/interfaces.hpp"
#include "formats/scene/client_script.hpp"
#include "formats/scene/draw_mesh.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/icons.hpp"
#include "formats/scene/lettering.hpp"

namespace rc {
namespace {

constexpr int kSlotSize = 32;
constexpr int kDeepestLayer = 64;
/// Each layer can be four times as large as its parent. This keeps sums of places in range, and lines short.
constexpr int kLongestSide = 1 << 17;

struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

Box box_of(const Component& component, const Box& parent) {
    const auto share = [](int whole, int part) { return static_cast<int>(i64{whole} * part >> 14); };
    std::array<int, 2> at{};
    std::array<int, 2> size{};
    for (size_t axis = 0; axis < 2; ++axis) {
        const int room = axis == 0 ? parent.width : parent.height;
        const int size_mode = component.size_modes[axis];
        const int stored = component.size[axis];
        const int wanted = size_mode == 1 ? room - stored : size_mode == 2 ? share(room, stored) : stored;
        size[axis] = std::clamp(wanted, -kLongestSide, kLongestSide);
        const int mode = component.position_modes[axis];
        const int offset = mode >= 3 ? share(room, component.position[axis]) : component.position[axis];
        at[axis] = mode % 3 == 0   ? offset
                   : mode % 3 == 1 ? (room - size[axis]) / 2 + offset
                                   : room - size[axis] - offset;
    }
    return {parent.x + at[0], parent.y + at[1], size[0], size[1]};
}

/// The part of a box that lies in the image.
Box clipped(const Box& box, const Image& image) {
    const int x = std::max(box.x, 0);
    const int y = std::max(box.y, 0);
    return {x, y, std::min(box.x + box.width, image.width()) - x, std::min(box.y + box.height, image.height()) - y};
}

void draw_rectangle(Image& image, const Box& box, Rgba colour, bool filled) {
    if (filled) return image.fill(box.x, box.y, box.width, box.height, colour);
    for (const int y : {box.y, box.y + box.height - 1}) image.fill(box.x, y, box.width, 1, colour);
    for (const int x : {box.x, box.x + box.width - 1}) image.fill(x, box.y + 1, 1, box.height - 2, colour);
}

/// Stretched or tiled over the box, flipped, and turned about its middle.
void draw_fitted(Image& image, const Image& sprite, const Box& box, const Component& component) {
    const double angle = component.sprite_angle * std::numbers::pi / 32768;
    const double sine = std::sin(angle);
    const double cosine = std::cos(angle);
    const auto texel_at = [&](i64 pixel, int pixels, int texels) {
        return static_cast<int>(component.tiled ? pixel % texels : pixel * texels / pixels);
    };
    const int reach = component.sprite_angle != 0 ? std::max(box.width, box.height) / 2 : 0;
    for (int y = std::max(box.y - reach, 0); y < std::min(box.y + box.height + reach, image.height()); ++y) {
        for (int x = std::max(box.x - reach, 0); x < std::min(box.x + box.width + reach, image.width()); ++x) {
            const double dx = x + 0.5 - box.x - box.width / 2.0;
            const double dy = y + 0.5 - box.y - box.height / 2.0;
            const auto across = static_cast<int>(std::floor(dx * cosine - dy * sine + box.width / 2.0));
            const auto down = static_cast<int>(std::floor(dx * sine + dy * cosine + box.height / 2.0));
            if (across < 0 || down < 0 || across >= box.width || down >= box.height) continue;
            const int u = texel_at(across, box.width, sprite.width());
            const int v = texel_at(down, box.height, sprite.height());
            Rgba pixel = sprite.at(component.flipped[1] ? sprite.width() - 1 - u : u,
                                   component.flipped[0] ? sprite.height() - 1 - v : v);
            pixel.a = static_cast<u8>(pixel.a * (255 - component.transparency) / 255);
            image.blend(x, y, pixel);
        }
    }
}

class InterfacePainter {
public:
    InterfacePainter(const Materials& materials, i32 interface, const GameState& state)
        : materials_(materials), library_(materials.library()), state_(state) {
        for (InterfacePart& part : load_interface(library_, interface))
            children_[part.component.parent].push_back(std::move(part));
        if (children_.empty()) fail("interface {}: it is not in the {}", interface, library_.source().noun());
    }

    void draw_children(Image& image, i32 parent, const Box& room, int depth) {
        if (depth > kDeepestLayer) return;
        for (const auto& [id, component, wraps] : children_[parent]) {
            const bool is_layer = component.type == ComponentType::layer;
            if (component.hidden && (component.if3 || is_layer)) continue;
            Box box = box_of(component, room);
            if (!wraps && component.type == ComponentType::text) box.height = 0;
            is_layer ? draw_layer(image, id, component, box, depth) : draw_leaf(image, id, component, box);
        }
    }

private:
    void draw_layer(Image& image, ComponentId id, const Component& layer, const Box& box, int depth) {
        const Box room{box.x, box.y, layer.scroll_size[0] != 0 ? layer.scroll_size[0] : box.width,
                       layer.scroll_size[1] != 0 ? layer.scroll_size[1] : box.height};
        // The children draw on a picture of just the layer's box, which clips them.
        if (const Box clip = clipped(box, image); clip.width > 0 && clip.height > 0) {
            Image inside(clip.width, clip.height);
            for (int y = 0; y < clip.height; ++y)
                std::copy_n(&image.at(clip.x, clip.y + y), clip.width, &inside.at(0, y));
            draw_children(inside, id.value & 0xFFFF, {room.x - clip.x, room.y - clip.y, room.width, room.height},
                          depth + 1);
            for (int y = 0; y < clip.height; ++y)
                std::copy_n(&inside.at(0, y), clip.width, &image.at(clip.x, clip.y + y));
        }
        if (!layer.if3 && room.height > box.height) draw_scroll_bar(image, box, room.height);
    }

    void draw_scroll_bar(Image& image, const Box& box, int content_height) {
        constexpr int kSide = 16;
        const int x = box.x + box.width;
        const int track = box.height - 2 * kSide;
        image.fill(x, box.y + kSide, kSide, track, Rgba::of(0x23201B));
        const auto length = static_cast<int>(i64{track} * box.height / std::max(content_height, 1));
        const Box grip{x, box.y + kSide, kSide, std::max(length, 8)};
        draw_rectangle(image, grip, Rgba::of(0x4D4233), true);
        draw_rectangle(image, grip, Rgba::of(0x766654), false);
        const SpriteId arrows = library_.named<Sprite>("scrollbar");
        const auto up = sprite_image(library_, arrows, 0);
        const auto down = sprite_image(library_, arrows, 1);
        if (!up || !down) return;
        image.draw(*up, x, box.y);
        image.draw(*down, x, box.y + box.height - kSide);
    }

    void draw_leaf(Image& image, ComponentId id, const Component& component, const Box& box) {
        const ComponentScripts scripts(id, component, library_, state_);
        const Component::Look& look = scripts.is_active() ? component.active_look : component.look;
        const Rgba colour = Rgba::of(look.rgb, 255 - component.transparency);
        switch (component.type) {
            case ComponentType::rectangle: return draw_rectangle(image, box, colour, component.filled);
            case ComponentType::sprite: return draw_sprite(image, component, look, box);
            case ComponentType::model: return draw_model(image, id, component, look, box);
            case ComponentType::inventory:
            case ComponentType::inventory_text: return draw_inventory(image, id, component, box);
            case ComponentType::line:
                return image.line(box.x, box.y + (component.line_rises ? box.height : 0), box.x + box.width,
                                  box.y + (component.line_rises ? 0 : box.height), component.line_width, colour);
            case ComponentType::text: {
                const std::string& text = look.text.empty() ? component.look.text : look.text;
                return draw_text(image, component, component.if3 ? text : scripts.fill_in(text), look.rgb, box);
            }
            case ComponentType::circle:
                return library_.gaps().add(
                    {GapType::misfit, fmt::format("interface {}", id.value >> 16), "circles are not drawn"});
            default: return;  // A tooltip shows only under the pointer.
        }
    }

    void draw_text(Image& image, const Component& component, std::string_view text, int rgb, const Box& box) const {
        if (const auto font = Lettering::load(library_, component.font)) {
            font->draw_in_box(image, text, {box.x, box.y}, {box.width, box.height},
                              {rgb, component.text_shadow, component.text_alignment, component.line_height});
        }
    }

    /// Of a look or of a slot.
    template <class Holder>
    std::optional<Image> picture_of(const Holder& holder) const {
        if (holder.sprite_name.empty()) return sprite_image(library_, holder.sprite);
        const SpriteFrame shown = sprite_frame_named(library_.source(), holder.sprite_name);
        if (!shown.sprite) library_.named<Sprite>(holder.sprite_name);  // This notes the gap.
        return sprite_image(library_, shown.sprite, shown.frame);
    }

    void draw_sprite(Image& image, const Component& component, const Component::Look& look, const Box& box) const {
        auto sprite = picture_of(look);
        if (!sprite) return;
        if (!component.if3) return image.draw(*sprite, box.x, box.y);
        if (component.outline >= 1) add_outline(*sprite, 1);
        if (component.outline >= 2) add_outline(*sprite, 0xFFFFFF);
        if (component.shadow_rgb != 0) add_shadow(*sprite, component.shadow_rgb);
        draw_fitted(image, *sprite, box, component);
    }

    void draw_model(Image& image, ComponentId id, const Component& component, const Component::Look& look,
                    const Box& box) const {
        const auto figure = model_figure(library_, look.model);
        if (!figure) return;
        const auto clip = Clip::load(library_, look.seq, figure->mesh, fmt::format("interface {}", id.value >> 16));
        draw_mesh(image, clip ? figure->posed(*clip, 0) : figure->mesh,
                  {{box.x + box.width / 2, box.y + box.height / 2},
                   component.model_rotation,
                   component.model_zoom,
                   component.model_offset,
                   0,
                   component.orthographic},
                  materials_);
    }

    /// Its size counts slots.
    void draw_inventory(Image& image, ComponentId id, const Component& component, const Box& box) const {
        const auto found = state_.inventories.find(id.value);
        const auto stacks =
            found != state_.inventories.end() ? std::span(found->second) : std::span<const GameState::Stack>();
        const bool is_text = component.type == ComponentType::inventory_text;
        const Point step = is_text ? Point(115, 12) : Point(kSlotSize, kSlotSize);
        const size_t slots =
            std::min(static_cast<size_t>(std::max(box.width, 0)) * static_cast<size_t>(std::max(box.height, 0)),
                     std::max(stacks.size(), component.slots.size()));
        for (size_t i = 0; i < slots; ++i) {
            const Component::Slot slot =
                i < component.slots.size() ? component.slots[i].value_or(Component::Slot()) : Component::Slot();
            const int x = box.x + static_cast<int>(i) % box.width * (step.x + component.slot_gap[0]) + slot.x;
            const int y = box.y + static_cast<int>(i) / box.width * (step.y + component.slot_gap[1]) + slot.y;
            const GameState::Stack stack = i < stacks.size() ? stacks[i] : GameState::Stack();
            const Item* item = library_.find(stack.item);
            if (item != nullptr && is_text) {
                const std::string count = item->stackable || stack.count != 1 ? fmt::format(" x{}", stack.count) : "";
                draw_text(image, component, fmt::format("<col=ff9040>{}</col>{}", item->name, count),
                          component.look.rgb, {x, y - step.y, box.width, step.y});
            } else if (const auto picture =
                           item != nullptr ? draw_icon(materials_, stack.item, stack.count) : picture_of(slot)) {
                image.draw(*picture, x, y);
            }
        }
    }

    const Materials& materials_;
    const Library& library_;
    const GameState& state_;
    std::map<i32, std::vector<InterfacePart>> children_;
};

}  // namespace

Image draw_interface(const Materials& materials, i32 id, Point size, const GameState& state) {
    Image image(size.x, size.y);
    InterfacePainter(materials, id, state).draw_children(image, -1, {0, 0, size.x, size.y}, 0);
    return image;
}

}  // namespace rc
