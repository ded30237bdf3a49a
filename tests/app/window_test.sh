# shellcheck shell=bash
# window_test.sh ROIDS: types at the game's window on an X display. It goes by the screenshots that F12 saves, and not by
# the clock, so a slow machine changes nothing.
game=$1
# shellcheck source=tests/app/expect.sh
source "$(dirname "$0")/expect.sh"
unset SDL_VIDEODRIVER WAYLAND_DISPLAY

pid=
trap '[[ -z $pid ]] || kill "$pid" 2>/dev/null; rm -rf "$scratch"' EXIT

# Returns once the game has drawn so many more frames.
wait_for_frames() {
  local frame try
  for ((frame = 0; frame < $1; ++frame)); do
    rm -f screenshot-*.png
    for ((try = 0; try < 600; ++try)); do
      ((try % 20 != 0)) || xdotool windowfocus "$window" key F12
      [[ ! -e screenshot-1.png ]] || continue 2
      sleep 0.05
    done
    fail "the game does not answer F12"
  done
}

open_game() {
  "$game" "$@" >result &
  pid=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name '^roids$')
  wait_for_frames 1
}

quit_game() {
  xdotool key Escape
  # That ends a replay. In play it pauses, and Quit is the last in the menu.
  if [[ ${1-} != replay ]]; then
    wait_for_frames 3
    xdotool key Up
    wait_for_frames 2
    xdotool key Return
  fi
  wait "$pid" || fail "the game exited with $?"
  pid=
}

# Play is the title's first button while there are no saves.
start_game() {
  rm -rf data
  open_game --seed 7
  wait_for_frames 2
  xdotool key Return
  wait_for_frames 2
}

# Plays a little, holds a key for so many frames, and quits. Prints the game's last line.
play_then_hold() {
  start_game
  xdotool key space keydown w keydown d
  wait_for_frames 2
  xdotool keyup w keyup d keydown "$1"
  wait_for_frames "$2"
  quit_game
  xdotool keyup "$1"
  cat result
}

# The pointer is part of a tick's input, and a headless run has it at the origin.
xdotool mousemove 0 0

play_then_hold space 1 >played
read -r _ ticks _ <played
((ticks > 1)) || fail "no time passed"
[[ $(cat played) != "$("$game" --headless --seed 7 --ticks "$ticks")" ]] || fail "the keys did nothing"

play_then_hold BackSpace 30 >rewound
[[ $(cat rewound) == "$("$game" --headless --seed 7 --ticks 1)" ]] || fail "it rewound only to $(cat rewound)"

# A kill leaves the quick save and a replay, and the next run goes on from the save.
start_game
xdotool key F5
for ((try = 0; try < 600; ++try)); do [[ -e data/roids/saves/quick.save ]] || sleep 0.05; done
kill -KILL "$pid"
wait "$pid" 2>/dev/null || true
expect 0 '^tick [1-9]' "$game" replay data/roids/replays/*.replay --headless
grep -q '^warning: ' err || fail "it does not say that the recording was cut off"
expect 0 "$("$game" --headless --load data/roids/saves/quick.save --ticks 0)" "$game" --continue --ticks 0

# A click a quarter of the way along the viewer's bar.
"$game" --headless --bot --ticks 1000 --record bot.replay >/dev/null
open_game replay bot.replay --to 900
xdotool mousemove --window "$window" 440 646 click 1
wait_for_frames 2
quit_game replay
read -r _ ticks _ <result
((ticks > 200 && ticks < 300)) || fail "the click went to tick $ticks"
[[ $(cat result) == "$("$game" --headless --bot --ticks "$ticks")" ]] || fail "seeking led to another world"
