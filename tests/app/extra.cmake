target_link_libraries(app_tests PRIVATE PkgConfig::orrery_sdl)

if(ORRERY_EXAMPLES)
  file(GLOB games RELATIVE ${PROJECT_SOURCE_DIR}/examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/main.cpp)
  list(TRANSFORM games REPLACE /main.cpp "")
  foreach(game IN LISTS games)
    add_test(NAME app.${game}.IsDeterministic
             COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/example_test.sh $<TARGET_FILE:${game}>)
  endforeach()
  add_test(NAME app.SaveAndReplayCommands
           COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/files_test.sh $<TARGET_FILE:roids> $<TARGET_FILE:ships>)
  add_dependencies(app_tests roids)
  target_compile_definitions(app_tests PRIVATE ROIDS_PROGRAM="$<TARGET_FILE:roids>")
  add_test(NAME app.roids.PlaysInARealWindow
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
                   bash ${CMAKE_CURRENT_LIST_DIR}/window_test.sh $<TARGET_FILE:roids>)
  set_tests_properties(app.roids.PlaysInARealWindow PROPERTIES TIMEOUT 300)
endif()
add_test(NAME app.StockProgram COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/stock_test.sh $<TARGET_FILE:orrery_program>
                                       ${PROJECT_SOURCE_DIR}/examples/ships/assets/ship.png)

# The rules of roids, without its view.
set(roids_folder ${PROJECT_SOURCE_DIR}/examples/roids)
target_sources(app_tests PRIVATE ${roids_folder}/rules.cpp ${roids_folder}/ships.cpp ${roids_folder}/hazards.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/roids_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS ROIDS_ASSETS="${roids_folder}/assets")

# The rules of hopper, without its view.
set(hopper_folder ${PROJECT_SOURCE_DIR}/examples/hopper)
target_sources(app_tests PRIVATE ${hopper_folder}/rules.cpp ${hopper_folder}/frogs.cpp ${hopper_folder}/machines.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/hopper_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS HOPPER_ASSETS="${hopper_folder}/assets")

# Those of crates.
set(crates_folder ${PROJECT_SOURCE_DIR}/examples/crates)
target_sources(app_tests PRIVATE ${crates_folder}/rules.cpp ${crates_folder}/stage.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/crates_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS CRATES_ASSETS="${crates_folder}/assets")
