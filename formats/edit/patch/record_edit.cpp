#include "formats/edit/patch/record_edit.hpp"

#include <algorithm>

#include "formats/assets/jag_view.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/texture.hpp"
#include "formats/edit/scripts/listing.hpp"
#include "formats/interchange/decode_picture.hpp"
#include "formats/interchange/import/model_import.hpp"
#include "formats/interchange/import/sprite_import.hpp"
#include "formats/scene/pictures.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

Image picture_in(const Path& file) {
    const Bytes bytes = read_file(file);
    return within(file.string(), [&] { return decode_picture(bytes); });
}

Bytes import_model(const RecordEdit& edit, std::optional<ByteSpan> earlier, Build build, const Notes& notes) {
    const Path& file = edit.files.begin()->second;
    const Bytes bytes = read_file(file);
    return within(file.string(), [&] {
        const Triangles triangles =
            (lower_case(file.extension().string()) == ".obj" ? read_obj : read_gltf)(bytes, files_beside(file));
        std::optional<Model> guide;
        if (triangles.origin && !edit.like) {
            guide = triangles.origin->model;
        } else if (earlier) {
            guide = decode<Model>(*earlier, build);
        }
        return encode(model_from(triangles, {build, edit.units_per_tile, guide ? &*guide : nullptr, notes}), build);
    });
}

/// Frames that have no file stay as they are.
Bytes import_sprite(const RecordEdit& edit, std::optional<ByteSpan> earlier, Build build, const Notes& notes) {
    const Sprite stored = earlier ? decode<Sprite>(*earlier, build) : Sprite();
    std::vector<Image> frames;
    bool differs = false;
    while (frames.size() < stored.frames.size() || frames.size() <= edit.files.rbegin()->first) {
        const auto file = edit.files.find(frames.size());
        const bool is_stored = frames.size() < stored.frames.size();
        if (file == edit.files.end() && !is_stored)
            fail("{}: the sprite has no frame {} before it", edit.files.rbegin()->second.string(), frames.size());
        const Image old_frame =
            is_stored ? within(edit.place, [&] { return canvas_image(stored, frames.size()); }) : Image();
        frames.push_back(file != edit.files.end() ? picture_in(file->second) : old_frame);
        differs = differs || frames.back() != old_frame;
    }
    return differs ? within(edit.files.begin()->second.string(),
                            [&] { return encode(sprite_from(frames, build, notes), build); })
                   : copy_of(*earlier);
}

/// A texture keeps its sprite, unless another texture shows that too.
SpriteId sprite_for_texture(const RecordEdit& edit, const Texture& texture, const Source& source) {
    if (source.build_of(Kind::texture).era() != Era::old_school)
        return SpriteId(jag::kFirstTextureSprite + edit.id % jag::kSpritesPerArchive);
    const Library library(source);
    const auto shares_it = [&](i32 id) {
        const Texture* other = id != edit.id ? library.find(TextureId(id)) : nullptr;
        return other != nullptr && std::ranges::count(other->sprites, texture.sprites.front()) > 0;
    };
    if (!texture.sprites.empty() && texture.sprites.front() &&
        std::ranges::none_of(source.ids(Kind::texture), shares_it))
        return texture.sprites.front();
    const std::vector<i32> sprites = source.ids(Kind::sprite);
    return SpriteId(sprites.empty() ? 0 : sprites.back() + 1);
}

Bytes import_texture(const RecordEdit& edit, std::optional<ByteSpan> earlier, PatchedSource& source,
                     const Notes& notes) {
    const Path& file = edit.files.begin()->second;
    const Build build = source.build_of(Kind::texture);
    const Texture stored = earlier ? decode<Texture>(*earlier, build) : Texture();
    const Image picture = picture_in(file);
    if (source.base().lists(Kind::texture, edit.id) && !edit.like &&
        texture_image(Library(source), Palette(), TextureId(edit.id)) == picture)
        return copy_of(*earlier);
    return within(file.string(), [&] {
        const Sprite sprite = texture_sprite_from(picture, build, notes);
        Texture texture = texture_showing(sprite_for_texture(edit, stored, source), sprite);
        std::tie(texture.direction, texture.speed) = std::pair(stored.direction, stored.speed);
        if (source.records().contains({Kind::sprite, texture.sprites.front().value}))
            fail("its sprite, {}, is edited too", texture.sprites.front().value);
        source.put(Kind::sprite, texture.sprites.front().value, encode(sprite, build));
        return encode(texture, build);
    });
}

}  // namespace

std::string RecordEdit::place_of(const std::string& field) const {
    const std::string* own = values.place_of(field);
    return own != nullptr ? *own : files.empty() ? place : files.begin()->second.string();
}

Bytes import_record(const RecordEdit& edit, std::optional<ByteSpan> earlier, PatchedSource& source,
                    const Notes& notes) {
    const Path& file = edit.files.begin()->second;
    const Build build = source.build_of(edit.kind);
    const Notes about_file = [&](const std::string& text) {
        if (notes) notes(fmt::format("{}: {}", file.string(), text));
    };
    if (edit.kind == Kind::model) return import_model(edit, earlier, build, about_file);
    if (edit.kind == Kind::sprite) return import_sprite(edit, earlier, build, about_file);
    if (edit.kind == Kind::texture) return import_texture(edit, earlier, source, about_file);
    const std::string text = read_text_file(file);
    return within(file.string(), [&] { return encode(cs2::Assembler(source).assemble(text), build); });
}

}  // namespace rc
