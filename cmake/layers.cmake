# The layers from the bottom up. Each may use only those before it.
set(ORRERY_SIMULATION_LAYERS core world scene physics logic rpg)
set(ORRERY_LAYERS ${ORRERY_SIMULATION_LAYERS} archive content timeline edit net server platform render audio ui app editor)

# Turns on the warnings that all of Orrery's own code is held to.
function(orrery_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${ORRERY_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # It warns falsely of "text" + std::string.
  endif()
endfunction()

# orrery_layer(NAME [USES layer...] [LIBRARIES target...])
# Makes the library orrery::NAME from the sources in the current folder and its detail/ folder. The build fails if a
# file includes a layer that USES does not lead to.
function(orrery_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  set(target orrery_${name})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp)
  file(GLOB_RECURSE private_sources CONFIGURE_DEPENDS detail/*.cpp detail/*.hpp)
  list(APPEND sources ${private_sources})

  add_library(${target} STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  add_library(orrery::${name} ALIAS ${target})
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
  orrery_warnings(${target})
  if(ORRERY_UNITY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)
  endif()

  set(allowed ${name})
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET orrery_${used})
      message(FATAL_ERROR "The layer ${name} cannot use ${used}, which does not come before it")
    endif()
    target_link_libraries(${target} PUBLIC orrery_${used})
    get_target_property(reached orrery_${used} ORRERY_REACHES)
    list(APPEND allowed ${reached})
  endforeach()
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} ORRERY_REACHES "${allowed}")
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(${target} PROPERTIES SYSTEM ON)  # Keeps a game's own warnings out of Orrery's headers.
  endif()

  set(simulation OFF)
  if(name IN_LIST ORRERY_SIMULATION_LAYERS)
    set(simulation ON)
  endif()
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} "-DALLOWED=${allowed}" -DSIMULATION=${simulation}
            -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${sources}
    COMMENT "Checking what ${name} includes"
    VERBATIM)
endfunction()
