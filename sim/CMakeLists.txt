rc_library(rc_route route USES rc_pack)
rc_library(rc_world world USES rc_route)
rc_library(rc_script script USES rc_world)
rc_library(rc_systems systems/* USES rc_script)
rc_library(rc_tick tick USES rc_systems)
rc_library(rc_replay replay USES rc_tick)
rc_library(rc_recordings recordings USES rc_replay)
rc_library(rc_query query USES rc_replay)
rc_embed_schemas(rc_query query)
rc_library(rc_perception agents USES rc_world)
rc_library(rc_policy agents/policy USES rc_perception rc_replay)
rc_library(rc_environment agents/env USES rc_perception rc_replay rc_jobs)
rc_embed_schemas(rc_environment env)
rc_library(rc_player_interface agents/player USES rc_environment rc_policy)
rc_embed_schemas(rc_player_interface player_env)

rc_wrap_integers(rc_script rc_systems rc_tick rc_perception rc_policy rc_environment rc_player_interface)

# A tick runs through many small files, and gains much from being optimised as a whole. That makes a link slow, so the
# objects hold both kinds of code, and only a target with the property RC_OPTIMISE_AT_LINK asks for it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  foreach(name route world script systems tick perception environment player_interface)
    target_compile_options(rc_${name} PRIVATE -O3 -fno-tree-vectorize -flto -ffat-lto-objects)
  endforeach()
  # Its kernels are vector code already, and lose a third of their speed under those options.
  set_source_files_properties(route/flood.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ftree-vectorize;-fno-lto" SKIP_PRECOMPILE_HEADERS ON)
  # Their loops are written for the compiler to make vector code of.
  set_source_files_properties(route/wide_flood.cpp tick/draws.cpp tick/dumb_steps.cpp
                              PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;-fno-lto" SKIP_PRECOMPILE_HEADERS ON)
  # GCC 12 does not unroll its loops at link time.
  set_source_files_properties(tick/wander.cpp PROPERTIES COMPILE_OPTIONS "-ftree-vectorize;-fno-lto" SKIP_PRECOMPILE_HEADERS ON)
  target_link_options(rc_route INTERFACE $<IF:$<BOOL:$<TARGET_PROPERTY:RC_OPTIMISE_AT_LINK>>,-flto=auto,-fno-lto>)
endif()
