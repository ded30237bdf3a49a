add_library(fuzz_sample STATIC packets.cpp sample_game.cpp spoilt_world.cpp)
target_include_directories(fuzz_sample PUBLIC .)
target_link_libraries(fuzz_sample PUBLIC orrery::timeline orrery::physics)
orrery_warnings(fuzz_sample)

add_library(fuzz_wire STATIC wire.cpp)
target_include_directories(fuzz_wire PUBLIC .)
target_link_libraries(fuzz_wire PUBLIC orrery::net PRIVATE PkgConfig::orrery_network)
orrery_warnings(fuzz_wire)

add_library(fuzz_art STATIC art.cpp art_samples.cpp)
target_include_directories(fuzz_art PUBLIC .)
target_link_libraries(fuzz_art PUBLIC orrery::content PRIVATE PkgConfig::orrery_files)
orrery_warnings(fuzz_art)

add_library(fuzz_edits STATIC edits.cpp)
target_include_directories(fuzz_edits PUBLIC .)
target_link_libraries(fuzz_edits PUBLIC orrery::edit)
orrery_warnings(fuzz_edits)

# The targets are compiled with the tests too, so that they are held to the same warnings.
add_library(fuzz_targets OBJECT codes.cpp lines.cpp packs.cpp scripts.cpp targets.cpp)
target_link_libraries(fuzz_targets PUBLIC fuzz_art fuzz_edits fuzz_sample fuzz_wire)
orrery_warnings(fuzz_targets)

if(ORRERY_FUZZ)
  add_executable(orrery_fuzz)
  target_link_libraries(orrery_fuzz PRIVATE fuzz_targets)
  target_link_options(orrery_fuzz PRIVATE -fsanitize=fuzzer)
endif()
