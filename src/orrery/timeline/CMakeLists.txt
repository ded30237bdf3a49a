orrery_layer(timeline USES world)
