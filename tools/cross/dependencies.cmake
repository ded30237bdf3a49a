# Stands in for cmake/dependencies.cmake in a build of the scenes alone, which needs few libraries here and none on
# another target.
add_compile_options(-w)  # A layer is one file here, whose parts would shadow each other's names.
find_package(PkgConfig REQUIRED)
if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(orrery_highway REQUIRED QUIET IMPORTED_TARGET GLOBAL libhwy)
  pkg_check_modules(orrery_packing REQUIRED QUIET IMPORTED_TARGET GLOBAL libzstd libsodium)
  return()
endif()

set(ORRERY_HEADERS_ONLY ON)
add_library(PkgConfig::orrery_highway INTERFACE IMPORTED)
add_library(PkgConfig::orrery_packing INTERFACE IMPORTED)
add_compile_definitions(ORRERY_NO_ZSTD ORRERY_NO_SODIUM HWY_COMPILE_ONLY_STATIC)

# Libraries that are only headers serve any target, but the folder that holds them also holds this system's own.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
find_path(ORRERY_HOST_HEADERS xxhash.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
foreach(header IN ITEMS xxhash.h nlohmann hwy)
  file(CREATE_LINK ${ORRERY_HOST_HEADERS}/${header} ${borrowed}/${header} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/nlohmann_json-config.cmake
     "add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)\n")
