# Every folder here is one game, made of its sources and its assets/.
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  orrery_add_game(${game} ${sources} ASSETS ${folder}/assets)
  orrery_warnings(${game})
endforeach()
