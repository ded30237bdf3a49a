orrery_layer(platform USES world LIBRARIES PkgConfig::orrery_sdl)
