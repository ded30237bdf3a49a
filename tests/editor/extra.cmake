target_link_libraries(editor_tests PRIVATE orrery_stock PkgConfig::orrery_sdl ${orrery_imgui})
target_compile_definitions(editor_tests PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
