#include "view/panels/plain_icons.hpp"

#include <algorithm>

#include "formats/cache/name_hash.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"

namespace rc::view {
namespace {

/// Convex polygons on a grid of 16 by 16, with spaces between them. A corner is two hexadecimal digits, x and y, and
/// they go clockwise. One that starts with * is a trim, in a lighter colour.
using Drawing = std::string_view;

constexpr Drawing kSword = "f0f36c39c0 *27389e8e *4b5c2f0d";
constexpr Drawing kBow = "4070c5a5 a5c5caaa aaca7f4f *40505f4f";
constexpr Drawing kStaff = "a4b52f1e *c0f3c693";
constexpr Drawing kArrow = "b3c43d2c *f0d692 *1a4b5e2f0d";
constexpr Drawing kSpark = "*80b88f58 *0885f88b 86a88a68";
constexpr Drawing kFlask = "62a2a666 66a6dbcf4f3b *50b0b252";
constexpr Drawing kFish = "085494c89c5c *b8f4fc";
constexpr Drawing kRune = "51b1f6dc8f3c16 *84b88c58";
constexpr Drawing kCoins = "2a8a9c8e2e1c *77d7e9db7b69 3393a5973725";
constexpr Drawing kSack = "65a5eadf3f2a *51b1a565";

Drawing drawing_of(Slot slot) {
    switch (slot) {
        case Slot::head: return "61a1d5d83835 38686e3d a8d8ddae *76969c7c";
        case Slot::cape: return "52b2ef2f *50b0b252";
        case Slot::neck: return "21418a7a c1e19a8a *88bc8f5c";
        case Slot::body: return "42c2ce4e *42472906 *c2f6d9c7";
        case Slot::shield: return "21e1e88f28 *73939b7b";
        case Slot::legs: return "42827f3f 82c2df9f *40c0c242";
        case Slot::hands: return "52a2c4bb5b 155759 *4bcbcf4f";
        case Slot::feet: return "43939e4e 99ecee9e *31a1a333";
        case Slot::ring: return "55756c4d39 95b5d9cdac 4d6cacccaf6f *81b48754";
        case Slot::ammo: return kArrow;
        default: return kSack;
    }
}

Drawing drawing_of(const Content& content, const ItemStats& item, std::string_view name) {
    if (item.slot == Slot::weapon) {
        const auto& options = item.type ? content.weapon_types[static_cast<size_t>(item.type.value)].options
                                        : std::vector<CombatOption>();
        const auto has = [&](Style style) { return std::ranges::count(options, style, &CombatOption::style) > 0; };
        return has(Style::magic) || item.attack[Style::magic] > 0 ? kStaff : has(Style::ranged) ? kBow : kSword;
    }
    if (item.consumable) return name.ends_with(')') ? kFlask : kFish;
    return item.slot != Slot::none   ? drawing_of(item.slot)
           : name.ends_with(" rune") ? kRune
           : name == "Coins"         ? kCoins
                                     : kSack;
}

void paint(ImDrawList& list, Drawing drawing, ImVec2 corner, float side, ImU32 colour, ImU32 trim) {
    for (std::string_view polygon : split(drawing, ' ')) {
        const bool is_trim = polygon.starts_with('*');
        const auto digit = [](char c) { return static_cast<float>(c >= 'a' ? c - 'a' + 10 : c - '0'); };
        for (polygon.remove_prefix(is_trim ? 1 : 0); polygon.size() >= 2; polygon.remove_prefix(2))
            list.PathLineTo(corner + ImVec2(digit(polygon[0]), digit(polygon[1])) * (side / 15));
        list.PathFillConvex(is_trim ? trim : colour);
    }
}

/// "SR" for "Super restore", and "Sha" for "Shark".
std::string initials_of(std::string_view name) {
    constexpr size_t kMost = 3;
    std::string letters;
    for (const std::string_view word : split(name, ' ')) {
        if (word != "of" && !word.empty() && std::isalpha(static_cast<u8>(word[0])) != 0)
            letters += static_cast<char>(std::toupper(word[0]));
    }
    return printable(letters.size() > 1 ? letters.substr(0, kMost) : name.substr(0, kMost));
}

}  // namespace

void draw_plain_item(ImDrawList& list, ImVec2 corner, ImVec2 size, const Content& content, ItemStack stack,
                     std::string_view name) {
    const ItemStats* item = content.find(stack.item);
    const Drawing drawing = item != nullptr ? drawing_of(content, *item, name) : kSack;
    // All doses of a potion have one colour.
    const std::string_view stem = trim(name.substr(0, name.find('(')));
    const float hue = static_cast<float>(static_cast<u32>(name_hash(stem)) % 359) / 359;
    const float side = size.y * 0.76F;
    paint(list, drawing, corner + ImVec2(em(0.15F), size.y * 0.12F), side, ImColor::HSV(hue, 0.6F, 0.95F),
          ImColor::HSV(hue, 0.2F, 1));

    const auto write = [&](float share, const std::string& words, ImU32 colour) {
        list.AddText(nullptr, em(0.8F), corner + ImVec2(side + em(0.25F), size.y * share), colour, words.c_str());
    };
    write(0.1F, initials_of(stem), IM_COL32_WHITE);
    const i32 count = stack.count;
    if (drawing == kFlask && count == 1) write(0.52F, std::string(name.substr(stem.size())), kAccentColour);
    if (count > 1)
        write(0.52F,
              count < 1000        ? std::to_string(count)
              : count < 1'000'000 ? fmt::format("{}k", count / 1000)
                                  : fmt::format("{}M", count / 1'000'000),
              kAccentColour);
}

void draw_plain_prayer(ImDrawList& list, ImVec2 middle, float radius, int icon) {
    // Protection from melee, missiles and magic.
    constexpr std::array kDrawings = {kSword, kArrow, kSpark};
    constexpr std::array<ImU32, 3> kColours = {IM_COL32(170, 40, 30, 255), IM_COL32(30, 120, 40, 255),
                                               IM_COL32(40, 70, 190, 255)};
    const auto index = static_cast<size_t>(icon);
    list.AddCircleFilled(middle, radius, index < kColours.size() ? kColours[index] : IM_COL32(120, 100, 40, 255));
    list.AddCircle(middle, radius, kAccentColour, 0, radius / 8);
    paint(list, index < kDrawings.size() ? kDrawings[index] : kRune, middle - ImVec2(radius, radius) * 0.66F,
          radius * 1.32F, IM_COL32_WHITE, IM_COL32(255, 236, 180, 255));
}

}  // namespace rc::view
