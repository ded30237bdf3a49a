#!/usr/bin/env bash
# `./dev cross [TARGET...]`: builds the scenes for each target, looks for fused instructions, and compares the results.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tools/cross}
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"

all=(gcc-O0 gcc-O3 clang arm64 windows wasm)
for target in "$@"; do
  [[ " ${all[*]} " == *" $target "* ]] || { echo "dev: there is no target called $target; there are: ${all[*]}" >&2 && exit 2; }
done
targets=()
for target in "${all[@]}"; do
  [[ $# != 0 && " $* " != *" $target "* ]] || targets+=("$target")
done
if [[ ${#targets[@]} == 1 ]]; then
  if [[ $1 == gcc-O0 ]]; then targets+=(gcc-O3); else targets=(gcc-O0 "$1"); fi
fi

have() {
  local tool
  for tool in "$@"; do command -v "$tool" >/dev/null || return 1; done
}

# prepare TARGET: installs its tools, or fails, and sets `options` for CMake and the `objdump` that reads its code.
prepare() {
  options=(-DCMAKE_BUILD_TYPE=Release --toolchain "$here/toolchains/$1.cmake")
  objdump=objdump
  case $1 in
    gcc-O0) options=(-DCMAKE_BUILD_TYPE=Plain -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS=-O0) && have g++ ;;
    gcc-O3) options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=g++ -DCMAKE_CXX_FLAGS=-march=native) && have g++ ;;
    clang)
      options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-march=native)
      (need clang-19) && have clang++-19
      ;;
    arm64)
      objdump=aarch64-linux-gnu-objdump
      (need "${arm64_packages[@]}") && have aarch64-linux-gnu-g++ qemu-aarch64
      ;;
    windows)
      objdump=x86_64-w64-mingw32-objdump
      (need "${windows_packages[@]}") && have x86_64-w64-mingw32-g++-posix wine
      ;;
    wasm)
      objdump= # WebAssembly has no fused instruction.
      ORRERY_EMSCRIPTEN=$(emscripten_folder) && export ORRERY_EMSCRIPTEN
      ;;
  esac
}

# build TARGET FOLDER
build() (
  [[ $1 != wasm ]] || PATH=$ORRERY_EMSCRIPTEN/bin:$PATH
  echo "dev: building for $1" >&2
  cmake --fresh -S "$root" -B "$2" -G Ninja -DORRERY_CROSS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${options[@]}" --log-level=WARNING >/dev/null &&
    cmake --build "$2" --target orrery_scenes -- --quiet >&2
)

need "${simulation_packages[@]}"
status=0
programs=()
for target in "${targets[@]}"; do
  folder=$root/build/cross/$target
  if ! prepare "$target"; then
    echo "$target: skipped, since its tools could not be installed"
    [[ $# == 0 ]] || status=1
  elif ! build "$target" "$folder"; then
    echo "$target: the build failed"
    status=1
  else
    programs+=("$target=$folder/scenes")
    # The program holds all of the objects' code, and objdump takes minutes over the objects' many sections.
    [[ -z $objdump ]] || "$here/fused.sh" "$objdump" "$folder"/bin/orrery_scenes* | sed "s/^/$target: /" || status=1
  fi
done

if [[ ${#programs[@]} -lt 2 ]]; then
  echo "fewer than 2 targets ran, so nothing was compared"
  exit 1
fi
if ! "$here/compare.sh" "$root/build/cross/results" "${programs[@]}"; then
  echo "the targets disagree"
  exit 1
fi
if [[ $status != 0 ]]; then
  echo "the check fails for the reasons above"
  exit 1
fi
echo "${#programs[@]} targets agree"
