# `./dev cross` sets ORRERY_EMSCRIPTEN to the folder of its conda environment.
include($ENV{ORRERY_EMSCRIPTEN}/lib/emscripten-3.1.58/cmake/Modules/Platform/Emscripten.cmake)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME")
set(CMAKE_CROSSCOMPILING_EMULATOR $ENV{ORRERY_EMSCRIPTEN}/bin/node)
