target_link_libraries(audio_tests PRIVATE orrery::content PkgConfig::orrery_sounds)
