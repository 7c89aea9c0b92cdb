#include "view/render/renderer.hpp"

#include <algorithm>

#include "formats/assets/texture.hpp"
#include "view/render/gl_api.hpp"
#include "view/render/shaders.hpp"

namespace rc::view {
namespace {

constexpr int kTextureSide = 128;
enum TextureUnit { kPaletteUnit, kTexturesUnit, kScrollsUnit };

GlObject scene_program(bool is_sunken) {
    const std::string defines = fmt::format(
        "{}#define PLACE_STEPS {:.1f}\n#define TEXTURE_STEPS {:.1f}\n#define BIAS_SHARE {:.12f}\n",
        is_sunken ? "#define SUNKEN\n" : "", BatchVertex::kSteps, BatchVertex::kTextureSteps, BatchVertex::kBiasShare);
    return link_program(defines + std::string(kVertexShader), defines + std::string(kFragmentShader));
}

void bind_unfiltered(GLenum target, const GlObject& texture) {
    glBindTexture(target, texture.name());
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

template <class T>
void upload(GLenum target, const GlObject& buffer, const std::vector<T>& data, GLenum usage) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data(), usage);
}

/// Holes are black, so that averaged texels can be divided by their alpha.
Image layer_of(const Image* image) {
    Image layer(kTextureSide, kTextureSide);
    for (int y = 0; y < kTextureSide && image != nullptr; ++y) {
        for (int x = 0; x < kTextureSide; ++x) {
            const Rgba texel = image->at(x * image->width() / kTextureSide, y * image->height() / kTextureSide);
            if (texel.a != 0) layer.at(x, y) = Rgba::of(texel.rgb());
        }
    }
    return layer;
}

/// In repeats a client frame.
glm::vec2 scroll_of(const Texture* texture) {
    constexpr std::array<glm::vec2, 5> kDirections = {{{0, 0}, {0, -1}, {-1, 0}, {0, 1}, {1, 0}}};
    if (texture == nullptr || static_cast<size_t>(texture->direction) >= kDirections.size()) return {};
    return kDirections[static_cast<size_t>(texture->direction)] * static_cast<float>(texture->speed) /
           float{kTextureSide};
}

glm::vec3 channels_of(int rgb) {
    const Rgba colour = Rgba::of(rgb);
    return glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
}

}  // namespace

Renderer::Buffers::Buffers() {
    glBindVertexArray(layout.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.name());
    GLuint location = 0;
    const auto attribute = [&](int count, GLenum type, size_t offset) {
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
        glVertexAttribPointer(location++, count, type, GL_FALSE, sizeof(BatchVertex), reinterpret_cast<void*>(offset));
    };
    attribute(4, GL_SHORT, offsetof(BatchVertex, at));
    attribute(2, GL_UNSIGNED_SHORT, offsetof(BatchVertex, colour));
    attribute(2, GL_SHORT, offsetof(BatchVertex, uv));
    attribute(4, GL_BYTE, offsetof(BatchVertex, footprint));
    attribute(2, GL_UNSIGNED_BYTE, offsetof(BatchVertex, alpha));
}

Renderer::Renderer(const Materials& materials) : plain_(scene_program(false)), sunken_(scene_program(true)) {
    std::vector<Rgba> colours(0x10000);
    for (size_t i = 0; i < colours.size(); ++i) colours[i] = Rgba::of(materials.palette().rgb(static_cast<u16>(i)));
    bind_unfiltered(GL_TEXTURE_2D, palette_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 128, 512, 0, GL_RGBA, GL_UNSIGNED_BYTE, colours.data());
    load_textures(materials);
}

void Renderer::load_textures(const Materials& materials) {
    const Library& library = materials.library();
    const std::vector<i32> ids = library.source().ids(Kind::texture);
    // A texture's layer is its id. One more layer stays empty, for the ids beyond.
    const i64 layers = ids.empty() ? 1 : i64{ids.back()} + 2;
    GLint most = 0;
    glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &most);
    if (layers > most) fail("the pack has texture {}, but {} holds only {}", ids.back(), driver_name(), most - 1);
    bind_unfiltered(GL_TEXTURE_2D_ARRAY, textures_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, kTextureSide, kTextureSide, static_cast<GLsizei>(layers), 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, nullptr);
    std::vector<glm::vec2> scrolls(1);
    for (i32 id = 0; id < layers; ++id) {
        const TextureId known = std::ranges::binary_search(ids, id) ? TextureId(id) : TextureId();
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, id, kTextureSide, kTextureSide, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        layer_of(materials.texture(known)).pixels().data());
        scrolls.push_back(scroll_of(library.find(known)));
    }
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    bind_unfiltered(GL_TEXTURE_2D, scrolls_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, static_cast<GLsizei>(scrolls.size()), 1, 0, GL_RG, GL_FLOAT,
                 scrolls.data());
}

const Renderer::Buffers& Renderer::buffers_for(const DrawList::Selection& selection) {
    const Batch& batch = selection.square->batch;
    Buffers& buffers = squares_[selection.square->id];
    glBindVertexArray(buffers.layout.name());
    if (buffers.square.lock() != selection.square) {
        upload(GL_ARRAY_BUFFER, buffers.vertices, batch.vertices, GL_STATIC_DRAW);
        buffers.square = selection.square;
        buffers.parts = {};
        buffers.counts = {};
    }
    for (size_t pass = 0; pass < kPasses; ++pass) {
        const std::vector<u32>& parts = pass == kTranslucent ? selection.translucent : selection.parts;
        if (parts == buffers.parts[pass]) continue;
        gathered_.clear();
        for (const u32 part : parts) {
            const Part::Range range = batch.parts[part].ranges[pass];
            const u32* first = batch.indices[pass].data() + range.first;
            gathered_.insert(gathered_.end(), first, first + range.count);
        }
        upload(GL_ELEMENT_ARRAY_BUFFER, buffers.indices[pass], gathered_, GL_DYNAMIC_DRAW);
        buffers.parts[pass] = parts;
        buffers.counts[pass] = gathered_.size();
    }
    return buffers;
}

void Renderer::use(const GlObject& program, const CameraShot& shot) const {
    const Camera& camera = shot.camera;
    const auto uniform = [&](const char* name) { return glGetUniformLocation(program.name(), name); };
    const auto to_clip = [&](Vec axis, double centre, int pixels) {
        return glm::vec3((axis * camera.focal_length + camera.forward() * centre) * 2.0 / static_cast<double>(pixels) -
                         camera.forward());
    };
    const std::array lens = {to_clip(camera.right(), camera.centre.x, camera.width),
                             -to_clip(camera.down(), camera.centre.y, camera.height), glm::vec3(camera.forward())};
    const glm::vec2 middle = shot.middle - Vec2(camera.eye);
    const glm::vec3 background = channels_of(shot.background_rgb);
    glUseProgram(program.name());
    glUniformMatrix3fv(uniform("u_lens"), 1, GL_TRUE, &lens[0].x);
    glUniform1f(uniform("u_near"), static_cast<float>(camera.near));
    // Every scroll repeats after a texture's side in frames, and a float would soon be too coarse.
    glUniform1f(uniform("u_frames"), static_cast<float>(std::fmod(shot.frames, kTextureSide)));
    glUniform4f(uniform("u_reach"), middle.x, middle.y, static_cast<float>(shot.reach),
                static_cast<float>(1 / std::max(shot.haze, 1e-3)));
    glUniform3fv(uniform("u_background"), 1, &background.x);
    glUniform1i(uniform("u_palette"), kPaletteUnit);
    glUniform1i(uniform("u_textures"), kTexturesUnit);
    glUniform1i(uniform("u_scrolls"), kScrollsUnit);
    glActiveTexture(GL_TEXTURE0 + kScrollsUnit);
    glBindTexture(GL_TEXTURE_2D, scrolls_.name());
    glActiveTexture(GL_TEXTURE0 + kTexturesUnit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, textures_.name());
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                    shot.smooths_textures ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST);
    glActiveTexture(GL_TEXTURE0 + kPaletteUnit);
    glBindTexture(GL_TEXTURE_2D, palette_.name());
}

/// A model's faces are tested against the scene, but not against each other. Only then do they get their depth.
size_t Renderer::draw_sorted(const Batch& batch) const {
    const GLint least_opacity = glGetUniformLocation(sunken_.name(), "u_least_opacity");
    size_t calls = 0;
    for (const Part& part : batch.parts) {
        const Part::Range range = part.ranges[kSorted];
        if (range.count == 0) continue;
        for (const bool paints : {true, false}) {
            glDepthMask(!paints);
            glColorMask(paints, paints, paints, paints);
            glUniform1f(least_opacity, paints ? 0 : 1);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
            const auto* first = reinterpret_cast<void*>(range.first * sizeof(u32));
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(range.count), GL_UNSIGNED_INT, first);
            ++calls;
        }
    }
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glUniform1f(least_opacity, 0);
    return calls;
}

Renderer::Counts Renderer::draw(const DrawList& list, const CameraShot& shot) {
    std::erase_if(squares_, [](const auto& entry) { return entry.second.square.expired(); });
    std::vector<std::pair<const Batch*, const Buffers*>> batches;
    for (const DrawList::Selection& selection : list.squares)
        batches.emplace_back(&selection.square->batch, &buffers_for(selection));
    glBindVertexArray(moving_.layout.name());
    upload(GL_ARRAY_BUFFER, moving_.vertices, list.moving.vertices, GL_STREAM_DRAW);
    for (size_t pass = 0; pass < kPasses; ++pass) {
        upload(GL_ELEMENT_ARRAY_BUFFER, moving_.indices[pass], list.moving.indices[pass], GL_STREAM_DRAW);
        moving_.counts[pass] = list.moving.indices[pass].size();
    }
    batches.emplace_back(&list.moving, &moving_);

    const glm::vec3 background = channels_of(shot.background_rgb);
    glViewport(0, 0, shot.camera.width, shot.camera.height);
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    shot.culls_back_faces ? glEnable(GL_CULL_FACE) : glDisable(GL_CULL_FACE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

    Counts counts{list.squares.size()};
    for (size_t pass = 0; pass < kPasses; ++pass) {
        const GlObject& program = pass == kOpaque ? plain_ : sunken_;
        use(program, shot);
        pass >= kSorted ? glEnable(GL_BLEND) : glDisable(GL_BLEND);
        glDepthMask(pass != kTranslucent);
        const GLint origin = glGetUniformLocation(program.name(), "u_origin");
        for (const auto& [batch, buffers] : batches) {
            if (buffers->counts[pass] == 0) continue;
            const glm::vec3 from_eye = batch->corner() - shot.camera.eye;
            glUniform3fv(origin, 1, &from_eye.x);
            glBindVertexArray(buffers->layout.name());
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices[pass].name());
            if (pass != kSorted)
                glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(buffers->counts[pass]), GL_UNSIGNED_INT, nullptr);
            (buffers == &moving_ ? counts.moving_calls : counts.static_calls) +=
                pass == kSorted ? draw_sorted(*batch) : 1;
            (buffers == &moving_ ? counts.moving_triangles : counts.static_triangles) += buffers->counts[pass] / 3;
        }
    }
    glDepthMask(GL_TRUE);
    glBindVertexArray(0);
    return counts;
}

}  // namespace rc::view
