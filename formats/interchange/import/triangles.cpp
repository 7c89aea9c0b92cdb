#include "formats/interchange/import/triangles.hpp"

#include <algorithm>
#include <charconv>

#include "libs/text/strings.hpp"

namespace rc {

void NameTags::read(std::string_view name) {
    const std::string text = lower_case(name);
    const auto find = [&](std::string_view word, i32 most, std::optional<i32>& tag) {
        for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
            // Blender calls a copy "Texture.001", which is no tag.
            const size_t digits = at + word.size() + 1;
            if (digits >= text.size() || (text[digits - 1] != ' ' && text[digits - 1] != '_') ||
                (at > 0 && text[at - 1] >= 'a' && text[at - 1] <= 'z'))
                continue;
            u64 number = 0;
            if (std::from_chars(&text[digits], text.data() + text.size(), number).ec != std::errc()) continue;
            if (std::cmp_greater(number, most)) fail("\"{:.60}\": a {} is at most {}", name, word, most);
            tag = static_cast<i32>(number);
        }
    };
    find("texture", INT16_MAX, texture);
    find("priority", 11, priority);
    find("label", UINT8_MAX, label);
    find("bone", UINT8_MAX, bone);
}

void Triangle::finish(const NameTags& tags, const Image* picture) {
    texture = TextureId(tags.texture.value_or(-1));
    priority = tags.priority;
    std::array<double, 2> middle{};
    for (Corner& corner : corners) {
        if (!corner.label) corner.label = tags.label;
        for (size_t axis = 0; axis < 2; ++axis) middle[axis] += corner.texture_point[axis] / 3;
    }
    if (!std::isfinite(middle[0] + middle[1])) fail("a texture coordinate is no number");
    if (picture == nullptr) return;
    const auto pixel = [](double at, int size) {
        return std::min(static_cast<int>((at - std::floor(at)) * size), size - 1);
    };
    const Rgba tint = picture->at(pixel(middle[0], picture->width()), pixel(middle[1], picture->height()));
    for (Corner& corner : corners) {
        for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b})
            corner.colour.*channel = static_cast<u8>(corner.colour.*channel * (tint.*channel) / 255);
    }
}

Triangle& Triangles::add() {
    if (all.size() >= kMost) fail("it has over {} triangles, and a model holds {}", kMost, UINT16_MAX);
    return all.emplace_back();
}

FileBeside files_beside(const Path& file) {
    return [folder = file.parent_path()](std::string name) {
        std::ranges::replace(name, '\\', '/');
        Path relative = Path(name).lexically_normal();
        // Programs write the whole path that a picture had on the artist's machine.
        if (relative.empty() || relative.is_absolute() || *relative.begin() == ".." ||
            name.find(':') != std::string::npos)
            relative = relative.filename();
        return read_file(folder / relative);
    };
}

}  // namespace rc
