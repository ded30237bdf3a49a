target_sources(edit_tests PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../content/fixture.cpp)
target_link_libraries(edit_tests PRIVATE fuzz_edits PkgConfig::orrery_files)
target_sources(edit_tests PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../logic/talking.cpp)
