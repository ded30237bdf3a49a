set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# Version 8.3 brought instructions that fuse a whole rotation.
set(CMAKE_CXX_FLAGS_INIT "-march=armv8.3-a")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu max,pauth=off -L /usr/aarch64-linux-gnu)
