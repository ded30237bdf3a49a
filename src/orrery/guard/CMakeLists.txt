# orrery::guard: has the linker send a program's calls of the functions in wrappers.cpp through that file.
# A program with the property ORRERY_NO_GUARD goes without.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(STATUS "Orrery's guard needs Linux, so games built here go without it")
  add_library(orrery_guard INTERFACE)
else()
  add_library(orrery_guard STATIC wrappers.cpp)
  target_link_libraries(orrery_guard PRIVATE orrery_world)
  orrery_warnings(orrery_guard)
  # Link-time optimisation makes up calls, such as of sincos, after it has dropped the functions that nothing called.
  # C's complex types are an extension.
  set_source_files_properties(wrappers.cpp PROPERTIES COMPILE_OPTIONS "-fno-lto;-Wno-pedantic")

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS wrappers.cpp)
  file(STRINGS wrappers.cpp lines REGEX "^ORRERY_WRAP")
  set(wraps "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^ORRERY_WRAP_MATH\\(([a-z0-9]+),")
      string(APPEND wraps ",--wrap=${CMAKE_MATCH_1},--wrap=${CMAKE_MATCH_1}f,--wrap=${CMAKE_MATCH_1}l")
    elseif(line MATCHES "^ORRERY_WRAP\\(([A-Za-z0-9_]+),")
      string(APPEND wraps ",--wrap=${CMAKE_MATCH_1}")
    endif()
  endforeach()
  # Asking for one wrapper brings in all, for the static libraries that come after this one.
  target_link_options(orrery_guard INTERFACE
    "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:ORRERY_NO_GUARD>>>:LINKER:--undefined=__wrap_sin${wraps}>")
endif()

add_library(orrery::guard ALIAS orrery_guard)
set_target_properties(orrery_guard PROPERTIES EXPORT_NAME guard)
if(TARGET orrery)
  target_link_libraries(orrery INTERFACE orrery_guard)
endif()
