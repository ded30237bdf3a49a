#!/usr/bin/env bash
# play_world.sh PROGRAM FOLDER [ARGS]: a server, some bots and a client on loopback, for `./dev play realm`. All end with
# the client, which gets the ARGS. With HAS_DISPLAY it has a window, and the world is kept in FOLDER; otherwise a bot
# plays in a new world, and leaves its screenshot there.
set -euo pipefail
program=$1 folder=$2
game=$(basename "$program")
shift 2

bots=8 client=()
while [[ $# -gt 0 ]]; do
  case $1 in
    --bots) bots=${2:-} && shift $(($# > 1)) ;;
    --bots=*) bots=${1#*=} ;;
    --headless) HAS_DISPLAY= ;;
    *) client+=("$1") ;;
  esac
  shift
done
[[ $bots =~ ^(0|[1-9][0-9]*)$ ]] || { echo "--bots takes a whole number" >&2 && exit 2; }
is_given() { [[ " ${client[*]} " =~ \ ($1)[\ =] ]]; }

scratch=$(mktemp -d "$folder/$game-play.XXXXXX")
pids=()
stop() {
  local i
  # The server goes last, so that it saves everyone.
  for ((i = ${#pids[@]} - 1; i >= 0; i--)); do
    kill "${pids[i]}" 2>/dev/null || true
    wait "${pids[i]}" 2>/dev/null || true
  done
  rm -rf "$scratch"
}
trap stop EXIT
trap 'exit 1' INT TERM

database=$folder/$game.sqlite log=$folder/$game-server.log picture=$folder/$game.png
if [[ -n ${HAS_DISPLAY:-} ]]; then
  echo "The world is kept in $database, and the server's log is $log. To play alone: ./dev play $game run" >&2
  client+=(--data "$folder/$game-data")
else
  database=$scratch/world.sqlite
  export ORRERY_PASSWORD=$RANDOM-$RANDOM-$RANDOM-offscreen
  client+=(--headless --bot --account Visitor --register --data "$scratch")
  is_given --ticks || client+=(--ticks 120)
  if [[ " ${client[*]} " =~ \ --screenshot[\ =]([^\ ]+) ]]; then picture=${BASH_REMATCH[1]}; else client+=(--screenshot "$picture"); fi
fi

: >"$scratch/server"
"$program" serve --listen 127.0.0.1:0 --database "$database" >>"$scratch/server" 2>"$log" &
pids+=($!)
until address=$(sed -n 's/^listening //p' "$scratch/server") && [[ -n $address ]]; do
  kill -0 "${pids[0]}" 2>/dev/null || { cat "$log" >&2 && exit 1; }
  sleep 0.05
done
key=$(sed -n 's/^key //p' "$scratch/server")

if [[ $bots != 0 ]]; then
  env -u ORRERY_PASSWORD "$program" swarm "$address" --key "$key" --clients "$bots" --seconds 1000000 --data "$scratch" \
    >"$folder/$game-bots.log" 2>&1 &
  pids+=($!)
fi
"$program" join "$address" --key "$key" "${client[@]}" &
pids+=($!)
wait "$!"
[[ -n ${HAS_DISPLAY:-} ]] || echo "There is no display, so a bot played off screen. The screenshot is $picture"
