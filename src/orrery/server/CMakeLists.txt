find_package(nlohmann_json REQUIRED)
orrery_layer(server USES net physics LIBRARIES PkgConfig::orrery_databases PkgConfig::orrery_network PkgConfig::orrery_fmt)
target_include_directories(orrery_server SYSTEM PRIVATE
                           $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
# g++ 12 warns falsely of a std::variant in an initializer list, which is how statements get their values.
target_compile_options(orrery_server PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
