target_link_libraries(app_tests PRIVATE PkgConfig::orrery_sdl)

if(ORRERY_EXAMPLES)
  foreach(game IN ITEMS ships roids)
    add_test(NAME app.${game}.IsDeterministic
             COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/example_test.sh $<TARGET_FILE:${game}>)
  endforeach()
  add_test(NAME app.roids.RewindsInARealWindow
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
                   bash ${CMAKE_CURRENT_LIST_DIR}/window_test.sh $<TARGET_FILE:roids>)
  set_tests_properties(app.roids.RewindsInARealWindow PROPERTIES TIMEOUT 300)
endif()
add_test(NAME app.StockProgram COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/stock_test.sh $<TARGET_FILE:orrery_program>
                                       ${PROJECT_SOURCE_DIR}/examples/ships/assets/ship.png)

# The rules of roids, without its view.
set(roids_folder ${PROJECT_SOURCE_DIR}/examples/roids)
target_sources(app_tests PRIVATE ${roids_folder}/rules.cpp ${roids_folder}/ships.cpp ${roids_folder}/hazards.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/roids_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS ROIDS_ASSETS="${roids_folder}/assets")
