// What the C++ side calls. Emscripten links it in.
addToLibrary({
  rc_page_progress: (task, done, total) => Module['onProgress'](UTF8ToString(task), done, total),
  rc_page_copy: (text) => void navigator.clipboard?.writeText(UTF8ToString(text)),
});
