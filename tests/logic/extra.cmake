target_link_libraries(logic_tests PRIVATE orrery::content orrery::timeline)
