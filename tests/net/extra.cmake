target_link_libraries(net_tests PRIVATE fuzz_wire PkgConfig::orrery_network)
