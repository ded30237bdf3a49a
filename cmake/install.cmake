include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/orrery)
list(TRANSFORM ORRERY_LAYERS PREPEND orrery_ OUTPUT_VARIABLE layer_targets)
install(TARGETS orrery orrery_guard ${layer_targets} EXPORT orrery)
install(TARGETS orrery_program)
install(EXPORT orrery NAMESPACE orrery:: FILE targets.cmake DESTINATION ${package_folder})
install(DIRECTORY src/orrery TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN stock EXCLUDE)
install(FILES LICENSE TYPE DOC)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/orrery-config-version.cmake COMPATIBILITY SameMinorVersion)
configure_file(cmake/orrery-config.cmake orrery-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/orrery-config.cmake cmake/dependencies.cmake cmake/games.cmake
              ${PROJECT_BINARY_DIR}/orrery-config-version.cmake
        DESTINATION ${package_folder})
install(PROGRAMS tools/orrery-export TYPE BIN)
install(DIRECTORY docs/ TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Orrery project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  include(CPack)
endif()
