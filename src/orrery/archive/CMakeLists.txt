find_package(nlohmann_json REQUIRED)
orrery_layer(archive USES scene LIBRARIES PkgConfig::orrery_packing)
target_include_directories(orrery_archive SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
