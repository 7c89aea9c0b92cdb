# The demo town's pack and the compiled rules are built into the programs that can run without a pack.
if(EMSCRIPTEN)
  set(demo_pack ${RC_NATIVE_BUILD}/cmds/demo.rcpack)
  set(rules_pack ${RC_NATIVE_BUILD}/cmds/rules.rcpack)
else()
  add_executable(make-demo-pack embedded/make_demo/main.cpp)
  rc_batch(make-demo-pack ${CMAKE_CURRENT_SOURCE_DIR}/embedded/make_demo/main.cpp)
  target_link_libraries(make-demo-pack PRIVATE rc_compile rc_edit)
  set_target_properties(make-demo-pack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  set(demo_source ${PROJECT_SOURCE_DIR}/fixtures/demo)
  set(demo_pack ${CMAKE_CURRENT_BINARY_DIR}/demo.rcpack)
  set(rules_pack ${CMAKE_CURRENT_BINARY_DIR}/rules.rcpack)
  file(GLOB demo_files CONFIGURE_DEPENDS ${demo_source}/*.json ${demo_source}/*.rcs)
  add_custom_command(
    OUTPUT ${demo_pack} ${rules_pack}
    COMMAND make-demo-pack ${demo_source} ${demo_pack} ${rules_pack}
    DEPENDS make-demo-pack ${demo_files}
    VERBATIM)
endif()
rc_library(rc_embedded embedded USES rc_pack)
rc_embed(rc_embedded demo_pack_bytes ${demo_pack})
rc_embed(rc_embedded rules_pack_bytes ${rules_pack})

rc_library(rc_loading loading USES rc_embedded rc_compile rc_encounter_compiler rc_replay)
rc_embed(rc_loading released_sources_bytes ${PROJECT_SOURCE_DIR}/sim/content/released/sources-1.json.gz)
rc_embed(rc_loading released_demo_bytes ${PROJECT_SOURCE_DIR}/sim/content/released/demo-1.rcpack)

if(TARGET rc_view_play)
  rc_library(rc_opening opening USES rc_loading rc_view_play)
  add_subdirectory(web)
endif()
if(EMSCRIPTEN)
  return()
endif()

rc_library(rc_tasks env ONLY env/tasks.cpp USES rc_loading rc_player_interface)
add_library(rc_env SHARED env/rc_env.cpp)
target_link_libraries(rc_env PRIVATE rc_tasks)
target_link_options(rc_env PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(rc_env PROPERTIES SOVERSION 1 RC_OPTIMISE_AT_LINK ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                                        PUBLIC_HEADER ${PROJECT_SOURCE_DIR}/sim/agents/env/rc_env.h)
install(TARGETS rc_env)

if(NOT RC_PROGRAMS)
  return()
endif()

rc_library(rc_common common USES rc_cli rc_pack rc_cache_source)

# rc_program(NAME FOLDER USES...)
function(rc_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  rc_batch(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN} rc_common)
  install(TARGETS ${name})
endfunction()

rc_program(rc-cache-decode cache_decode rc_audit rc_edit)
rc_program(rc-export export rc_audit rc_patch rc_audio rc_replay rc_upgrade)
rc_program(rc-validate validate rc_audit rc_edit rc_loading)
rc_program(rc-simulate simulate rc_policy rc_recordings rc_query rc_loading rc_report)
rc_program(rc-bench bench rc_audit rc_edit rc_interchange rc_query rc_tasks benchmark::benchmark)
rc_embed(rc-bench usual_env_options ${PROJECT_SOURCE_DIR}/fixtures/environments/benchmark.json)
set_target_properties(rc-bench PROPERTIES RC_OPTIMISE_AT_LINK ON)
if(RC_VIEWER)
  rc_program(rc-view view rc_view_app rc_interchange rc_opening)
endif()
