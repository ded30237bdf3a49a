# The targets are compiled with the tests too, so that they are held to the same warnings.
add_library(fuzz_targets OBJECT sample_game.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC orrery::timeline orrery::physics)
orrery_warnings(fuzz_targets)

if(ORRERY_FUZZ)
  add_executable(orrery_fuzz)
  target_link_libraries(orrery_fuzz PRIVATE fuzz_targets)
  target_link_options(orrery_fuzz PRIVATE -fsanitize=fuzzer)
endif()
