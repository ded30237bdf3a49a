orrery_layer(net USES timeline LIBRARIES PkgConfig::orrery_network)
