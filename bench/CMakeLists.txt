find_path(ENTT_INCLUDE_DIR entt/entt.hpp REQUIRED)
pkg_check_modules(bench_xxhash REQUIRED QUIET IMPORTED_TARGET libxxhash)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(orrery_bench ${sources})
target_include_directories(orrery_bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
target_link_libraries(orrery_bench PRIVATE orrery::archive PkgConfig::orrery_packing PkgConfig::orrery_fmt
                                           PkgConfig::bench_xxhash)
if(TARGET orrery_render)
  target_link_libraries(orrery_bench PRIVATE orrery::render PkgConfig::orrery_sdl PkgConfig::orrery_gl)
endif()
orrery_warnings(orrery_bench)
