target_sources(net_tests PRIVATE timeline/party.cpp)
target_link_libraries(net_tests PRIVATE fuzz_wire PkgConfig::orrery_network)
