target_link_libraries(content_tests PRIVATE fuzz_art PkgConfig::orrery_files PkgConfig::orrery_images)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/packing_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS ORRERY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

# For ./dev threads, which so need not build the rest.
add_executable(loader_tests EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/loader_test.cpp ${CMAKE_CURRENT_LIST_DIR}/fixture.cpp)
target_link_libraries(loader_tests PRIVATE orrery::content test_support PkgConfig::orrery_files PkgConfig::orrery_images)
set_target_properties(loader_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
