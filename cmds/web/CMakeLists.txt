set(sources browser_input.cpp main.cpp page_viewer.cpp)
if(NOT EMSCRIPTEN)
  # Other builds only list its options, for clang-tidy.
  add_library(rc-web OBJECT EXCLUDE_FROM_ALL ${sources} ${PROJECT_SOURCE_DIR}/view/audio/browser/web_audio.cpp)
  target_link_libraries(rc-web PRIVATE rc_opening rc_view_panels)
  return()
endif()

add_executable(rc-web ${sources})
target_link_libraries(rc-web PRIVATE rc_opening rc_view_panels openal)
# It has no threads, since those need headers that a plain web host does not send.
target_link_options(rc-web PRIVATE --no-entry -sMODULARIZE -sEXPORT_NAME=createRcTools -sENVIRONMENT=web,worker
  -sEXPORTED_FUNCTIONS=_rc_call,_free -sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString,stringToNewUTF8 -sFORCE_FILESYSTEM
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
# Above -O1 the link runs Binaryen, of which conda-forge's Emscripten comes with one that is too old for its Clang.
target_link_options(rc-web PRIVATE -O1 -sASSERTIONS=0 -Wl,--strip-all)
set_target_properties(rc-web PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rc-web.js ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/rc-web.wasm
              /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf DESTINATION .)
install(DIRECTORY page/ ${PROJECT_BINARY_DIR}/licences DESTINATION .)
