#!/usr/bin/env bash
# window_test.sh ORRERY GAME GAME_WITHOUT_EDITOR: works the editor on an X display, with the mouse and keys.
set -euo pipefail

orrery=$1 game=$2 bare=$3
scratch=$(mktemp -d)
started=()
trap 'kill -9 "${started[@]}" 2>/dev/null || true; rm -rf "$scratch"' EXIT
export ORRERY_DATA=$scratch/data SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=dummy
project=$scratch/project
mkdir "$project"

# await WHAT COMMAND...: runs the command until it succeeds.
await() {
  local what=$1 deadline=$((SECONDS + 90))
  shift
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || { echo "window_test: $what did not happen" >&2 && cat "$scratch"/*.log >&2 && exit 1; }
    sleep 0.2
  done
}

# start NAME COMMAND...: sets pid and window.
start() {
  local name=$1
  shift
  "$@" >"$scratch/$name.log" 2>&1 &
  pid=$!
  started+=("$pid")
  await "a window" xdotool search --onlyvisible --pid "$pid"
  window=$(xdotool search --onlyvisible --pid "$pid" | head -1)
  xdotool windowfocus --sync "$window"
}

has_ended() { ! kill -0 "$pid"; }
# Each of these is tried again until the window is ready for it.
paints() {
  xdotool key b mousemove --window "$window" 600 300 mousedown 1 mousemove_relative 80 0 mouseup 1
  sleep 1
  grep -rq '1,1,1' "$ORRERY_DATA/.unsaved" --include '*.unsaved'
}
saves() {
  xdotool key ctrl+s
  sleep 0.5
  grep -q '1,1,1' "$project/maps/start.tmx"
}
# Ctrl+Q means nothing to a game, so it shows that the editor has opened.
quits_in_the_editor() {
  xdotool key F1 sleep 1 key ctrl+q sleep 1
  has_ended
}

# A stroke outlives a kill.
start first "$orrery" edit "$project"
await "painting" paints
kill -9 "$pid"
wait "$pid" 2>/dev/null || true
if grep -q '1,1,1' "$project/maps/start.tmx"; then exit 1; fi
start second "$orrery" edit "$project"
await "saving the recovered work" saves
xdotool key ctrl+q
await "quitting" has_ended
wait "$pid"

start third "$game" --ticks 1000000
await "opening the editor over a game" quits_in_the_editor
wait "$pid"

if "$bare" edit --headless 2>"$scratch/bare.log"; then exit 1; fi
grep -q 'built without the editor' "$scratch/bare.log"
if grep -q 'Dear ImGui' "$bare"; then exit 1; fi
grep -q 'Dear ImGui' "$game"
