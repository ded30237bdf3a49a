add_executable(orrery_corpus main.cpp pictures.cpp process.cpp)
target_link_libraries(orrery_corpus PRIVATE orrery::content)
orrery_warnings(orrery_corpus)
