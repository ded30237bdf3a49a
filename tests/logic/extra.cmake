target_link_libraries(logic_tests PRIVATE orrery::content orrery::timeline)
target_sources(logic_tests PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../content/fixture.cpp)
target_link_libraries(logic_tests PRIVATE PkgConfig::orrery_files)
