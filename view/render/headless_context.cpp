#include <array>

#include <dlfcn.h>
#include <epoxy/egl.h>

#include "libs/base/error.hpp"
#include "view/render/gl.hpp"

namespace rc::view {
namespace {

/// Mesa has a platform without surfaces, and other drivers have a default display that needs no server.
EGLDisplay open_display() {
    if (dlopen("libEGL.so.1", RTLD_LAZY) == nullptr) return EGL_NO_DISPLAY;  // Epoxy would abort.
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
        if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) return display;
    }
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return eglInitialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

}  // namespace

HeadlessContext::HeadlessContext(Api api) : display_(open_display()) {
    if (display_ == EGL_NO_DISPLAY) fail("drawing without a display needs EGL, which is not there; {}", kDriverAdvice);
    const bool is_desktop = api == Api::desktop;
    const std::array<EGLint, 5> options = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
                                           is_desktop ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT, EGL_NONE};
    const std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, is_desktop ? 3 : 0,
                                           EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (eglBindAPI(is_desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == EGL_TRUE &&
        eglChooseConfig(display_, options.data(), &config, 1, &count) == EGL_TRUE && count > 0)
        context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
    if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) != EGL_TRUE) {
        eglTerminate(display_);
        fail("the viewer needs OpenGL 3.3, which the driver lacks; {}", kDriverAdvice);
    }
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

}  // namespace rc::view

#ifdef RC_SANITIZED
/// Mesa unloads its driver with the last display, and what the driver's globals hold would then count as leaked.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) noexcept {
    return 0;
}
#endif
