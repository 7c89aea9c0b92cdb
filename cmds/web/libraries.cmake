# For Emscripten: the libraries that other builds find installed, under the same names. Those that have to be compiled come
# from get-sources, and those that are only headers from the system's packages.

set(RC_WEB_SOURCES "" CACHE PATH "The folder that cmds/web/get-sources filled")
set(RC_NATIVE_BUILD "" CACHE PATH "A native build, whose demo town and rules are built in")
set(from ${RC_WEB_SOURCES})

# Size matters more than the last of speed, and the client's arithmetic is the same either way.
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# Its standard library still counts std::jthread as an experiment.
add_compile_options(-fwasm-exceptions $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
add_link_options(-fwasm-exceptions)

# Only these are linked in, since the system's other headers would hide Emscripten's.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers}/ogg)
foreach(name glm nlohmann valijson)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(VALIJSON_INCLUDE_DIR ${headers})
foreach(name glm::glm nlohmann_json::nlohmann_json Threads::Threads PkgConfig::epoxy PkgConfig::openal)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
endforeach()

# rc_web_library(NAME FOLDER INCLUDE... SOURCES pattern...)
function(rc_web_library name folder)
  cmake_parse_arguments(ARG "" "" "SOURCES" ${ARGN})
  list(TRANSFORM ARG_SOURCES PREPEND ${from}/${folder}/)
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND ${from}/${folder}/)
  file(GLOB sources ${ARG_SOURCES})
  add_library(${folder} STATIC ${sources})
  target_include_directories(${folder} SYSTEM PUBLIC ${ARG_UNPARSED_ARGUMENTS} ${headers})
  target_compile_options(${folder} PRIVATE -w)
  add_library(${name} ALIAS ${folder})
  configure_file(${from}/${folder}/debian/copyright ${PROJECT_BINARY_DIR}/licences/${folder}.txt COPYONLY)
endfunction()

rc_web_library(BZip2::BZip2 bzip2 . SOURCES blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c)
rc_web_library(fmt::fmt fmtlib include SOURCES src/format.cc)
rc_web_library(PkgConfig::deflate libdeflate . SOURCES lib/*.c)
# Its folder also has an older xxhash.h.
file(COPY ${from}/lz4/lib/lz4.h ${from}/lz4/lib/lz4hc.h DESTINATION ${headers})
rc_web_library(PkgConfig::lz4 lz4 SOURCES lib/lz4.c lib/lz4hc.c)
rc_web_library(PkgConfig::utf8proc utf8proc . SOURCES utf8proc.c)
rc_web_library(PkgConfig::xxhash xxhash . SOURCES xxhash.c)
rc_web_library(PkgConfig::imgui imgui . misc/cpp SOURCES imgui*.cpp misc/cpp/*.cpp backends/imgui_impl_opengl3.cpp)
target_compile_definitions(imgui PRIVATE IMGUI_IMPL_OPENGL_ES3)

set(INCLUDE_STDINT_H 1)
set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_SYS_TYPES_H 0)
foreach(bits 16 32 64)
  set(SIZE${bits} int${bits}_t)
  set(USIZE${bits} uint${bits}_t)
endforeach()
configure_file(${from}/libogg/include/ogg/config_types.h.in ${headers}/ogg/config_types.h @ONLY)
rc_web_library(PkgConfig::ogg libogg include SOURCES src/*.c)
set(parts analysis bitrate block codebook envelope floor0 floor1 info lookup lpc lsp mapping0 mdct psy registry res0 sharedbook
          smallft synthesis window)
list(TRANSFORM parts REPLACE "(.+)" "lib/\\1.c")
rc_web_library(PkgConfig::vorbis libvorbis include SOURCES ${parts})
target_link_libraries(libvorbis PUBLIC libogg)

foreach(package fonts-dejavu-core libglm-dev libvalijson-dev nlohmann-json3-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${PROJECT_BINARY_DIR}/licences/${package}.txt COPYONLY)
  endif()
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_BINARY_DIR}/licences/rc-tools.txt COPYONLY)
