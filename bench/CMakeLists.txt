find_path(ENTT_INCLUDE_DIR entt/entt.hpp REQUIRED)
pkg_check_modules(bench_xxhash REQUIRED QUIET IMPORTED_TARGET libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(editor|projects|made_project).cpp$")
add_executable(orrery_bench ${sources})
target_include_directories(orrery_bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
target_link_libraries(orrery_bench PRIVATE orrery::archive PkgConfig::orrery_packing PkgConfig::orrery_fmt
                                           PkgConfig::bench_xxhash)
find_library(chipmunk_library chipmunk REQUIRED)
target_link_libraries(orrery_bench PRIVATE orrery::rpg ${chipmunk_library})
if(TARGET orrery_render)
  target_link_libraries(orrery_bench PRIVATE orrery::render PkgConfig::orrery_sdl PkgConfig::orrery_gl)
endif()

if(TARGET orrery_editor)
  target_sources(orrery_bench PRIVATE editor.cpp projects.cpp made_project.cpp
                                      ${PROJECT_SOURCE_DIR}/tests/editor/window_driver.cpp)
  set_source_files_properties(projects.cpp PROPERTIES COMPILE_DEFINITIONS ORRERY_PROGRAM="$<TARGET_FILE:orrery_program>")
  add_dependencies(orrery_bench orrery_program)
  target_include_directories(orrery_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(orrery_bench PRIVATE orrery_stock orrery::editor ${orrery_imgui})
endif()

# The rules of roids, without its view.
set(roids ${PROJECT_SOURCE_DIR}/examples/roids)
target_sources(orrery_bench PRIVATE ${roids}/rules.cpp ${roids}/ships.cpp ${roids}/hazards.cpp)
set_source_files_properties(replay_roids.cpp PROPERTIES COMPILE_DEFINITIONS ROIDS_ASSETS="${roids}/assets")

# Those of lanes.
set(lanes ${PROJECT_SOURCE_DIR}/examples/lanes)
target_sources(orrery_bench PRIVATE ${lanes}/rules.cpp ${lanes}/units.cpp ${lanes}/crowd.cpp ${lanes}/computer.cpp)
set_source_files_properties(lanes.cpp PROPERTIES COMPILE_DEFINITIONS LANES_ASSETS="${lanes}/assets")
target_link_libraries(orrery_bench PRIVATE orrery::timeline orrery::content)
set_source_files_properties(pack.cpp PROPERTIES COMPILE_DEFINITIONS MANOR_ASSETS="${PROJECT_SOURCE_DIR}/examples/manor/assets")
orrery_warnings(orrery_bench)
