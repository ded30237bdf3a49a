# orrery_add_game(NAME source... [ASSETS folder] [NO_EDITOR])
# Makes the program NAME. It finds the files in ASSETS from any working folder, through the link NAME.assets beside it.
# With no source, it plays that folder as the `orrery` program would. NO_EDITOR leaves the editor out, for a release.
function(orrery_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_EDITOR" "ASSETS" "")
  set(sources ${arg_UNPARSED_ARGUMENTS})
  if(NOT sources)
    set(sources ${CMAKE_CURRENT_BINARY_DIR}/${name}_main.cpp)
    file(CONFIGURE OUTPUT ${sources} CONTENT [[
#include <orrery/app/run.hpp>

int main(int argc, char** argv) {
  orrery::Game game{"${name}", orrery::app::engine_version()};
  return orrery::run(game, orrery::from_project, argc, argv);
}
]])
  endif()
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE orrery::orrery)
  set_target_properties(${name} PROPERTIES ORRERY_NO_EDITOR ${arg_NO_EDITOR})
  if(arg_ASSETS)
    cmake_path(ABSOLUTE_PATH arg_ASSETS)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E create_symlink ${arg_ASSETS} $<TARGET_FILE_DIR:${name}>/${name}.assets
      VERBATIM)
  endif()
endfunction()
