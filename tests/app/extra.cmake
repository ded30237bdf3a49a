target_link_libraries(app_tests PRIVATE PkgConfig::orrery_sdl)

if(ORRERY_EXAMPLES)
  foreach(game IN ITEMS ships)
    add_test(NAME app.${game}.IsDeterministic
             COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/example_test.sh $<TARGET_FILE:${game}>)
  endforeach()
#  add_test(NAME app.roids.RewindsInARealWindow
#           COMMAND xvfb-run --auto-servernum bash ${CMAKE_CURRENT_LIST_DIR}/window_test.sh $<TARGET_FILE:roids>)
#  set_tests_properties(app.roids.RewindsInARealWindow PROPERTIES TIMEOUT 300)
endif()
add_test(NAME app.StockProgram COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/stock_test.sh $<TARGET_FILE:orrery_program>
                                       ${PROJECT_SOURCE_DIR}/examples/ships/assets/ship.png)
