target_link_libraries(archive_tests PRIVATE orrery::physics)
target_compile_definitions(archive_tests PRIVATE ORRERY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
