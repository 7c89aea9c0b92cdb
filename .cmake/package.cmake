# `cpack` in the build folder makes a Debian package of all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The rc-tools authors" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "toolchain for Old School RuneScape game data")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Decodes a cache, compiles it into a validated pack, simulates the game on that
pack, shows it in a viewer, and exports scenes, models, maps and sound.
No game data is included.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-layout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the programs open while they run: instruments for songs, and the viewer's OpenGL, font and FFmpeg.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "timgm6mb-soundfont")
if(RC_VIEWER)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ffmpeg, fonts-dejavu-core, libegl1, libgl1, libgl1-mesa-dri, libgles2")
endif()
# For find_package(rc-tools).
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libarchive-dev, libbz2-dev, libdeflate-dev, libfmt-dev, libglm-dev, liblz4-dev, \
libutf8proc-dev, libxxhash-dev, nlohmann-json3-dev, pkg-config, zlib1g-dev")
include(CPack)
