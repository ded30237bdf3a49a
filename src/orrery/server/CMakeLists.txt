find_package(nlohmann_json REQUIRED)
orrery_layer(server USES net physics LIBRARIES PkgConfig::orrery_databases PkgConfig::orrery_network PkgConfig::orrery_fmt)
target_include_directories(orrery_server SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
