target_link_libraries(app_tests PRIVATE PkgConfig::orrery_sdl)

# add_online_test(NAME STORY argument...) runs one story of online_test.sh.
function(add_online_test name)
  add_test(NAME app.online.${name} COMMAND bash ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/online_test.sh ${ARGN})
  set_tests_properties(app.online.${name} PROPERTIES TIMEOUT 900)
endfunction()

orrery_add_game(drifter ${CMAKE_CURRENT_LIST_DIR}/drifter/main.cpp)
set_target_properties(drifter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
orrery_warnings(drifter)
foreach(story IN ITEMS refuses_wrong_usage reports_a_desync relays_two_matches takes_latecomers starts_from_a_save
                       seats_several_at_one_machine takes_back_a_killed_guest outlives_a_killed_host obeys_signals)
  add_online_test(${story} ${story} $<TARGET_FILE:drifter>)
endforeach()
add_online_test(plays_both_sides plays_both_sides $<TARGET_FILE:drifter> ${PROJECT_SOURCE_DIR}/tools/play_online.sh)
add_online_test(StockProgram plays_a_map $<TARGET_FILE:orrery_program>
                ${PROJECT_SOURCE_DIR}/examples/ships/assets/ship.png)

if(ORRERY_EXAMPLES)
  file(GLOB games RELATIVE ${PROJECT_SOURCE_DIR}/examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*/assets)
  list(TRANSFORM games REPLACE /assets "")
  foreach(game IN LISTS games)
    add_test(NAME app.${game}.IsDeterministic
             COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/example_test.sh $<TARGET_FILE:${game}>)
    add_online_test(${game}.PlaysUnderLag plays_under_lag $<TARGET_FILE:${game}>)
  endforeach()
  add_test(NAME app.SaveAndReplayCommands
           COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/files_test.sh $<TARGET_FILE:roids> $<TARGET_FILE:ships>)
  add_test(NAME app.OperatorAndScoreCommands
           COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/operating_test.sh $<TARGET_FILE:roids>)
  find_program(ORRERY_DPKG dpkg-query)
  if(ORRERY_DPKG)
    add_test(NAME app.Export COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/export_test.sh ${PROJECT_SOURCE_DIR}/tools/orrery-export
                                     $<TARGET_FILE:orrery_program> $<TARGET_FILE:roids>)
  endif()
  add_dependencies(app_tests roids)
  target_compile_definitions(app_tests PRIVATE ROIDS_PROGRAM="$<TARGET_FILE:roids>")
  add_test(NAME app.roids.PlaysInARealWindow
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
                   bash ${CMAKE_CURRENT_LIST_DIR}/window_test.sh $<TARGET_FILE:roids>)
  set_tests_properties(app.roids.PlaysInARealWindow PROPERTIES TIMEOUT 900)
  add_online_test(turns_strangers_away turns_strangers_away $<TARGET_FILE:roids> $<TARGET_FILE:drifter>)
  add_test(NAME app.online.roids.PlaysInARealWindow
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
                   bash ${CMAKE_CURRENT_LIST_DIR}/online_test.sh plays_in_a_window $<TARGET_FILE:roids>)
  set_tests_properties(app.online.roids.PlaysInARealWindow PROPERTIES TIMEOUT 900)
  # Two that look for a free display at once may pick the same.
  set_tests_properties(app.roids.PlaysInARealWindow app.online.roids.PlaysInARealWindow PROPERTIES RESOURCE_LOCK display)
endif()
add_test(NAME app.TheReferenceIsCurrent
         COMMAND bash -c "$<TARGET_FILE:orrery_program> reference | diff ${PROJECT_SOURCE_DIR}/docs/reference.md -")
add_test(NAME app.StockProgram COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/stock_test.sh $<TARGET_FILE:orrery_program>
                                       ${PROJECT_SOURCE_DIR}/examples/ships/assets/ship.png)
add_test(NAME app.ShippingCommands COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/shipping_test.sh $<TARGET_FILE:orrery_program>)
add_test(NAME app.DialogueCommands COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/talk_test.sh $<TARGET_FILE:orrery_program>)

# The rules of roids, without its view.
set(roids_folder ${PROJECT_SOURCE_DIR}/examples/roids)
target_sources(app_tests PRIVATE ${roids_folder}/rules.cpp ${roids_folder}/ships.cpp ${roids_folder}/hazards.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/roids_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS ROIDS_ASSETS="${roids_folder}/assets")

# All of ships. It is a program of its own, since roids has a Ship too.
set(ships_folder ${PROJECT_SOURCE_DIR}/examples/ships)
add_executable(ships_tests ${CMAKE_CURRENT_LIST_DIR}/ships/ships_test.cpp ${CMAKE_CURRENT_LIST_DIR}/harness.cpp
                           ${ships_folder}/main.cpp)
set_source_files_properties(${ships_folder}/main.cpp PROPERTIES COMPILE_DEFINITIONS main=ships_main)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/ships/ships_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS SHIPS_FOLDER="${ships_folder}")
target_link_libraries(ships_tests PRIVATE orrery::app test_support PkgConfig::orrery_sdl)
set_target_properties(ships_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
orrery_warnings(ships_tests)
add_test(NAME app.ships.EarnsItsAchievement COMMAND ships_tests)

# The rules of hopper, without its view.
set(hopper_folder ${PROJECT_SOURCE_DIR}/examples/hopper)
target_sources(app_tests PRIVATE ${hopper_folder}/rules.cpp ${hopper_folder}/frogs.cpp ${hopper_folder}/machines.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/hopper_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS HOPPER_ASSETS="${hopper_folder}/assets")

# All of crates but its main.
set(crates_folder ${PROJECT_SOURCE_DIR}/examples/crates)
file(GLOB crates_sources CONFIGURE_DEPENDS ${crates_folder}/*.cpp ${CMAKE_CURRENT_LIST_DIR}/crates/*.cpp)
list(REMOVE_ITEM crates_sources ${crates_folder}/main.cpp)
add_executable(crates_tests ${crates_sources} ${CMAKE_CURRENT_LIST_DIR}/harness.cpp)
target_compile_definitions(crates_tests PRIVATE CRATES_ASSETS="${crates_folder}/assets")
target_link_libraries(crates_tests PRIVATE orrery::app orrery::edit test_support PkgConfig::orrery_sdl)
set_target_properties(crates_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
orrery_warnings(crates_tests)
gtest_discover_tests(crates_tests TEST_PREFIX app. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)

# Those of lanes, and its controls.
set(lanes_folder ${PROJECT_SOURCE_DIR}/examples/lanes)
target_sources(app_tests PRIVATE ${lanes_folder}/rules.cpp ${lanes_folder}/units.cpp ${lanes_folder}/crowd.cpp
                                 ${lanes_folder}/computer.cpp ${lanes_folder}/hands.cpp)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/lanes_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS LANES_ASSETS="${lanes_folder}/assets")

set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/puzzle_test.cpp
                            PROPERTIES COMPILE_DEFINITIONS PUZZLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/puzzle/assets")

# The tests' player of manor, and a program that records it for ./dev capture.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/manor_player.cpp
                            PROPERTIES COMPILE_DEFINITIONS MANOR_ASSETS="${PROJECT_SOURCE_DIR}/examples/manor/assets")
add_executable(manor_record ${CMAKE_CURRENT_LIST_DIR}/manor/record.cpp ${CMAKE_CURRENT_LIST_DIR}/manor_player.cpp)
target_include_directories(manor_record PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(manor_record PRIVATE orrery::app orrery::guard)
set_target_properties(manor_record PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
orrery_warnings(manor_record)

# realm's rules, its client's screens, and the commands that serve and join it.
set(realm_assets ${PROJECT_SOURCE_DIR}/examples/realm/assets)
file(GLOB realm_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/realm/*.cpp)
add_executable(realm_tests ${realm_sources} ${CMAKE_CURRENT_LIST_DIR}/harness.cpp)
target_compile_definitions(realm_tests PRIVATE REALM_ASSETS="${realm_assets}")
target_link_libraries(realm_tests PRIVATE orrery::app test_support PkgConfig::orrery_sdl)
set_target_properties(realm_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
orrery_warnings(realm_tests)
gtest_discover_tests(realm_tests TEST_PREFIX app. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 900)
if(ORRERY_EXAMPLES)
  foreach(story IN ITEMS serves_a_players_copy reports_on_a_swarm refuses_wrong_usage outlasts_a_stalled_log plays_with_bots
                         is_the_game_that_orrery_plays)
    add_test(NAME app.realm.${story}
             COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/realm/commands_test.sh ${story} $<TARGET_FILE:realm> ${realm_assets}
                     ${PROJECT_SOURCE_DIR}/tools/play_world.sh $<TARGET_FILE:orrery_program>)
    set_tests_properties(app.realm.${story} PROPERTIES TIMEOUT 900)
  endforeach()
endif()
