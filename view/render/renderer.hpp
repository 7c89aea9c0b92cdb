#pragma once

#include "view/render/gl.hpp"
#include "view/stage/draw_list.hpp"

namespace rc::view {

/// Draws on the current framebuffer. A square takes one draw call for each pass that it has faces in.
class Renderer {
public:
    struct Counts {
        size_t squares = 0;
        size_t static_calls = 0;
        size_t moving_calls = 0;
        size_t static_triangles = 0;
        size_t moving_triangles = 0;
    };

    explicit Renderer(const Materials& materials);

    Counts draw(const DrawList& list, const CameraShot& shot);

private:
    struct Buffers {
        Buffers();

        GlObject layout{GlObject::Type::vertex_array};
        GlObject vertices{GlObject::Type::buffer};
        /// OpenGL ES has no multi-draw, so the indices of the parts that show are gathered whenever they change.
        std::array<GlObject, kPasses> indices{GlObject(GlObject::Type::buffer), GlObject(GlObject::Type::buffer),
                                              GlObject(GlObject::Type::buffer), GlObject(GlObject::Type::buffer)};
        std::array<std::vector<u32>, kPasses> parts;
        std::array<size_t, kPasses> counts{};
        std::weak_ptr<const StagedSquare> square;
    };

    void load_textures(const Materials& materials);
    const Buffers& buffers_for(const DrawList::Selection& selection);
    void use(const GlObject& program, const CameraShot& shot) const;
    size_t draw_sorted(const Batch& batch) const;

    GlObject plain_;
    GlObject sunken_;
    GlObject palette_{GlObject::Type::texture};
    GlObject textures_{GlObject::Type::texture};
    GlObject scrolls_{GlObject::Type::texture};
    std::map<SquareId, Buffers> squares_;
    Buffers moving_;
    std::vector<u32> gathered_;
};

}  // namespace rc::view
