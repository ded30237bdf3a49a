orrery_layer(editor USES app LIBRARIES ${orrery_imgui} PkgConfig::orrery_sdl PkgConfig::orrery_gl PkgConfig::orrery_fmt)

# `run` then refers to the editor, which brings it in. A program with the property ORRERY_NO_EDITOR goes without.
set(wanted $<NOT:$<BOOL:$<TARGET_PROPERTY:ORRERY_NO_EDITOR>>>)
target_compile_definitions(orrery INTERFACE $<${wanted}:ORRERY_EDITOR>)
target_link_libraries(orrery INTERFACE orrery_editor)
