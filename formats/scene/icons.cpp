#include "formats/scene/icons.hpp"

#include "formats/scene/draw_mesh.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/lettering.hpp"

namespace rc {
namespace {

/// Fills the empty pixels that have a drawn one at one of these offsets.
void spread(Image& image, std::initializer_list<Point> offsets, int rgb) {
    const Image before = image;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            for (const Point offset : offsets) {
                if (before.at(x, y).a == 0 && before.contains(x + offset.x, y + offset.y) &&
                    before.at(x + offset.x, y + offset.y).a != 0)
                    image.at(x, y) = Rgba::of(rgb);
            }
        }
    }
}

bool draw_item(Image& image, const Materials& materials, const Item& looks, double zoom) {
    const auto figure = item_figure(materials.library(), looks);
    if (!figure) return false;
    draw_mesh(image, figure->mesh,
              {{16, 16},
               looks.icon_rotation,
               static_cast<i32>(looks.icon_zoom * zoom),
               looks.icon_offset,
               figure->mesh.height() / 2},
              materials);
    return true;
}

/// Lays the item that a note, a bought item or a placeholder stands for on the image.
bool draw_linked(Image& image, const Materials& materials, ItemId id, i32 count, double zoom, int outline) {
    const auto looks = item_looks(materials.library(), id, count);
    Image linked(kIconWidth, kIconHeight);
    if (!looks || !draw_item(linked, materials, *looks, zoom)) return false;
    if (outline > 0) add_outline(linked, 1);
    image.draw(linked, 0, 0);
    return true;
}

void draw_count(Image& image, const Library& library, i32 count) {
    const auto font = Lettering::load(library, FontId(library.named<Sprite>("p11_full").value));
    if (!font) return;
    if (count < 100'000) return font->draw(image, std::to_string(count), 0, 9, {0xFFFF00, true});
    if (count < 10'000'000) return font->draw(image, fmt::format("{}K", count / 1000), 0, 9, {0xFFFFFF, true});
    font->draw(image, fmt::format("{}M", count / 1'000'000), 0, 9, {0x00FF80, true});
}

}  // namespace

void add_outline(Image& image, int rgb) {
    spread(image, {{-1, 0}, {1, 0}, {0, -1}, {0, 1}}, rgb);
}

void add_shadow(Image& image, int rgb) {
    spread(image, {{-1, -1}}, rgb);
}

std::optional<Image> draw_icon(const Materials& materials, ItemId id, i32 count, const IconStyle& style) {
    const auto looks = item_looks(materials.library(), id, count);
    if (!looks) return std::nullopt;
    Image image(kIconWidth, kIconHeight);
    if (looks->placeholder_template && !draw_linked(image, materials, looks->placeholder_link, count, 1, 0))
        return std::nullopt;
    if (!draw_item(image, materials, *looks, style.outline == 2 ? 1.04 : 1)) return std::nullopt;
    if (looks->bought_template && !draw_linked(image, materials, looks->bought_link, count, 1, style.outline))
        return std::nullopt;
    if (style.outline >= 1) add_outline(image, 1);
    if (style.outline >= 2) add_outline(image, 0xFFFFFF);
    if (style.shadow_rgb != 0) add_shadow(image, style.shadow_rgb);
    if (looks->note_template && !draw_linked(image, materials, looks->note_link, 10, 1.5, 1)) return std::nullopt;
    if (style.shows_count && (looks->stackable || count != 1)) draw_count(image, materials.library(), count);
    return image;
}

}  // namespace rc
