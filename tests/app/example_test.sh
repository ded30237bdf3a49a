# shellcheck shell=bash
# example_test.sh GAME: what must hold for every example.
game=$1
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

play() { "$game" --headless --bot --ticks 3600 "$@"; }

first=$(play --seed 7)
[[ $first =~ ^tick\ 3600\ checksum\ [0-9a-f]{16}$ ]] || fail "the last line is $first"
[[ $(play --seed 7) == "$first" ]] || fail "two runs of one seed differ"
[[ $(play --seed 7 --screenshot last.png) == "$first" ]] || fail "drawing changed the game"
[[ -s last.png ]] || fail "there is no screenshot"
[[ $(play --seed 8) != "$first" ]] || fail "two seeds agree"

expect 0 "^$("$game" --headless --bot --players 2)$" "$game" synctest --players 2
survives_saves_and_replays "$game"
expect 0 'no errors' "$game" check

expect 0 '^wrote' "$game" pack -o game.pack
[[ $(play --seed 7 --assets game.pack --screenshot packed.png) == "$first" ]] || fail "it plays differently from its pack"
cmp last.png packed.png || fail "it looks different from its pack"
expect 0 '^tick 600 ' "$game" replay whole.replay --assets game.pack --headless
