target_link_libraries(physics_tests PRIVATE orrery::timeline PkgConfig::orrery_highway)
