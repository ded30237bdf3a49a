# A user's project: the game in the README, which gets Orrery in the WAY given. `./dev consume` builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(ships CXX)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
get_filename_component(repository ../.. ABSOLUTE)

if(WAY STREQUAL find_package)
  find_package(orrery 0.1 REQUIRED)
elseif(WAY STREQUAL add_subdirectory)
  add_subdirectory(${repository} orrery)
else()
  include(FetchContent)
  FetchContent_Declare(orrery SOURCE_DIR ${repository})
  FetchContent_MakeAvailable(orrery)
endif()

file(READ ${repository}/README.md readme)
string(REGEX MATCH "```cpp\n([^`]*)```" fenced "${readme}")
file(WRITE ${PROJECT_BINARY_DIR}/main.cpp "${CMAKE_MATCH_1}")

orrery_add_game(ships ${PROJECT_BINARY_DIR}/main.cpp ASSETS ${repository}/examples/ships/assets)
target_compile_options(ships PRIVATE -Werror)

orrery_add_game(guarded wobble.cpp)
orrery_add_game(unguarded wobble.cpp)
set_target_properties(unguarded PROPERTIES ORRERY_NO_GUARD ON)
