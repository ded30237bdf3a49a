orrery_layer(render USES scene platform LIBRARIES PkgConfig::orrery_gl PkgConfig::orrery_fonts)

find_file(ORRERY_FONT DejaVuSans.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF truetype
  DOC "The TrueType or OpenType font that is built into games")
if(NOT ORRERY_FONT)
  message(FATAL_ERROR "Orrery needs a font: install fonts-dejavu-core, or set ORRERY_FONT to a .ttf or .otf file")
endif()
add_custom_command(
  OUTPUT font_file.cpp
  COMMAND ${CMAKE_COMMAND} -DFONT=${ORRERY_FONT} -DSOURCE=font_file.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake
  DEPENDS ${ORRERY_FONT} embed_font.cmake
  COMMENT "Embedding ${ORRERY_FONT}"
  VERBATIM)
target_sources(orrery_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/font_file.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/font_file.cpp PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
