find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(ORRERY_TEST_OPTIONS "" CACHE STRING "Compiler options for the tests alone")
add_compile_options(${ORRERY_TEST_OPTIONS})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC orrery::archive orrery::guard GTest::gmock rapidcheck)
orrery_warnings(test_support)

# One program a layer, named LAYER_tests. A folder's extra.cmake adds what its tests need beyond their layer.
foreach(layer IN LISTS ORRERY_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE orrery::${layer} test_support)
    set_target_properties(${layer}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    orrery_warnings(${layer}_tests)
    gtest_discover_tests(${layer}_tests TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)
    include(${CMAKE_CURRENT_SOURCE_DIR}/${layer}/extra.cmake OPTIONAL)
  endif()
endforeach()

add_subdirectory(cross)
