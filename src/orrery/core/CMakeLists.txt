orrery_layer(core LIBRARIES PkgConfig::orrery_highway)
target_compile_features(orrery_core PUBLIC cxx_std_20)
target_include_directories(orrery_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Games inherit these, since their systems must give the same bits everywhere. Before version 15, g++'s vectoriser
# fuses a 2D rotation even with contraction off.
target_compile_options(orrery_core PUBLIC
  -ffp-contract=off -fno-math-errno
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,15>>:-fno-tree-vectorize>)

set_source_files_properties(detail/hash_avx2.cpp detail/hash_avx512.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ORRERY_HEADERS_ONLY)  # As for the other targets of ./dev cross.
  return()
endif()
# Without it, Highway 1.0.3 does not compile with -march=native on processors from Ice Lake on.
set_property(TARGET PkgConfig::orrery_highway APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS HWY_WANT_AVX3_DL)
pkg_check_modules(orrery_xxhash REQUIRED QUIET libxxhash)
target_include_directories(orrery_core SYSTEM PRIVATE ${orrery_xxhash_INCLUDE_DIRS})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(detail/hash_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  # g++ 12 warns falsely inside its own AVX-512 header.
  set_source_files_properties(detail/hash_avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-Wno-uninitialized")
  target_compile_definitions(orrery_core PRIVATE ORRERY_HASH_X86)
endif()
