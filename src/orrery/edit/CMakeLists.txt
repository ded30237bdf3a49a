find_package(nlohmann_json REQUIRED)
orrery_layer(edit USES content timeline LIBRARIES PkgConfig::orrery_files PkgConfig::orrery_packing)
target_include_directories(orrery_edit SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
