orrery_layer(scene USES world)
