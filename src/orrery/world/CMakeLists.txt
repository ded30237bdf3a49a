orrery_layer(world USES core)
