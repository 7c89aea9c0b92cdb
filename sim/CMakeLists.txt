rc_library(rc_route route USES rc_pack)
rc_library(rc_world world USES rc_route)
rc_library(rc_script script USES rc_world)
rc_library(rc_levels levels USES rc_script)
rc_library(rc_inventory inventory USES rc_script)
rc_library(rc_loot loot USES rc_inventory)
rc_library(rc_equipment equipment USES rc_loot rc_levels)
rc_library(rc_prayer prayer USES rc_levels)
rc_library(rc_consumables consumables USES rc_loot rc_levels)
rc_library(rc_magic magic USES rc_equipment)
rc_library(rc_combat combat USES rc_magic rc_prayer)
rc_library(rc_shops shops USES rc_loot)
rc_library(rc_dialogue dialogue USES rc_script)
rc_library(rc_quests quests USES rc_loot rc_levels)
rc_library(rc_slayer slayer USES rc_quests)
rc_library(rc_interaction interaction USES rc_loot rc_levels)
rc_library(rc_skills skills USES rc_interaction)
rc_library(rc_travel travel USES rc_interaction rc_magic)
rc_library(rc_activities activities USES rc_skills rc_travel)
rc_library(rc_encounter encounter USES rc_combat)
rc_library(rc_tick tick USES rc_activities rc_encounter rc_consumables rc_shops rc_dialogue rc_slayer)
rc_library(rc_replay replay USES rc_tick)
rc_embed_schemas(rc_replay query)
rc_library(rc_policy policy USES rc_replay)
rc_library(rc_environment env USES rc_replay rc_jobs)
rc_embed_schemas(rc_environment env)

rc_wrap_integers(rc_script rc_levels rc_inventory rc_loot rc_equipment rc_prayer rc_consumables rc_magic rc_combat rc_shops
                 rc_dialogue rc_quests rc_slayer rc_interaction rc_skills rc_travel rc_activities rc_encounter rc_tick
                 rc_policy rc_environment)

# A tick runs through many small files, and gains much from being optimised as a whole. That makes a link slow, so the
# objects hold both kinds of code, and only a target with the property RC_OPTIMISE_AT_LINK asks for it.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
  foreach(name route world script levels inventory loot equipment prayer consumables magic combat interaction activities
               encounter tick environment)
    target_compile_options(rc_${name} PRIVATE -O3 -fno-tree-slp-vectorize -flto -ffat-lto-objects)
  endforeach()
  # Its kernels are vector code already, and lose a third of their speed under those options.
  set_source_files_properties(route/flood.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ftree-slp-vectorize;-fno-lto")
  target_link_options(rc_route INTERFACE $<IF:$<BOOL:$<TARGET_PROPERTY:RC_OPTIMISE_AT_LINK>>,-flto=auto,-fno-lto>)
endif()
