# shellcheck shell=bash
# export_test.sh EXPORT ORRERY ROIDS: a game of data and one in C++, each as a folder for players.
export_game=$1 orrery=$2 roids=$3
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

expect 0 '^started' "$orrery" new 'Deep Caves'
expect 0 '^exported ' "$export_game" "$orrery" 'Deep Caves' -o 'for players'
expect 1 'is inside the project' "$export_game" "$orrery" 'Deep Caves' -o 'Deep Caves/out'
wanted=$("$orrery" 'Deep Caves' --headless --bot)
rm -r 'Deep Caves'
mv 'for players' moved
expect 0 "^$wanted$" moved/Deep_Caves --headless --bot
expect 1 'is there already' "$export_game" "$roids" -o moved

expect 0 '^exported ' "$export_game" "$roids" -o rocks
expect 0 "^$("$roids" --headless --bot)$" rocks/roids --headless --bot
cp -r rocks rocks:2
LD_DEBUG=libs rocks:2/roids --version 2>loaded >/dev/null
grep -q 'calling init: .*/rocks:2/bin/../lib/libSDL2' loaded || fail "it does not use the libraries that it brings"
for library in rocks/lib/*.so* rocks/lib/spare/*; do
  licence=$(awk -v file="${library##*/}" '$1 == file { print $2 }' rocks/licences/INDEX)
  [[ -s rocks/licences/$licence ]] || fail "$library has no licence"
done
[[ -s rocks/licences/orrery && -s rocks/licences/fonts-dejavu-core ]] || fail "what is built in has no licence"
