find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising the tests' own code would cost far more time than it saves. GCC's -Og costs none.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_compile_options(-Og -Wno-maybe-uninitialized)
else()
  add_compile_options(-O0)
endif()

# Under the sanitizers the same goes for code that spends its time in other libraries.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  foreach(target rc_cli rc_edit rc_patch rc_import rc_client_scripts rc_upgrade rc_audit rc_interchange rc_reference rc_query rc_replay rc_common rc-cache-decode rc-export
                 rc-validate rc-simulate rc-bench)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endif()

rc_library(rc_test_support support USES rc_audit rc_patch rc_audio rc_policy rc_recordings rc_query rc_tasks GTest::gmock)
target_compile_definitions(rc_test_support PRIVATE RC_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RC_BUILD_DIR="${PROJECT_BINARY_DIR}")
file(GLOB demo_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fixtures/demo/*.json ${PROJECT_SOURCE_DIR}/fixtures/demo/*.rcs)
add_custom_command(
  OUTPUT demo-cache/main_file_cache.dat2
  COMMAND rc-export cache --from ${PROJECT_SOURCE_DIR}/fixtures/demo -o ${CMAKE_CURRENT_BINARY_DIR}/demo-cache
  DEPENDS rc-export ${demo_files}
  VERBATIM)
add_custom_target(demo_cache ALL DEPENDS demo-cache/main_file_cache.dat2)

rc_library(rc_fuzz_targets fuzz USES rc_test_support rc_upgrade)
# Other builds only check that it compiles.
add_library(rc_fuzzer OBJECT fuzz/fuzzer/json_changes.cpp fuzz/fuzzer/main.cpp)
target_link_libraries(rc_fuzzer PUBLIC rc_fuzz_targets)
if(RC_FUZZER)
  target_compile_options(rc_fuzzer PRIVATE -O1 -fno-sanitize=all -fno-sanitize-coverage=inline-8bit-counters,pc-table)
  # Following comparisons finds opcodes and magic numbers, but is too slow for the rest.
  foreach(parser rc_cache rc_assets)
    target_compile_options(${parser} PRIVATE -fsanitize-coverage=trace-cmp)
  endforeach()
  add_executable(rc-fuzz)
  target_link_libraries(rc-fuzz PRIVATE rc_fuzzer -fsanitize=fuzzer)
  add_dependencies(rc-fuzz demo_cache)
endif()

set(folders libs formats sim cmds fuzz/tests)
if(RC_VIEWER)
  list(APPEND folders view)
endif()
foreach(folder ${folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  string(REPLACE "/tests" "" name ${folder})
  add_executable(${name}-tests ${sources})
  rc_batch(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE rc_test_support GTest::gtest_main)
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endforeach()
target_link_libraries(formats-tests PRIVATE PkgConfig::turbojpeg)
target_link_libraries(fuzz-tests PRIVATE rc_fuzz_targets)
add_dependencies(sim-tests rc-simulate)
add_dependencies(cmds-tests rc-cache-decode rc-export rc-validate rc-simulate rc-bench)

if(RC_VIEWER)
  target_link_libraries(view-tests PRIVATE rc_view_app rc_opening)
  add_dependencies(view-tests rc-view rc-simulate)
endif()

# The C interface, from C.
add_executable(env-example ${PROJECT_SOURCE_DIR}/cmds/env/example.c)
target_include_directories(env-example PRIVATE ${PROJECT_SOURCE_DIR}/sim/agents/env)
target_link_libraries(env-example PRIVATE rc_env rc_options)
set_target_properties(env-example PROPERTIES LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME Env.TheExampleInCPlaysEightWorlds COMMAND env-example)
set_tests_properties(Env.TheExampleInCPlaysEightWorlds PROPERTIES PASS_REGULAR_EXPRESSION "world 7: wave [1-9][0-9] after")

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  file(STRINGS ${page} commands REGEX "(^|[|] )rc-(export|cache-decode|validate|simulate|view) ")
  cmake_path(GET page STEM name)
  if(commands)
    add_test(NAME Docs.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/docs/run ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${page})
    set_tests_properties(Docs.${name} PROPERTIES SKIP_RETURN_CODE 77)
  endif()
endforeach()
