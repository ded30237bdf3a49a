orrery_layer(audio USES scene LIBRARIES PkgConfig::orrery_sdl PkgConfig::orrery_sounds)
