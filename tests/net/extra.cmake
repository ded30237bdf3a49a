target_link_libraries(net_tests PRIVATE PkgConfig::orrery_network)
