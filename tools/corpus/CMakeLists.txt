find_package(nlohmann_json REQUIRED)
add_executable(orrery_corpus edits.cpp main.cpp old_tiled.cpp pictures.cpp plans.cpp process.cpp references.cpp)
target_link_libraries(orrery_corpus PRIVATE orrery::edit PkgConfig::orrery_files nlohmann_json::nlohmann_json)
orrery_warnings(orrery_corpus)
