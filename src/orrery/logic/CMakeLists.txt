orrery_layer(logic USES physics)
