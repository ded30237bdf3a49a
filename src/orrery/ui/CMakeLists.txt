orrery_layer(ui USES render)
