orrery_layer(world USES core)
# The game's own build type decides, even where Orrery was built and installed as another.
target_compile_definitions(orrery_world INTERFACE $<$<OR:$<CONFIG:Debug>,$<BOOL:${ORRERY_CHECKED}>>:ORRERY_CHECKED>)
