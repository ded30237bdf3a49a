orrery_layer(physics USES scene)
