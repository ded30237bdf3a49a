find_package(CLI11 REQUIRED)
orrery_layer(app USES audio content edit net physics render server timeline ui LIBRARIES PkgConfig::orrery_fmt)
target_include_directories(orrery_app SYSTEM PRIVATE $<TARGET_PROPERTY:CLI11::CLI11,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(orrery_app PRIVATE ORRERY_VERSION="${PROJECT_VERSION}")

# What games link. The layers are static libraries, so a game holds only the parts that it uses.
add_library(orrery INTERFACE)
add_library(orrery::orrery ALIAS orrery)
target_link_libraries(orrery INTERFACE orrery_app)

# All of the stock program but its `main`, so that tests can run it too.
file(GLOB stock_sources CONFIGURE_DEPENDS stock/*.cpp)
list(FILTER stock_sources EXCLUDE REGEX /main.cpp$)
file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/templates/*)
add_custom_command(
  OUTPUT template_files.cpp
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/templates -DSOURCE=template_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/stock/embed_templates.cmake
  DEPENDS ${templates} stock/embed_templates.cmake
  COMMENT "Embedding the templates"
  VERBATIM)
add_library(orrery_stock STATIC EXCLUDE_FROM_ALL ${stock_sources} ${CMAKE_CURRENT_BINARY_DIR}/template_files.cpp)
target_link_libraries(orrery_stock PRIVATE orrery_app PkgConfig::orrery_fmt PkgConfig::orrery_highway)
orrery_warnings(orrery_stock)

add_executable(orrery_program stock/main.cpp)
set_target_properties(orrery_program PROPERTIES OUTPUT_NAME orrery EXCLUDE_FROM_ALL $<NOT:$<BOOL:${ORRERY_INSTALL}>>)
target_link_libraries(orrery_program PRIVATE orrery_stock orrery::orrery)
orrery_warnings(orrery_program)
