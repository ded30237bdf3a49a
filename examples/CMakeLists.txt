# Every folder here is one game, made of its assets/ and any sources.
file(GLOB all_assets CONFIGURE_DEPENDS */assets)
foreach(assets IN LISTS all_assets)
  cmake_path(GET assets PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  orrery_add_game(${game} ${sources} ASSETS ${folder}/assets)
  orrery_warnings(${game})
endforeach()
