#include "view/render/gl.hpp"

#include <algorithm>
#include <array>

#include "libs/base/error.hpp"
#include "view/render/gl_api.hpp"

namespace rc::view {
namespace {

std::string_view gl_text(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

void attach_shader(GLuint program, GLenum stage, const std::string& body) {
    const std::string source =
        fmt::format("{}\nprecision highp float;\nprecision highp int;\n{}", shader_version(), body);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint is_compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    // In a browser, nothing can be asked of it after this.
    glDeleteShader(shader);
    if (is_compiled != 0) return;
    fail("{} cannot compile a shader: {}", driver_name(), log.data());
}

}  // namespace

GlObject::GlObject(Type type) : type_(type) {
    switch (type) {
        case Type::buffer: glGenBuffers(1, &name_); break;
        case Type::vertex_array: glGenVertexArrays(1, &name_); break;
        case Type::texture: glGenTextures(1, &name_); break;
        case Type::framebuffer: glGenFramebuffers(1, &name_); break;
        case Type::renderbuffer: glGenRenderbuffers(1, &name_); break;
        case Type::program: name_ = glCreateProgram(); break;
    }
}

GlObject::~GlObject() {
    switch (type_) {
        case Type::buffer: glDeleteBuffers(1, &name_); break;
        case Type::vertex_array: glDeleteVertexArrays(1, &name_); break;
        case Type::texture: glDeleteTextures(1, &name_); break;
        case Type::framebuffer: glDeleteFramebuffers(1, &name_); break;
        case Type::renderbuffer: glDeleteRenderbuffers(1, &name_); break;
        case Type::program: glDeleteProgram(name_); break;
    }
}

void check_driver() {
    if (!is_gl_new_enough()) fail("the viewer needs OpenGL 3.3, but has {}; {}", driver_name(), kDriverAdvice);
}

std::string driver_name() {
    return fmt::format("{}, {}", gl_text(GL_RENDERER), gl_text(GL_VERSION));
}

std::string_view shader_version() {
    return is_desktop_gl() ? "#version 330 core" : "#version 300 es";
}

GlObject link_program(const std::string& vertex_source, const std::string& fragment_source) {
    GlObject program(GlObject::Type::program);
    attach_shader(program.name(), GL_VERTEX_SHADER, vertex_source);
    attach_shader(program.name(), GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program.name());
    GLint is_linked = 0;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &is_linked);
    if (is_linked == 0) fail("{} cannot link the shaders; {}", driver_name(), kDriverAdvice);
    return program;
}

void finish_drawing() {
    glFinish();
}

Canvas::Canvas(int width, int height) : width_(width), height_(height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const auto attach = [&](const GlObject& buffer, GLenum format, GLenum place) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, buffer.name());
    };
    attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail("{} cannot draw a picture of {} by {} pixels", driver_name(), width, height);
}

Image Canvas::read() const {
    Image image(width_, height_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, &image.at(0, 0));
    for (int y = 0; y < height_ / 2; ++y)
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + width_, &image.at(0, height_ - 1 - y));
    for (Rgba& pixel : std::span(&image.at(0, 0), image.pixels().size())) pixel.a = 255;
    return image;
}

}  // namespace rc::view
