# Writes the C++ file SOURCE, which holds the bytes of FONT.
include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/literal.cmake)
orrery_literal_of(${FONT} literal size)
file(WRITE ${SOURCE} "#include \"orrery/render/detail/font_file.hpp\"
const std::string_view orrery::detail::font_file{${literal}, ${size}};
")
