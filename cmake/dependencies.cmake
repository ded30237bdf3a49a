# Finds the libraries that Orrery links. The installed package includes this file too, since its libraries are static.
find_package(PkgConfig REQUIRED)
pkg_check_modules(orrery_highway REQUIRED QUIET IMPORTED_TARGET GLOBAL libhwy)
pkg_check_modules(orrery_files REQUIRED QUIET IMPORTED_TARGET GLOBAL pugixml tomlplusplus libzstd zlib)
pkg_check_modules(orrery_fmt REQUIRED QUIET IMPORTED_TARGET GLOBAL fmt)
pkg_check_modules(orrery_sdl REQUIRED QUIET IMPORTED_TARGET GLOBAL sdl2)
pkg_check_modules(orrery_images REQUIRED QUIET IMPORTED_TARGET GLOBAL SDL2_image)
pkg_check_modules(orrery_gl REQUIRED QUIET IMPORTED_TARGET GLOBAL epoxy)
pkg_check_modules(orrery_fonts REQUIRED QUIET IMPORTED_TARGET GLOBAL freetype2 harfbuzz)
