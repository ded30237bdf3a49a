# shellcheck shell=bash
# files_test.sh ROIDS SHIPS: the commands and options that read and write saves and replays.
game=$1 other=$2
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"

play() { "$game" --headless --bot --seed 5 "$@"; }
at_100=$(play --ticks 100 --save 100.save)
at_200=$(play --ticks 200 --save 200.save --record run.replay)
"$other" --headless --save other.save --record other.replay >/dev/null

expect 0 "^$at_100$" "$game" replay run.replay --headless --to 100 --save seen.save --screenshot seen.png --record part.replay
[[ -s seen.png ]] || fail "there is no screenshot"
expect 0 "^$at_100$" "$game" replay run.replay --headless --to 100 --capture film.png --from 70
[[ $(grep -ao fcTL film.png | wc -l) == 10 ]] || fail "half a second is not 10 frames"
expect 1 'nothing to capture from tick 100' "$game" replay run.replay --headless --to 100 --capture film.png --from 100
expect 1 'up to a minute' "$game" --headless --ticks 9000 --capture film.png
expect 0 "^$at_100$" "$game" replay part.replay --headless
expect 0 "^$at_200$" env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "$game" replay run.replay --to 200
expect 1 'runs from 0 to 200' "$game" replay run.replay --headless --to 201
expect 1 'ships' "$game" replay other.replay --headless
expect 0 "^$(play --ticks 0)$" "$game" replay run.replay --to 1 --keyframe --save first.save
expect 0 "^$at_200$" play --load first.save --ticks 200
expect 0 "^$at_200$" "$game" synctest --load 100.save --ticks 100
expect 2 'brings its own' "$game" --headless --load 100.save --seed 6
expect 2 'brings its own' "$game" --headless --load 100.save --players 2
expect 2 'headless' "$game" --headless --continue

# These need no game, so another program reads the files as well.
expect 0 'no differences' "$other" diff 100.save seen.save
expect 1 '^[0-9]+ differences' "$other" diff 100.save 200.save
grep -q 'Transform.position.x: .* -> ' out || fail "diff names no field"
expect 0 '"Pilot"' "$other" inspect 100.save
expect 0 '"roids"' "$other" inspect run.replay
expect 1 'a replay, not a save' "$game" diff 100.save run.replay
for file in 100.save run.replay other.save; do expect 0 'no errors' "$game" check "$file"; done

head -c 300 100.save >cut.save
head -c 300 run.replay >cut.replay
echo 'my notes' >notes.txt
cp 100.save flipped.save
printf 'XX' | dd of=flipped.save bs=1 seek=$(($(stat -c %s 100.save) - 40)) conv=notrunc status=none
for file in cut.save cut.replay flipped.save; do
  expect 1 "^$file: .*(cut short|damaged)" "$game" check "$file"
  expect 1 "^$file: .*(cut short|damaged)" "$game" inspect "$file"
done
expect 1 'not a save, a replay' "$game" inspect notes.txt
expect 1 'absent.save' "$game" inspect absent.save
expect 1 'cut.save: .*cut short' play --load cut.save
expect 1 'other.save: .*ships' play --load other.save

# Slips are refused before a tick is played: these runs would not end.
ln -s 100.save link.save
before=$(cksum ./*.save ./*.replay notes.txt)
forever() { timeout 60 "$game" --headless --ticks 1000000000000 "$@"; }
for file in notes.txt cut.save flipped.save other.save run.replay; do
  expect 1 'leaves it alone' forever --save "$file"
done
for file in notes.txt cut.replay other.replay 100.save; do expect 1 'leaves it alone' forever --record "$file"; done
for option in --save --record --screenshot --capture; do
  expect 1 'nowhere/a.png: cannot be written' forever "$option" nowhere/a.png
done
expect 1 'folder' forever --save .
expect 2 'empty' forever --save ''
expect 2 'would replace' forever --load 100.save --save link.save
expect 2 'would replace' forever --save new --record ./new
expect 2 'would replace' "$game" replay run.replay --headless --record run.replay

# A disk with no room ends no command by a signal, and costs no file. Output goes through a pipe, which has no limit.
cramped() { (ulimit -f 1 && "$@") 2>&1 | cat >&2; }
expect 1 '200.save: cannot be written' cramped play --ticks 300 --save 200.save
expect 1 'run.replay: cannot be written' cramped play --ticks 300 --record run.replay
[[ $(cksum ./*.save ./*.replay notes.txt) == "$before" ]] || fail "a file has changed"
[[ -z $(find . -name '.orrery-*') ]] || fail "a temporary file is left"

touch empty
expect 0 "^$at_100$" play --ticks 100 --save empty
[[ ! -e $ORRERY_DATA ]] || fail "a headless run touched the data folder"
