target_link_libraries(render_tests PRIVATE orrery::content)
