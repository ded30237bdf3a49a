# orrery_scenes, the program that `./dev cross` builds for each target, and beside it a script that starts it here.
set(roids ${PROJECT_SOURCE_DIR}/examples/roids)
add_library(orrery_scene_runner OBJECT main.cpp ${PROJECT_SOURCE_DIR}/src/orrery/timeline/bot.cpp)
target_link_libraries(orrery_scene_runner PUBLIC orrery::archive orrery::rpg orrery::guard)
orrery_warnings(orrery_scene_runner)

file(GLOB scenes CONFIGURE_DEPENDS scenes/*.cpp)
add_executable(orrery_scenes ${scenes} ${roids}/rules.cpp ${roids}/ships.cpp ${roids}/hazards.cpp)
target_link_libraries(orrery_scenes PRIVATE orrery_scene_runner)
orrery_warnings(orrery_scenes)

if(ORRERY_CROSS)
  get_target_property(unneeded orrery_archive SOURCES)
  list(FILTER unneeded INCLUDE REGEX "(replay|recording|input_log|input_coding|slot|profile)[^/]*\\.cpp$")
  set_source_files_properties(${unneeded} TARGET_DIRECTORY orrery_archive PROPERTIES HEADER_FILE_ONLY ON)

  set(words ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:orrery_scenes>)
  list(JOIN words "' '" command)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/scenes
       CONTENT "#!/bin/sh\nexec '${command}' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
