target_link_libraries(timeline_tests PRIVATE fuzz_sample)
target_compile_definitions(timeline_tests PRIVATE ORRERY_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
