orrery_layer(render USES scene platform LIBRARIES PkgConfig::orrery_gl PkgConfig::orrery_fonts)
