find_package(nlohmann_json REQUIRED)
orrery_layer(content USES archive rpg LIBRARIES PkgConfig::orrery_files PkgConfig::orrery_images PkgConfig::orrery_packing)
target_include_directories(orrery_content SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
