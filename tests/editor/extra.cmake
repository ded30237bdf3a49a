target_link_libraries(editor_tests PRIVATE orrery_stock PkgConfig::orrery_sdl PkgConfig::orrery_fmt ${orrery_imgui})
target_compile_definitions(editor_tests PRIVATE EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")

orrery_add_game(drifter_without_editor ${PROJECT_SOURCE_DIR}/tests/app/drifter/main.cpp NO_EDITOR)
set_target_properties(drifter_without_editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME editor.WorksInARealWindow
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x900x24 -noreset"
                 bash ${CMAKE_CURRENT_LIST_DIR}/window_test.sh $<TARGET_FILE:orrery_program> $<TARGET_FILE:drifter>
                 $<TARGET_FILE:drifter_without_editor>)
set_tests_properties(editor.WorksInARealWindow PROPERTIES TIMEOUT 300 RESOURCE_LOCK display)
