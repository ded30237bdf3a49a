target_link_libraries(rpg_tests PRIVATE orrery::content orrery::timeline)
target_sources(rpg_tests PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../content/fixture.cpp)
target_link_libraries(rpg_tests PRIVATE PkgConfig::orrery_files)
