# Writes the C++ file SOURCE, which holds the bytes of FONT. A string compiles far quicker than a list of numbers.
file(READ ${FONT} bytes HEX)
file(SIZE ${FONT} size)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${SOURCE} "#include \"orrery/render/detail/font_file.hpp\"
const std::string_view orrery::detail::font_file{\"${bytes}\", ${size}};
")
