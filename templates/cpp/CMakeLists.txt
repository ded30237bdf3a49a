cmake_minimum_required(VERSION 3.25)
set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug also checks the world on each tick")
project(@ID@ CXX)

set(ORRERY_GIT "" CACHE STRING "A repository to fetch Orrery from, in place of an installed one")
if(ORRERY_GIT)
  include(FetchContent)
  FetchContent_Declare(orrery GIT_REPOSITORY ${ORRERY_GIT} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(orrery)
else()
  find_package(orrery 0.1 REQUIRED)
endif()

orrery_add_game(@ID@ main.cpp ASSETS assets)
target_compile_options(@ID@ PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_precompile_headers(@ID@ PRIVATE <orrery/orrery.hpp>)  # Each file then compiles two seconds sooner.
# Tiled then offers the game's own components. A broken prefab is reported, and does not stop the build.
add_custom_command(TARGET @ID@ POST_BUILD COMMAND @ID@ tiled || ${CMAKE_COMMAND} -E true)

enable_testing()
add_test(NAME files COMMAND @ID@ check)
add_test(NAME rollback COMMAND @ID@ synctest --players 2)
add_test(NAME record COMMAND @ID@ --headless --bot --players 2 --ticks 1200 --record bot.replay)
add_test(NAME replay COMMAND @ID@ replay bot.replay --headless)
set_tests_properties(record PROPERTIES FIXTURES_SETUP recording)
set_tests_properties(replay PROPERTIES FIXTURES_REQUIRED recording)

file(GLOB replays CONFIGURE_DEPENDS tests/*.replay)
foreach(replay IN LISTS replays)
  cmake_path(GET replay FILENAME name)
  add_test(NAME ${name} COMMAND @ID@ replay ${replay} --headless)
endforeach()
