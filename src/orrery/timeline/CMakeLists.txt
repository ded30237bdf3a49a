orrery_layer(timeline USES archive)
