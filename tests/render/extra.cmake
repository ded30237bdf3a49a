target_link_libraries(render_tests PRIVATE fuzz_art orrery::content)
