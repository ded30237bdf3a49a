target_link_libraries(server_tests PRIVATE PkgConfig::orrery_databases PkgConfig::orrery_network)
target_compile_definitions(server_tests PRIVATE ORRERY_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
