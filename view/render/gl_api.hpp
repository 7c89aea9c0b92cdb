#pragma once

// OpenGL's functions: through Epoxy, or in a browser those of WebGL 2.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

namespace rc::view {

#ifdef __EMSCRIPTEN__
inline bool is_desktop_gl() {
    return false;
}
inline bool is_gl_new_enough() {
    return true;
}
#else
inline bool is_desktop_gl() {
    return epoxy_is_desktop_gl();
}
inline bool is_gl_new_enough() {
    return epoxy_gl_version() >= (is_desktop_gl() ? 33 : 30);
}
#endif

}  // namespace rc::view
