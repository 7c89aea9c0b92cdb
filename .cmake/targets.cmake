# Helpers that keep each folder's CMakeLists.txt to a list of what it depends on.

add_library(rc_options INTERFACE)
target_include_directories(rc_options INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Floating-point results (sound, poses) must not depend on whether the processor fuses operations.
target_compile_options(rc_options INTERFACE -ffp-contract=off)
target_compile_options(rc_options INTERFACE "$<BUILD_INTERFACE:-Wall;-Wextra;-Wno-missing-field-initializers>"
                                            # The files of a batch see each other's private names.
                                            $<BUILD_INTERFACE:$<$<NOT:$<BOOL:$<TARGET_PROPERTY:UNITY_BUILD>>>:-Wshadow>>
                                            $<BUILD_INTERFACE:$<$<BOOL:${RC_WERROR}>:-Werror>>)
# Collecting its garbage less often saves GCC a tenth of its time, for about 200 MB more.
target_compile_options(rc_options INTERFACE $<BUILD_INTERFACE:$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>>)
target_compile_definitions(rc_options INTERFACE $<$<BOOL:${RC_PORTABLE}>:RC_PORTABLE>)
# A program loads only the shared libraries that it calls, which keeps its start quick.
target_link_options(rc_options INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

# rc_batch(TARGET SOURCE...): with RC_BATCHES, the sources are compiled in groups. Most of a file's time goes into headers.
function(rc_batch target)
  if(NOT RC_BATCHES)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY RC_BATCHED_TARGETS ${target})
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" files "${ARGN}")
  execute_process(COMMAND awk -f .cmake/batches.awk ${files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE lines
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" lines "${lines}")
  foreach(line ${lines})
    separate_arguments(members UNIX_COMMAND "${line}")
    list(LENGTH members count)
    if(count EQUAL 1)
      continue()
    endif()
    list(GET members 0 first)
    string(MAKE_C_IDENTIFIER ${first} group)
    list(TRANSFORM members PREPEND ${PROJECT_SOURCE_DIR}/)
    set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, where a private type would be a fault.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

# rc_library(NAME FOLDER [ONLY file...] [WITHOUT file...] [USES target...] [HIDES target...]): one folder is one target.
function(rc_library name folder)
  cmake_parse_arguments(ARG "" "" "ONLY;WITHOUT;USES;HIDES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(ARG_ONLY)
    set(sources ${ARG_ONLY})
  endif()
  list(REMOVE_ITEM sources "" ${ARG_WITHOUT})
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  add_library(${name} STATIC ${sources})
  rc_batch(${name} ${sources})
  target_link_libraries(${name} PUBLIC rc_options ${ARG_USES} PRIVATE ${ARG_HIDES})
  set_target_properties(${name} PROPERTIES RC_USES "${ARG_USES};${ARG_HIDES}")
endfunction()

# rc_optimise_lightly(TARGET...): for code that spends its time in other libraries. It compiles a quarter faster.
function(rc_optimise_lightly)
  foreach(target ${ARGN})
    if(CMAKE_BUILD_TYPE STREQUAL "Release" AND TARGET ${target} AND NOT EMSCRIPTEN)
      target_compile_options(${target} PRIVATE -O1)
    endif()
  endforeach()
endfunction()

# rc_wrap_integers(TARGET...): for code that does the game's arithmetic. Absurd figures in a model or a snapshot then
# wrap around as they do in the game's Java, alike with every compiler. Parsers refuse what overflows instead.
function(rc_wrap_integers)
  foreach(target ${ARGN})
    if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
      target_compile_options(${target} PRIVATE -fwrapv)
    endif()
  endforeach()
endfunction()
# A release build wraps everywhere, so that those targets can share their precompiled headers with the others.
target_compile_options(rc_options INTERFACE $<BUILD_INTERFACE:$<$<STREQUAL:${CMAKE_BUILD_TYPE},Release>:-fwrapv>>)

# rc_embed(TARGET FUNCTION FILE...): defines `rc::ByteSpan rc::FUNCTION()`, which gives the files' bytes, with a zero
# byte between two files. The assembler reads them, which takes no time.
function(rc_embed target function)
  list(TRANSFORM ARGN REPLACE "^(.+)$" ".incbin \"\\1\"" OUTPUT_VARIABLE lines)
  list(JOIN lines "\n.byte 0\n" lines)
  set(template embedded.cpp.in)
  if(EMSCRIPTEN)
    # WebAssembly's assembler has other sections, and its compiler has #embed.
    list(TRANSFORM ARGN REPLACE "^(.+)$" "#embed \"\\1\" suffix(,)\n0," OUTPUT_VARIABLE lines)
    list(JOIN lines "\n" lines)
    set(template embedded_web.cpp.in)
  endif()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/.cmake/${template} ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -fno-lto SKIP_PRECOMPILE_HEADERS ON)
  target_sources(${target} PRIVATE ${source})
endfunction()

# rc_embed_schemas(TARGET NAME...): schemas/NAME.schema.json becomes `rc::NAME_schema()`.
function(rc_embed_schemas target)
  foreach(name ${ARGN})
    rc_embed(${target} ${name}_schema ${PROJECT_SOURCE_DIR}/schemas/${name}.schema.json)
  endforeach()
endfunction()
