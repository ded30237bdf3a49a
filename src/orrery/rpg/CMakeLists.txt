orrery_layer(rpg USES logic)
