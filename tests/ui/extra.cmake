target_sources(ui_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/render/studio.cpp)
target_link_libraries(ui_tests PRIVATE PkgConfig::orrery_sdl)
