target_link_libraries(content_tests PRIVATE PkgConfig::orrery_files PkgConfig::orrery_images)
