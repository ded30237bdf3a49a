target_link_libraries(render_tests PRIVATE fuzz_art orrery::content)
find_path(ORRERY_TEST_FONTS DejaVuSansMono.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF REQUIRED)
set_property(SOURCE render/fonts_test.cpp APPEND PROPERTY COMPILE_DEFINITIONS ORRERY_TEST_FONTS="${ORRERY_TEST_FONTS}")
