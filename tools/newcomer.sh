#!/usr/bin/env bash
# newcomer.sh [STORY...]: what a stranger does, each in a new Debian root that has nothing installed. It needs to be
# root, and the packages of `./dev package`. The stories that fetch the engine get its last commit.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/packages.sh
source "$root/tools/packages.sh"
[[ $# -gt 0 ]] || set -- export package fetch readme
for story in "$@"; do
  [[ $story =~ ^(export|package|fetch|readme)$ ]] || { echo "the stories are export, package, fetch and readme" >&2 && exit 2; }
done

scratch=$(mktemp -d "$root/build/newcomer-XXXXXX")
trap 'rm -rf --one-file-system "$scratch"' EXIT
# shellcheck disable=SC2016 # The $( is apt's.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Codename: bookworm' | head -n 1)
debootstrap --variant=minbase bookworm "$scratch/bare" "$mirror" >"$scratch/log" || { tail "$scratch/log" >&2 && exit 1; }
cp -rL /etc/apt/apt.conf.d /etc/resolv.conf /etc/hosts "$scratch/" && cp -r "$scratch"/apt.conf.d "$scratch/bare/etc/apt/"
cp "$scratch"/{resolv.conf,hosts} "$scratch/bare/etc/"

# inside COMMANDS. The mount goes with the namespace.
inside() {
  unshare --mount --pid --fork --mount-proc="$system/proc" chroot "$system" \
    env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive bash -euo pipefail -c "cd; $1"
}
install='apt-get update -qq && apt-get install -y -qq --no-install-recommends >/dev/null'
played='--headless --bot --ticks 300'

# A player's machine has no compiler and none of the engine's libraries.
export_story() {
  local orrery=$root/build/release/bin/orrery
  "$orrery" new "$scratch/caves" >/dev/null
  "$root/tools/orrery-export" "$orrery" "$scratch/caves" -o "$system/root/caves:1"
  ln -s caves:1 "$system/root/caves"
  [[ $(inside "caves/caves $played") == "$("$orrery" "$scratch/caves" --headless --bot --ticks 300)" ]]
  inside "$install libegl1 libgl1 libgl1-mesa-dri; caves/caves $played --screenshot caves.png; test -s caves.png"
}

package_story() {
  cp "$root"/build/packages/*.deb "$system/root/"
  inside "$install ./*.deb
    orrery new hops --template platformer; orrery hops $played --screenshot hops.png
    orrery new coins --template cpp; cd coins; cmake -B build; cmake --build build; ctest --test-dir build
    orrery-export build/coins -o ../game; ../game/coins $played"
}

fetch_story() {
  git clone -q --bare "$root" "$system/root/orrery.git"
  "$root/build/release/bin/orrery" new "$system/root/coins" --template cpp >/dev/null
  inside "$install git make ${build_packages[*]}
    cd coins; cmake -B build -DORRERY_GIT=file:///root/orrery.git; cmake --build build -j \$(nproc); ctest --test-dir build"
}

readme_story() {
  git clone -q "$root" "$system/root/orrery"
  inside "cd orrery; ./dev play; test -s build/manor.png; ./dev test"
}

for story in "$@"; do
  system=$scratch/$story
  cp -a "$scratch/bare" "$system"
  "${story}_story"
  rm -rf --one-file-system "$system"
  echo "$story: passed"
done
