# Parsing the standard library and our own common headers takes two seconds in every batch. So targets that have the same
# options share one precompiled copy of them. A build file by file has none, and so shows a missing include.

set(rc_common_headers formats/assets/item.hpp formats/assets/library.hpp formats/assets/loc.hpp formats/assets/npc.hpp
                      formats/pack/pack.hpp formats/rules/activities.hpp formats/rules/encounter.hpp formats/rules/stories.hpp)
list(TRANSFORM rc_common_headers PREPEND ${PROJECT_SOURCE_DIR}/)

get_property(rc_targets GLOBAL PROPERTY RC_BATCHED_TARGETS)
# Their libraries add options that change the standard headers.
list(REMOVE_ITEM rc_targets "" rc_audio)
set(rc_groups)
foreach(target ${rc_targets})
  get_target_property(options ${target} COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^-")
  string(MAKE_C_IDENTIFIER "rc_shared_headers${options}" group)
  list(APPEND rc_groups ${group})
  list(APPEND ${group}_targets ${target})
  set(${group}_options ${options})
endforeach()
list(REMOVE_DUPLICATES rc_groups)

foreach(group ${rc_groups})
  # Making the copy costs as much as three batches save.
  list(LENGTH ${group}_targets count)
  if(count LESS 3)
    continue()
  endif()
  file(GENERATE OUTPUT ${group}.cpp CONTENT "")
  add_library(${group} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/${group}.cpp)
  target_compile_options(${group} PRIVATE ${${group}_options})
  target_link_libraries(${group} PRIVATE rc_options fmt::fmt)
  target_precompile_headers(${group} PRIVATE <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <mutex>
                            <optional> <set> <span> <unordered_map> <variant> <vector> <fmt/format.h> ${rc_common_headers})
  foreach(target ${${group}_targets})
    target_precompile_headers(${target} REUSE_FROM ${group})
    # A program's own kind of position-independent code would not fit the copy.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE $<$<BOOL:${CMAKE_POSITION_INDEPENDENT_CODE}>:-fPIC>)
  endforeach()
endforeach()
