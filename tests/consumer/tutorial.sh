#!/usr/bin/env bash
# tutorial.sh PREFIX FOLDER: follows docs/tutorial.md in that folder, with the Orrery that is installed there.
set -euo pipefail
tutorial=$(cd "$(dirname "$0")/../.." && pwd)/docs/tutorial.md
prefix=$1
cd "$2"
export ORRERY_DATA=$PWD/data

build_and_test() {
  cmake --build build >&2
  ctest --test-dir build --output-on-failure --no-tests=error
}

"$prefix/bin/orrery" new snowballs --template cpp >/dev/null
cd snowballs
cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_FLAGS=-Werror -DCMAKE_CXX_COMPILER_LAUNCHER=ccache >/dev/null
build_and_test
grep -q orrery::Magnetic assets/game.tiled-project || { echo "Tiled is not told of the game's own component" >&2 && exit 1; }

sed -i '/^int main/,$d' main.cpp
awk '/^```/ { is_code = $0 == "```cpp"; next } is_code' "$tutorial" >>main.cpp
build_and_test
build/snowballs --headless --bot --players 4 --ticks 1200 --save end.save --screenshot end.png
[[ $(build/snowballs inspect end.save) == *'"Hits"'* ]] || { echo "no snowball ever hits" >&2 && exit 1; }
