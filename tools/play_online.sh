#!/usr/bin/env bash
# play_online.sh PROGRAM FOLDER [ARGS]: a host and a guest of one game on loopback, for `./dev play GAME --online`.
# With HAS_DISPLAY they get a window each; otherwise bots play, and leave their screenshots in FOLDER.
set -euo pipefail
program=$1 folder=$2
game=$(basename "$program")
shift 2

both=() host=() guest=()
while [[ $# -gt 0 ]]; do
  case $1 in
    --online) ;;
    --against-bot) guest+=(--bot) ;;
    --headless) HAS_DISPLAY= ;;
    --help | -h) exec "$program" host --help ;;
    # What only a host takes, and files, which only one of them may write.
    --mode | --seed | --players | --load | --slot | --save | --record | --screenshot | --data)
      host+=("${@:1:2}")
      [[ $# == 1 ]] || shift
      ;;
    --mode=* | --seed=* | --players=* | --load=* | --slot=* | --save=* | --record=* | --screenshot=* | --data=* | --continue)
      host+=("$1")
      ;;
    *) both+=("$1") ;;
  esac
  shift
done

is_given() { [[ " ${both[*]} ${host[*]} " =~ \ ($1)[\ =] ]]; }
is_given '--lag|--jitter|--loss' || both+=(--lag 75 --jitter 20 --loss 5)
if [[ -n ${HAS_DISPLAY:-} ]]; then
  # The guest is another player, with a profile, saves and recordings of their own.
  host+=(--window left)
  guest+=(--window right --data "$folder/guest-data")
  echo "The keyboard and gamepads play in whichever window has the focus; --against-bot makes the guest a bot." >&2
else
  both+=(--headless --bot --show-network)
  is_given '--ticks|--load' || both+=(--ticks 300)
  is_given --screenshot || host+=(--screenshot "$folder/$game-host.png")
  guest+=(--screenshot "$folder/$game-guest.png")
fi

scratch=$(mktemp -d)
pids=()
stop() { [[ ${#pids[@]} == 0 ]] || kill "${pids[@]}" 2>/dev/null || true; }
trap 'stop; rm -rf "$scratch"' EXIT
trap stop INT TERM

"$program" host --listen 127.0.0.1:0 "${host[@]}" "${both[@]}" >"$scratch/host" 2> >(sed -u 's/^/host: /' >&2) &
pids+=($!)
until invite=$(sed -n 's/^invite //p' "$scratch/host" 2>/dev/null) && [[ -n $invite ]]; do
  # With --key there is no invite.
  if is_given --key && invite=$(sed -n 's/^listening //p' "$scratch/host" 2>/dev/null) && [[ -n $invite ]]; then break; fi
  kill -0 "${pids[0]}" 2>/dev/null || { wait "${pids[0]}" && exit; } || exit
  sleep 0.05
done
"$program" join "$invite" "${guest[@]}" "${both[@]}" >"$scratch/guest" 2> >(sed -u 's/^/guest: /' >&2) &
pids+=($!)

# When one goes, so does the other, once it has had a moment to end by itself.
while kill -0 "${pids[0]}" 2>/dev/null && kill -0 "${pids[1]}" 2>/dev/null; do sleep 0.1 || true; done
sleep 0.5 || true
stop
status=0
for pid in "${pids[@]}"; do
  code=0
  wait "$pid" || code=$?
  # One that was on its way out may have met the signal.
  [[ $code == 0 || $code == 143 ]] || status=$code
done
pids=()
for side in host guest; do sed -En "s/^(rollbacks|tick) /$side: &/p" "$scratch/$side"; done
if [[ -z ${HAS_DISPLAY:-} && $status == 0 ]]; then
  pictures="screenshots are $folder/$game-host.png and"
  [[ ${host[*]} == *"$folder/$game-host.png"* ]] || pictures="guest's screenshot is"
  echo "Two bots played off screen. The $pictures $folder/$game-guest.png"
fi
exit "$status"
