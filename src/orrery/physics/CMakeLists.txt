orrery_layer(physics USES scene LIBRARIES PkgConfig::orrery_highway)

# Highway compiles these once for each set of vector instructions. Those whose width is not fixed are left out.
set(vector_sources detail/box_manifolds.cpp detail/contact_solver.cpp detail/pair_finder.cpp)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV")
