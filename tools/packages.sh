# shellcheck shell=bash disable=SC2034
# What ./dev needs, by the names of Debian's packages, and how it gets what is missing.

build_packages=(
  g++ cmake ninja-build ccache pkgconf
  libsdl2-dev libsdl2-image-dev libsndfile1-dev libepoxy-dev libegl1 libgl1 libgl1-mesa-dri
  libfreetype-dev libharfbuzz-dev fonts-dejavu-core
  libpugixml-dev nlohmann-json3-dev libtomlplusplus-dev libzstd-dev zlib1g-dev libxxhash-dev libsodium-dev
  libhwy-dev libfmt-dev libcli11-dev libenet-dev libimgui-dev libstb-dev libsqlite3-dev libpq-dev libutf8proc-dev
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev xvfb xauth xdotool postgresql)
clang_packages=(clang-19 lld-19 libclang-rt-19-dev)
simulation_packages=(g++ cmake ninja-build ccache pkgconf libhwy-dev libxxhash-dev libzstd-dev libsodium-dev nlohmann-json3-dev)
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck)
capture_packages=(ffmpeg gifsicle)
bench_packages=(libcereal-dev libchipmunk-dev bsdiff)
newcomer_packages=(debootstrap git)

# need PACKAGE...: installs those that are missing. With no apt it lists them, and CMake then names any that it lacks.
need() {
  if ! command -v apt-get >/dev/null; then
    echo "dev: this needs your system's equivalents of these Debian packages: $*" >&2
    local tool
    for tool in cmake ninja ccache pkg-config; do
      command -v "$tool" >/dev/null || { echo "dev: $tool is missing" >&2 && exit 1; }
    done
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  [[ $EUID == 0 ]] || as_root=(sudo)
  echo "dev: installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2; then
    echo "dev: could not install them; as root, run: apt-get install ${missing[*]}" >&2
    exit 1
  fi
}

# Prints the folder that holds the headers of EnTT 3.16, the benchmarks' baseline, which Debian does not have.
entt_folder() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/orrery/entt-3.16
  local folder=${ENTT_INCLUDE_DIR:-$prefix/include}
  if [[ ! -f $folder/entt/entt.hpp ]] && ! micromamba create -y -q -p "$prefix" -c conda-forge entt=3.16 >&2; then
    echo "dev: EnTT 3.16 is missing; install micromamba, or set ENTT_INCLUDE_DIR to the folder that holds entt/entt.hpp" >&2
    exit 1
  fi
  echo "$folder"
}

# Prints the folder of an environment with Emscripten and node, or fails. Debian's Emscripten is too old.
emscripten_folder() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/orrery/emscripten-3.1.58
  if [[ ! -x $prefix/bin/em++ ]] && ! micromamba create -y -q -p "$prefix" -c conda-forge emscripten=3.1.58 nodejs >&2; then
    echo "dev: Emscripten 3.1.58 is missing; it is installed with micromamba" >&2
    return 1
  fi
  echo "$prefix"
}
