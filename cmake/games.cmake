# orrery_add_game(NAME source... [ASSETS folder])
# Makes the program NAME. It finds the files in ASSETS from any working folder, through the link NAME.assets beside it.
function(orrery_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS" "")
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE orrery::orrery)
  if(arg_ASSETS)
    cmake_path(ABSOLUTE_PATH arg_ASSETS)
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E create_symlink ${arg_ASSETS} $<TARGET_FILE_DIR:${name}>/${name}.assets
      VERBATIM)
  endif()
endfunction()
